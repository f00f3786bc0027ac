// The screen of a match: the felt, what there is to read, your seat and your moves.

import { face } from "./cards.js";
import { controls } from "./controls.js";
import { button, h, texts } from "./dom.js";
import { cloth, ownSeat, piles } from "./felt.js";
import { menuButton, offer, offerButton, otherOffers, take, taking, yourTurn } from "./offers.js";
import { grid, guidance, notices, shortName } from "./parts.js";
import { page, update } from "./store.js";

/** The steps by which sizes.css makes room for text. */
const SQUEEZES = {
  playing: ["text", "under", "hint", "small", "tiny"],
  ended: ["hand", "text", "seats", "small", "why", "tiny"],
};

/**
 * @param {State} state
 * @param {Game} game
 */
export function table(state, game) {
  const ended = game.phase === "over";
  // During play the row of buttons is for moves, so a guide's own offers go with its words.
  const aside = state.guide && !ended ? otherOffers().filter((each) => !each.main) : [];
  const rest = otherOffers().filter((each) => !aside.includes(each));
  const [title, ...details] = game.heading;
  return h(
    "main.table",
    { marks: { yours: yourTurn(), ended, final: game.final.length, watching: game.seat === null } },
    h(
      "header.bar",
      {},
      h("h1", {}, title, " ", texts("small", details), texts("span.flag", state.flags)),
      button("button.link", "Stats", () => update({ sheet: "stats" })),
      menuButton(),
    ),
    cloth(game, state.members, ended ? outcome(game) : piles(game, true)),
    h(
      "section.notes",
      { "aria-label": "Notes" },
      hint(state),
      state.guide &&
        h(
          "div.guide",
          {},
          h("h2", {}, state.guide.title),
          guidance(state.guide),
          aside.map((each) => offerButton(each, "button.link")),
        ),
      notices(),
    ),
    h("section.log", { "aria-label": "What has happened", tabindex: 0 }, news(game)),
    h(
      "section.you",
      { "aria-label": "Your seat" },
      ownSeat(game, state.members, true, helper()),
      controls(state, game, rest),
    ),
  );
}

/** @param {Game} game */
export function news(game) {
  return h("ol.plain", {}, ...game.news.map((line) => h("li", {}, line)));
}

function helper() {
  const [asking, skip] = [offer("hint"), offer("skip")];
  if (!asking) return skip && offerButton(skip, "button.link", "Skip");
  const onclick = () =>
    page.state?.hint ? update({ hintClosed: !page.hintClosed }) : take(asking);
  return h("button.link", { ...taking(asking), key: "hint", onclick }, asking.label);
}

/** @param {State} state */
function hint(state) {
  if (!state.hint || page.hintClosed) return null;
  const close = () => update({ hintClosed: true });
  return h(
    "div.hint",
    {},
    button("button.link", "×", close, { "aria-label": "Close the hint" }),
    h("p", {}, state.hint),
  );
}

/** @param {Game} game */
function outcome({ result, standing, final }) {
  const [why, headline, ...more] = result;
  const money = final.some((each) => each.pot);
  const rows = final.map(({ place, name, chips, hand, score, pot }) => [
    h("span.placed", {}, h("span.place", {}, place), shortName(name, final)),
    chips,
    score === null
      ? "–"
      : h("span.best", {}, ...hand.map((card) => face(card, true)), h("b", {}, score)),
    ...(money ? [pot ?? "–"] : []),
  ]);
  const heads = ["Player", "Has", "Best hand", ...(money ? ["Biggest pot"] : [])];
  return h(
    "div.outcome",
    {},
    h(
      "div.result",
      {},
      h("p.why", {}, why),
      h("p.headline", {}, headline),
      more.length > 0 && h("p", {}, more.join(" ")),
      standing && h(final.length ? "h2" : "p.standing", {}, standing),
    ),
    final.length > 0 && h("div.standings", {}, grid("table", heads, rows)),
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
