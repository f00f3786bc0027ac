// What opens over a screen: the menu, how to play, the statistics, and a question.

import { button, h, texts } from "./dom.js";
import { menuNeeded, offerButton, offersIn, yourTurn } from "./offers.js";
import { choice, grid, invitation, members, notices } from "./parts.js";
import { choose, chosen, page, switchedOn, update } from "./store.js";
import { news } from "./table.js";

const SHEETS = {
  menu: { title: "Menu", body: menu },
  help: { title: "How to play", body: help },
  stats: { title: "Statistics", body: stats },
};

export function sheet() {
  if (!page.sheet) return null;
  const { title, body } = SHEETS[page.sheet];
  return [
    h(
      "header.bar",
      {},
      h("h2", { id: "sheet-title" }, title),
      yourTurn() && h("span.flag", {}, "your turn"),
      button("button.link", "Close", () => update({ sheet: null })),
    ),
    h("div.body", { key: page.sheet, tabindex: 0 }, body()),
  ];
}

export function question() {
  if (!page.question) return null;
  const { text, yes, no = [yes ? "Cancel" : "Close", () => {}], offer } = page.question;
  /** @type {(tag: string, answer: [string, () => void], autofocus: boolean) => import("./dom.js").Shape} */
  const answer = (tag, [label, act], autofocus) => {
    const pick = () => {
      update({ question: null });
      act();
    };
    return button(tag, label, pick, { autofocus });
  };
  return h(
    "div.body",
    {},
    h("p", { id: "question-text" }, text),
    h(
      "div.row",
      {},
      answer("button", no, Boolean(offer)),
      yes && answer("button.primary", yes, !offer),
    ),
  );
}

function menu() {
  const { state, welcome } = page;
  /** @type {(name: Parameters<typeof switchedOn>[0], label: string) => import("./dom.js").Shape} */
  const toggle = (name, label) =>
    button("button.switch", label, () => choose(name, !switchedOn(name)), {
      role: "switch",
      "aria-checked": String(switchedOn(name)),
    });
  const settings = [
    h(
      "div",
      {},
      toggle("mute", "Mute"),
      toggle("four colours", "Four-colour suits"),
      toggle("sort", "Sort my hand by suit"),
    ),
    h(
      "div.field",
      {},
      "The computer's pace",
      choice(
        "The computer's pace",
        welcome?.paces ?? [],
        chosen("pace"),
        choose.bind(null, "pace"),
      ),
    ),
  ];
  if (!state) return [settings, page.extras];
  const { game, links } = state;
  const personal = state.offers.filter((each) => each.person);
  const people = !state.guide && [h("h3", {}, "At the table"), members(state, personal)];
  const urgent = menuNeeded();
  return [
    notices(),
    urgent && people,
    h(
      "div.row",
      {},
      button("button", "How to play", () => update({ sheet: "help" })),
      button("button", "Statistics", () => update({ sheet: "stats" })),
    ),
    settings,
    !urgent && people,
    offersIn("menu").map((each) => !each.person && offerButton(each)),
    h("a.link", { href: "." }, "Go to the start page"),
    game && links && [h("h3", {}, "Invite a friend, or your new phone"), invitation(links)],
    game && [h("h3", {}, "This game so far"), news(game)],
  ];
}

function help() {
  const rules = page.state?.rules ?? [];
  const game = page.state ?? page.welcome?.presets.find((each) => each.name === chosen("preset"));
  return [
    texts("p", game?.how_to_play ?? []),
    rules.length > 0 && [h("h3", {}, "At this table"), texts("p", rules)],
  ];
}

function stats() {
  const { sections = [], progress = [], trouble = "Counting…" } = (page.state ?? page).stats ?? {};
  const nothing = !sections.length && !trouble && "No game has finished yet.";
  return [
    (trouble || nothing) && h("p.quiet", { role: "status" }, trouble || nothing),
    progress.length > 0 && [h("h3", {}, "Practice"), texts("p", progress)],
    sections.map(section),
  ];
}

/** @param {StatsSection} section */
function section({ title, games, players, hand_values }) {
  /** @param {number | null} percent */
  const meter = (percent) =>
    percent !== null && h("span.meter", { "--part": `${percent}%` }, `${Math.round(percent)}%`);
  const people = players.map((each) => [
    h("bdi", {}, each.name),
    `${each.wins} of ${each.games}`,
    meter(each.win_percent),
    each.net,
  ]);
  const hands = hand_values.map(({ score, shown, wins, win_percent }) => [
    score ?? "By a fold",
    score === null ? "" : shown,
    wins,
    meter(win_percent),
  ]);
  return h(
    "section",
    { key: title, "aria-label": title },
    h(
      "h3",
      {},
      title,
      h("small", {}, ` · ${games.toLocaleString("en")} game${games === 1 ? "" : "s"}`),
    ),
    games > 0 && [
      people.length > 0 && grid("table", ["Player", "Won", "Win rate", "Net"], people),
      grid("table", ["Anyone's hand", "Shown", "Won", "Win rate"], hands),
    ],
  );
}
