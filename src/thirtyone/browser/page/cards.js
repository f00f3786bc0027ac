// Playing cards, drawn in SVG so that they are sharp at any size and need no font for suits.

import { h } from "./dom.js";
import { switchedOn } from "./store.js";

/** @type {Record<string, { name: string, path: string }>} Each fills the square from -10 to 10. */
const SUITS = {
  S: {
    name: "spades",
    path: "M0-10C3-5 9-2 9 2.5a4.3 4.3 0 0 1-8 2.2Q1.3 8 3.5 10h-7Q-1.3 8-1 4.7a4.3 4.3 0 0 1-8-2.2C-9-2-3-5 0-10z",
  },
  H: {
    name: "hearts",
    path: "M0 10C-3 5-9.5 1-9.5-4.2A4.8 4.8 0 0 1 0-5.2a4.8 4.8 0 0 1 9.5 1C9.5 1 3 5 0 10z",
  },
  D: { name: "diamonds", path: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z" },
  C: {
    name: "clubs",
    path: "M-2.6-2A4.4 4.4 0 1 1 2.6-2A4.4 4.4 0 1 1 1 3.8Q1.2 8 3.5 10h-7Q-1.2 8-1 3.8A4.4 4.4 0 1 1-2.6-2z",
  },
};

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @type {Record<string, { hair: string, hat: string }>} The court cards share a robe and a face. */
const COURT = {
  J: {
    hair: "M45 66h32v19q0 6-6 5h-20q-6 1-6-5z",
    hat: "M42 69q1-15 20-14q3-13 19-15q-1 10-8 17q8 4 7 12z",
  },
  Q: {
    hair: "M46 66h30q1 17 8 33q-12 7-23-2q-11 9-23 2q7-16 8-33z",
    hat: "M46 68l-4-18l10 8l3-14l6 12l6-12l3 14l10-8l-4 18z",
  },
  K: {
    hair: "M45 66h32v16q-2 16-16 23q-14-7-16-23z",
    hat: "M45 68l-3-21l11 9l6-8v-3h-4v-4h4v-4h4v4h4v4h-4v3l6 8l11-9l-3 21z",
  },
};
const TRIM = {
  fill: "none",
  stroke: "var(--gold)",
  "stroke-width": 2.3,
  "stroke-linecap": "round",
};

/** @param {string} card such as "10H" */
export function cardName(card) {
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.slice(-1)].name}`;
}

/**
 * By suit in alternating colours, and then from the highest down.
 * @param {string[]} cards
 */
export function sorted(cards) {
  const place = (/** @type {string} */ card) =>
    100 * "SHCD".indexOf(card.slice(-1)) + "AKQJ198765432".indexOf(card[0]);
  return [...cards].sort((one, other) => place(one) - place(other));
}

/**
 * @param {string} card
 * @param {boolean} small whether to leave out all but the rank and the suit
 */
export function face(card, small = switchedOn("larger cards")) {
  const [rank, suit] = [card.slice(0, -1), SUITS[card.slice(-1)]];
  /** @type {(x: number, y: number, scale: number, fill?: string) => import("./dom.js").Shape} */
  const pip = (x, y, scale, fill) =>
    h("path", { d: suit.path, transform: `translate(${x} ${y}) scale(${scale})`, fill });
  const court = COURT[rank];
  const picture = court
    ? [
        h("path", { d: "M30 132q0-30 19-35h24q19 5 19 35z" }),
        h("path", { d: "M43 101q18 11 36 0M38 109v23M84 109v23", ...TRIM }),
        h("path", { d: court.hair, fill: "var(--wood)" }),
        h("path", { d: "M50 67h22v12q0 13-11 14q-11-1-11-14z", fill: "var(--skin)" }),
        h("path", { d: "M56 76v1M66 76v1M57 85q4 3 8 0", ...TRIM, stroke: "var(--ink)" }),
        h("path", { d: court.hat, fill: "var(--gold)", stroke: "var(--wood)" }),
        pip(61, 120, 0.9, "var(--paper)"),
      ]
    : rank === "A"
      ? [h("circle", { cx: 59, cy: 97, r: 34, ...TRIM }), pip(59, 97, 2.4)]
      : pip(59, 97, 2.9);
  const corner = { x: rank.length > 1 ? 27 : 20, y: 35, "font-size": 35 };
  const art = small
    ? [h("text.big", { x: 50, y: 62, "font-size": 64 }, rank), pip(50, 105, 2.7)]
    : [h("text", corner, rank), pip(19, 52, 1.1), picture];
  const named = { role: "img", "aria-label": cardName(card), "data-card": card };
  return h(`svg.card.${suit.name}`, { key: card, viewBox: "0 0 100 140", ...named }, art);
}

export function back() {
  return h("span.card.back");
}
