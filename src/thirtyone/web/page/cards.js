// Playing cards, drawn in SVG so that they are sharp at any size and need no font for suits.

import { h } from "./dom.js";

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

/** @type {Record<string, string>} What each court card wears. */
const CROWNS = {
  J: "M41 92q0-12-10-15q12-7 22 3q0-13 6-21q6 8 6 21q10-10 22-3q-10 3-10 15z",
  Q: "M38 92l-6-22l14 9l4-17l9 14l9-14l4 17l14-9l-6 22z",
  K: "M36 92l-3-27l15 12l8-12v-3h-4v-5h4v-5h6v5h4v5h-4v3l8 12l15-12l-3 27z",
};

/** @param {string} card such as "10H" */
export function cardName(card) {
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.slice(-1)].name}`;
}

/**
 * @param {string} card
 * @param {boolean} small whether to leave out all but the rank and the suit
 */
export function face(card, small = false) {
  const [rank, suit] = [card.slice(0, -1), SUITS[card.slice(-1)]];
  /** @type {(x: number, y: number, scale: number) => import("./dom.js").Shape} */
  const pip = (x, y, scale) =>
    h("path", { d: suit.path, transform: `translate(${x} ${y}) scale(${scale})` });
  const crown = CROWNS[rank];
  const art = small
    ? [h("text.big", { x: 50, y: 60 }, rank), pip(50, 105, 2.7)]
    : [
        h("text", { x: rank.length > 1 ? 26 : 20, y: 34 }, rank),
        pip(20, 50, 1),
        crown ? [h("path.crown", { d: crown }), pip(59, 112, 1.7)] : pip(59, 98, 2.9),
      ];
  return h(
    `svg.card.${suit.name}`,
    { key: card, viewBox: "0 0 100 140", role: "img", "aria-label": cardName(card) },
    art,
  );
}

export function back() {
  return h("span.card.back");
}
