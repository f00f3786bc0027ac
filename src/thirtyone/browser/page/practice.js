// Practice, in pictures: the ladder, the daily deal's result, and a set of puzzles.

import { button, h, texts } from "./dom.js";
import { offer, offerButton, offerLink, offersIn, takeKind, taking } from "./offers.js";
import { copyable, framed, signed, titleBar } from "./parts.js";

/**
 * A guide with no game to show.
 * @param {GuideState} guide
 * @param {Result | null | undefined} result of the game that has just ended
 */
export function guidePage(guide, result) {
  const { panel } = guide;
  const ways = offersIn("next").filter((each) => each.kind !== "rung" || each.main);
  const words = h("div.column.centred", texts("p", guide.says));
  const body =
    panel?.type === "ladder"
      ? [words, h("ol.ladder", panel.rungs.map(rung))]
      : panel?.type === "daily"
        ? daily(panel, guide, result)
        : h("section.panel.centred", panel && puzzleSet(panel), words);
  const foot = ways.length > 0 && ways.map((each) => offerButton(each));
  return framed("main.practice", titleBar(guide.title), body, foot);
}

/** @param {RungState} state */
function rung({ number, name, plays, terms, status, unfinished, wins, losses }) {
  const offered = offer("rung", String(number));
  const record = [wins + losses > 0 && `won ${wins}, lost ${losses}`, unfinished && "unfinished"];
  const standing = status === "locked" ? status : record.filter(Boolean).join(" · ");
  const step = h(
    `b.step`,
    { marks: { good: status === "won", badge: status !== "locked" } },
    number,
  );
  const about = h("small", plays, status !== "locked" && ` ${terms}`);
  const label = [step, " ", h("span", name, " ", h("i", standing), " ", about)];
  return h(
    "li",
    h("button.rung.line", { ...taking(offered), "aria-current": offered?.main }, label),
  );
}

/**
 * @param {DailyPanel} panel
 * @param {GuideState} guide
 * @param {Result | null | undefined} result
 */
function daily({ score, games, streak, days }, { says, share, link }, result) {
  const squares = games.map(({ net, par }, n) =>
    h(
      "li.cell",
      {
        marks: { good: net > par, mistake: net < par },
        title: `${signed(net)}; par ${signed(par)}`,
      },
      h("small", `Game ${n + 1} `),
      h("b", signed(net - par)),
    ),
  );
  const text = share && `${share} ${new URL(link ?? ".", location.href)}`;
  // There is no share sheet over plain HTTP, and closing one counts as a failure.
  const sharing = text && "share" in navigator && (() => navigator.share({ text }).catch(() => {}));
  return h(
    "div.columns",
    h(
      "section.panel.centred",
      h("h2", h("b.giant", signed(score)), " against par"),
      h("ol.cells", { "--across": 5, "aria-label": "Each game against par" }, squares),
      texts("p.about", says),
      sharing && button("button.primary", "Share", sharing),
      text && copyable("Your line for friends", text, "textarea"),
    ),
    h(
      "section.panel.centred",
      h("h2", streak ? `A streak of ${streak}` : "No streak yet"),
      h("div.cells", { "--across": 7 }, days.slice(0, 7).map(weekday), days.map(day)),
      h("p.about", "Choose any day to play its deal. Only today's adds to your streak."),
      result && h("p.about", `The last game: ${result.why} ${result.headline}`),
    ),
  );
}

/** @type {(date: string, parts: Intl.DateTimeFormatOptions) => string} */
const spelled = (date, parts) => new Date(`${date}T12:00`).toLocaleDateString("en", parts);

/** @param {Day} day */
function weekday({ date }) {
  return h("small", { "aria-hidden": true }, spelled(date, { weekday: "short" }));
}

/** @param {Day} day */
function day({ date, score, in_streak }) {
  const played = score === null ? "not played" : `${signed(score)} against par`;
  const label = [Number(date.slice(-2)), h("small", score === null ? "–" : signed(score))];
  return button("button.cell", label, () => takeKind("deal", date), {
    "aria-label": `${spelled(date, { dateStyle: "long" })}: ${played}`,
    marks: { primary: in_streak },
  });
}

/** @param {PuzzlePanel} panel */
function puzzleSet({ marks, at }) {
  const dots = marks.map((right, n) => {
    const [sign, told] =
      right === null ? ["", "to come"] : right ? ["✓", "solved"] : ["✗", "missed"];
    const look = { good: right, mistake: right === false, badge: right !== null || n === at };
    return h("b.step", { role: "img", "aria-label": told, marks: look }, sign);
  });
  const solved = h("b.giant", `${marks.filter(Boolean).length} of ${marks.length}`);
  return [
    at === null && solved,
    h("p.line.set", at !== null && h("b", `${at + 1} of ${marks.length}`), dots),
  ];
}

/**
 * What a guide says beside a game.
 * @param {GuideState} guide
 * @param {GameState} game
 * @param {Offer[]} ways
 */
export function guideBox({ title, says, panel }, game, ways) {
  return h(
    "div.guide",
    panel?.type === "puzzles" ? puzzleSet(panel) : title !== game.title && h("h2.accent", title),
    texts("p", says),
    ways.map(offerLink),
  );
}
