// The screen of a match: the felt, what there is to read, your seat and your moves.

import { face } from "./cards.js";
import { controls } from "./controls.js";
import { button, h, texts } from "./dom.js";
import { cloth, ownSeat, piles } from "./felt.js";
import { KEYS } from "./keys.js";
import { menuButton, offer, offerLink, offersIn, sheetButton, taking, yourTurn } from "./offers.js";
import { dollars, flags, grid, notices, shortName } from "./parts.js";
import { guideBox } from "./practice.js";
import { update } from "./store.js";

/** The steps by which sizes.css makes room for text. */
const SQUEEZES = {
  playing: ["text", "under", "hint", "small", "tiny"],
  ended: ["hand", "text", "seats", "small", "why", "tiny"],
};

/**
 * @param {State} state
 * @param {GameState} game
 */
export function table({ hint, guide }, game) {
  const ended = game.phase === "over";
  const ways = offersIn("next").filter((each) => !(hint && each.kind === "why"));
  // During play the row of buttons is for moves, so a guide's own offers go with its words.
  const beside = guide && !ended ? ways.filter((each) => !each.main) : [];
  const below = ways.filter((each) => !beside.includes(each));
  const toScore = button("button.primary", "See your score", () => update({ watched: "" }), {
    "aria-keyshortcuts": KEYS.main,
  });
  const title = h("h1", game.title, " ", texts("small", game.details), flags());
  const notes = [hint && hintBox(hint), guide && guideBox(guide, game, beside), notices()];
  return h(
    "main.table",
    { marks: { yours: yourTurn(), ended, final: game.final.length, watching: game.seat === null } },
    h("header.bar", title, sheetButton("button.link", "Stats", "stats"), menuButton()),
    cloth(game, game.result ? outcome(game, game.result) : piles(game)),
    h("section.notes", { "aria-label": "Notes" }, notes),
    h("section.log.panel.about", { "aria-label": "What has happened", tabindex: 0 }, news(game)),
    h(
      "section.you",
      { "aria-label": "Your seat" },
      ownSeat(game),
      !ended && game.seat !== null && h("div.extra", helper(hint)),
      guide?.panel?.type === "daily" ? h("div.controls", toScore) : controls(game, below),
    ),
  );
}

/** @param {GameState} game */
export function news(game) {
  return h("ol.column", ...game.news.map((line) => h("li", line)));
}

/** @param {HintState | null} hint */
function helper(hint) {
  const [asking, skip] = [offer("hint"), offer("skip")];
  if (!asking) return skip && offerLink({ ...skip, label: "Skip" });
  const toggle = hint ? offer("close_hint") : asking;
  return h("button.link", { ...taking(toggle), "aria-keyshortcuts": KEYS.hint }, asking.label);
}

/** @param {HintState} hint */
function hintBox({ text }) {
  const [why, close] = [offer("why"), offer("close_hint")];
  const closer = h("button.link.sign", { ...taking(close), "aria-label": close?.label }, "×");
  return h("div.hint", closer, why && offerLink(why), h("p", text));
}

/**
 * @param {GameState} game
 * @param {Result} result
 */
function outcome({ standing, final }, { why, headline, more }) {
  const money = final.some((each) => each.highlights.pot);
  const rows = final.map(({ place, name, chips, highlights: { hand, score, pot } }) => [
    h("span.line", h("small", place), shortName(name, final)),
    chips,
    score === null ? "–" : h("span.line", ...hand.map((card) => face(card, true)), h("b", score)),
    ...(money ? [pot ? dollars(pot) : "–"] : []),
  ]);
  const heads = ["Player", "Has", "Best hand", ...(money ? ["Biggest pot"] : [])];
  return h(
    "div.outcome",
    h(
      "div.result",
      h("p.why", why),
      h("p.headline", headline),
      more.length > 0 && h("p", more.join(" ")),
      standing && h(final.length ? "h2" : "p.standing", standing),
    ),
    final.length > 0 && h("div.standings", grid(heads, rows)),
  );
}

/** @type {unknown[]} */
let fitted = [];

/**
 * How much there is to read depends on names, rules and fonts, so it is measured, not foreseen.
 * @param {unknown[]} causes all that could change the fit
 */
export function fitTable(causes) {
  if (causes.every((cause, n) => cause === fitted[n])) return;
  fitted = causes;
  const main = /** @type {HTMLElement | null} */ (document.querySelector("main.table"));
  if (!main) return;
  const boxes = [main, ...main.querySelectorAll(".notes, .middle:has(.outcome)")];
  const squeezes = main.matches(".ended") ? SQUEEZES.ended : SQUEEZES.playing;
  for (let steps = 0; steps <= squeezes.length; steps++) {
    main.dataset.squeeze = squeezes.slice(0, steps).join(" ");
    if (boxes.every((box) => box.scrollHeight <= box.clientHeight + 1)) break;
  }
}
