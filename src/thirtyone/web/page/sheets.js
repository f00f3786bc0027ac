// What opens over the table: how to play, statistics, the review, and the seats.

import { send } from "./connection.js";
import { button, h } from "./dom.js";
import { invitation, removal, who } from "./lobby.js";
import { page, update } from "./store.js";

const TITLES = {
  help: "How to play",
  stats: "This match",
  review: "Your review",
  seats: "This table",
};

/** @param {import("./store.js").Sheet} name */
export function openSheet(name) {
  if (name === "stats") send("stats");
  update({ sheet: name, stats: null });
}

/** @param {boolean} whole */
export function openReview(whole) {
  send("review", { whole });
  update({ sheet: "review", review: null });
}

function close() {
  update({ sheet: null });
}

export function sheet() {
  const { sheet: name, state } = page;
  if (!name) return [];
  const waiting = h("p.quiet", { role: "status" }, "Working it out…");
  const body = {
    help,
    stats: () => (page.stats ? stats(page.stats) : waiting),
    review: () => (page.review ? review(page.review) : waiting),
    seats: () => state?.game && seats(state, state.game),
  }[name]();
  return [
    h(
      "header.bar",
      {},
      h("h2", { id: "sheet-title" }, TITLES[name]),
      button("button.link", "Close", close),
    ),
    state?.game?.moves.length ? h("p.knock", {}, "It is your turn") : null,
    h("div.body", { key: name, tabindex: 0 }, body),
  ];
}

function help() {
  /** @param {string[]} lines */
  const paragraphs = (lines) => lines.map((line) => h("p", {}, line));
  return [
    paragraphs((page.state ?? page.welcome)?.how_to_play ?? []),
    page.state && [h("h3", {}, "At this table"), paragraphs(page.state.rules)],
  ];
}

/**
 * @param {string[]} heads
 * @param {import("./dom.js").Child[][]} rows
 */
function grid(heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", {}, cell))),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** @param {Stats} tally */
function stats(tally) {
  if (!tally.games) return h("p.quiet", {}, "No game has finished yet.");
  /** @param {number} percent */
  const meter = (percent) =>
    h("span.meter", { "--part": `${percent}%` }, `${Math.round(percent)}%`);
  const players = tally.players.map((each) => [
    h("bdi", {}, each.name),
    `${each.wins} of ${each.games}`,
    meter(each.win_percent),
    each.net,
  ]);
  const hands = tally.hand_values.map((row) =>
    row.score === null
      ? ["Others folded", "", row.wins, ""]
      : [row.score, row.shown, row.wins, meter(row.win_percent)],
  );
  return [
    grid(["Player", "Won", "Win rate", "Net"], players),
    grid(["Hand", "Shown", "Won", "Win rate"], hands),
  ];
}

/** @param {Review} verdict */
function review(verdict) {
  const several = verdict.chances.length > 1;
  const mistakes = verdict.mistakes.map(({ game, text }) =>
    h("li", {}, several && `Game ${game + 1}. `, text),
  );
  return [
    h("h3", {}, "Your chance of winning"),
    chart(verdict),
    h("p", {}, verdict.verdict),
    mistakes.length > 0 && [h("h3", {}, "What cost most"), h("ol.mistakes", {}, mistakes)],
  ];
}

/**
 * A line for each game, side by side, with the mistakes numbered on them.
 * @param {Review} review
 */
function chart({ chances, mistakes }) {
  const width = 280 / chances.length;
  /** @type {(game: number, step: number) => [number, number]} */
  const point = (game, step) => [
    34 + width * (game + 0.04 + (0.92 * step) / Math.max(1, chances[game].length - 1)),
    110 - 100 * chances[game][step],
  ];
  const scale = [0, 50, 100].map((percent) => [
    h("path.rule", { d: `M34 ${110 - percent}h280` }),
    h("text.scale", { x: 29, y: 113 - percent }, `${percent}%`),
  ]);
  const lines = chances.map((steps, game) => {
    const points = steps.map((_, step) => point(game, step));
    // The first point is doubled so that a game with no decisions still shows as a dot.
    return h("polyline", { points: [...points.slice(0, 1), ...points].join(" ") });
  });
  const marks = mistakes.map(({ game, step }, place) => {
    const [x, y] = point(game, step);
    return [h("circle", { cx: x, cy: y, r: 7 }), h("text.mark", { x, y: y + 3.5 }, place + 1)];
  });
  const spoken = chances.map((steps) =>
    steps.map((each) => `${Math.round(100 * each)}%`).join(", "),
  );
  const label = `Your chance at each decision: ${spoken.join("; next game: ")}`;
  return h(
    "svg.chart",
    { viewBox: "0 0 320 120", role: "img", "aria-label": label },
    scale,
    lines,
    marks,
  );
}

/**
 * What can be done about `member`'s seat, if they are absent.
 * @param {State} state
 * @param {Game} game
 * @param {Member} member
 */
export function seatHelp(state, game, member) {
  const { name } = member;
  const seated = state.members.indexOf(member) < game.seats.length;
  if (!state.in_charge || !member.absent || !seated || name === state.you) return null;
  const newcomers = state.members.slice(game.seats.length).filter((each) => !each.absent);
  return [
    !member.stand_in &&
      button("button", `Let the computer play for ${name}`, () => send("stand_in", { name })),
    newcomers.map(({ name: to }) =>
      button("button", `Hand ${name}'s seat to ${to}`, () => send("hand_over", { name, to })),
    ),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 */
function seats(state, game) {
  const rows = state.members.map((member, index) =>
    h(
      "li",
      { key: member.name },
      who(member, state),
      index >= game.seats.length && [h("small", {}, "plays next match"), removal(member, state)],
      seatHelp(state, game, member),
    ),
  );
  const end = () => {
    if (game.result?.final || confirm("End this match for everyone?")) send("end");
    close();
  };
  return [
    h("ol.members", {}, rows),
    game.may_review && button("button", "Review your last game", () => openReview(false)),
    state.hosting && button("button", "End the match and change the table", end),
    h("h3", {}, "Invite friends"),
    h("p.quiet", {}, "A player on a new phone sits down here, and can then be handed their seat."),
    state.links && invitation(state.links),
    h("a", { href: "." }, "Go to the start page"),
  ];
}
