// Practice, in pictures: the ladder, the daily deal's result, and a set of puzzles.

import { button, h, texts } from "./dom.js";
import { offer, offerButton, offerLink, offersIn, takeKind, taking } from "./offers.js";
import { captioned, copyable, framed, signed, titleBar } from "./parts.js";

/** @param {GuideState} guide that has no game to show */
export function guidePage(guide) {
  const { panel, title, says } = guide;
  const ways = offersIn("next").flatMap((each) => {
    if (each.kind !== "rung") return offerButton(each);
    return each.main ? offerButton(each, "button", `Play rung ${each.target}`) : [];
  });
  const page = (/** @type {import("./dom.js").Child} */ body) =>
    framed("main", titleBar(title), body, ways.length > 0 && ways);
  if (panel?.type === "daily") return page(h("div.columns", score(panel, guide), calendar(panel)));
  const words = texts("p.centred", says);
  if (panel?.type === "ladder") return page([h("ol.ladder", panel.rungs.map(rung)), words]);
  return page(h("section.panel.centred", panel && puzzleSet(panel), words));
}

/** @param {RungState} state */
function rung({ number, name, plays, terms, status, unfinished, wins, losses }) {
  const [offered, locked] = [offer("rung", String(number)), status === "locked"];
  const record = [wins + losses > 0 && `won ${wins}, lost ${losses}`, unfinished && "unfinished"];
  const standing = h("i", locked ? status : record.filter(Boolean).join(" · "));
  const step = h("b.step", { marks: { good: status === "won", badge: !locked } }, number);
  const words = captioned([name, " ", standing], [plays, !locked && ` ${terms}`]);
  const props = { ...taking(offered), "aria-current": offered?.main };
  return h("li", h("button.rung.line", props, step, " ", h("span", words)));
}

/**
 * @param {DailyPanel} panel
 * @param {GuideState} guide
 */
function score({ date, score, made, par, games }, { says, share, link }) {
  const squares = games.map(({ net, par }, n) => {
    const marks = { good: net > par, mistake: net < par };
    return h("li.cell", { marks }, h("small", `Game ${n + 1} `), h("b", signed(net - par)));
  });
  const text = share && `${share} ${new URL(link ?? ".", location.href)}`;
  // There is no share sheet over plain HTTP, and closing one counts as a failure.
  const sharing = text && "share" in navigator && (() => navigator.share({ text }).catch(() => {}));
  return h(
    "section.panel.centred",
    h("h2", h("b.giant", signed(score)), " against par"),
    h(
      "p.about",
      `${spelled(date, { dateStyle: "long" })}: you made ${signed(made)}, and par is ${signed(par)}.`,
    ),
    h("ol.cells", { "--across": 5, "aria-label": "Each game against par" }, squares),
    texts("p.about", says),
    sharing && button("button.primary", "Share", sharing),
    text && copyable("Your line for friends", text, "textarea"),
  );
}

/** @param {DailyPanel} panel */
function calendar({ streak, days }) {
  const weekdays = days.slice(0, 7).map(({ date }) => spelled(date, { weekday: "short" }));
  return h(
    "section.panel.centred",
    h("h2", streak ? `A streak of ${streak}` : "No streak yet"),
    h("div.cells", { "--across": 7 }, texts("small", weekdays), days.map(day)),
    h("p.about", "Choose any day to play its deal. Only today's adds to your streak."),
  );
}

/** @type {(date: string, parts: Intl.DateTimeFormatOptions) => string} */
const spelled = (date, parts) => new Date(`${date}T12:00`).toLocaleDateString("en", parts);

/** @param {Day} day */
function day({ date, score, in_streak }) {
  const played = score === null ? "not played" : `${signed(score)} against par`;
  const label = captioned(Number(date.slice(-2)), score === null ? "–" : signed(score));
  return button("button.cell", label, () => takeKind("deal", date), {
    "aria-label": `${spelled(date, { dateStyle: "long" })}: ${played}`,
    marks: { primary: in_streak },
  });
}

/** @param {PuzzlePanel} panel */
function puzzleSet({ marks, at, habit }) {
  const dots = marks.map((right, n) => {
    if (right === null) return h("b.step", { marks: { badge: n === at } });
    const [look, sign, told] = right ? ["good", "✓", "solved"] : ["mistake", "✗", "missed"];
    return h(`b.step.${look}`, { role: "img", "aria-label": told }, sign);
  });
  if (at !== null)
    return h(
      "p.line",
      h("b.accent", `${at + 1} of ${marks.length}`, habit && ` on ${habit}`),
      dots,
    );
  return h("p.line.sign", dots);
}

/**
 * What a guide says beside a game.
 * @param {GuideState} guide
 * @param {GameState} game
 * @param {Offer[]} ways
 */
export function guideBox({ title, says, panel }, game, ways) {
  if (!says.length && !ways.length) return null;
  const heading = title !== game.title && h("h2.accent", title);
  const head = panel?.type === "puzzles" ? puzzleSet(panel) : heading;
  return h("div.guide", ways.map(offerLink), head, texts("p", says));
}
