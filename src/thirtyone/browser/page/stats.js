// The statistics: your form, the tables, the graph of money, and past matches.

import { chart } from "./chart.js";
import { button, h } from "./dom.js";
import { openTable } from "./home.js";
import { counted, grid, signed } from "./parts.js";
import { page } from "./store.js";

export function stats() {
  const { match, saved, matches = [], trouble = "Counting…" } = (page.state ?? page).stats ?? {};
  const sections = Object.entries({ "This match": match, "All saved games": saved }).map(
    ([title, it]) => (it ? [section(title, it.money, false), section(title, it.lives, true)] : []),
  );
  const status = trouble || (!sections.flat().some(Boolean) && "No game has finished yet.");
  const progress = saved?.progress.map((each) => h("p", each.summary)) ?? [];
  return [
    status && h("p.about", { role: "status" }, status),
    sections[0],
    saved?.form.map(form),
    sections[1],
    progress.length > 0 && [h("h3", "Practice"), progress],
    matches.length > 0 && [h("h3", "Past matches"), h("ol", matches.map(pastMatch))],
  ];
}

/** @param {Form} form */
function form({ figure, summary, chart: figures, levels, habit }) {
  const marks = levels.map(({ level, figure }) => ({ label: `${level} ${figure}`, value: figure }));
  const lowest = Math.min(...figures);
  if (marks.every(({ value }) => lowest < value)) marks.push({ label: `${lowest}`, value: lowest });
  const practise = () => openTable("Puzzles", { practice: "puzzles", habit });
  return h(
    "section.column",
    { "aria-label": "Your form" },
    h("h3.centred", "Your form", figure !== null && h("b.giant", figure)),
    h("p.centred", summary),
    figures.length > 1 && chart("Sound moves in 100, after each recent game", figures, marks),
    habit && button("button", `Puzzles on ${habit}`, practise),
  );
}

/** @type {(scope: string, section: Section, lives: boolean) => import("./dom.js").Child} */
function section(scope, { games, players, hand_values }, lives) {
  if (!games) return null;
  const title = `${scope}, for ${lives ? "lives" : "money"}`;
  /** @param {number | null} percent */
  const meter = (percent) =>
    percent !== null && h("div.meter", { "--part": `${percent}%` }, `${Math.round(percent)}%`);
  const people = players.map((each) => [
    h("bdi", each.title),
    `${each.wins} of ${each.games}`,
    meter(each.win_percent),
    signed(each.net, lives),
  ]);
  const hands = hand_values.map(({ score, shown, wins, win_percent }) => [
    score ?? "By a fold",
    score === null ? "" : shown,
    wins,
    meter(win_percent),
  ]);
  const own = players.find((each) => each.name === page.state?.you) ?? players[0];
  const trend = lives || !own ? [] : own.trend;
  const ends = new Set([0, Math.min(0, ...trend), Math.max(0, ...trend)]);
  const marks = [...ends].map((net) => ({ label: signed(net), value: net }));
  const byHand = grid(["Anyone's hand", "Shown", "Won", "Win rate"], hands);
  return h(
    "section.column",
    { key: title, "aria-label": title },
    h("h3", title, " ", h("small.clipped", counted(games, "game"))),
    people.length > 0 && grid(["Player", "Won", "Win rate", "Net"], people),
    trend.length > 1 && chart(`What ${own.name} has won, game by game`, trend, marks),
    h("details", h("summary", "Which hands win"), byHand),
  );
}

/** @param {ListedMatch} match */
function pastMatch({ id, started, title, standing, games }) {
  const date = new Date(started).toLocaleDateString("en", { dateStyle: "medium" });
  const review = () => openTable("Review", { practice: "review", match: id });
  return h(
    "li.entry",
    h("div", title, h("p.about", `${date} · ${counted(games, "game")} · ${standing}`)),
    games > 0 && button("button.link", ["Review", h("span.unseen", ` ${title}, ${date}`)], review),
  );
}
