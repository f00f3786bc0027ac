// What lies on the table: the seats, the piles, the pot and your hand. A review draws it too.

import { back, cardName, face, sorted } from "./cards.js";
import { h } from "./dom.js";
import { offer, taking } from "./offers.js";
import { chips, dollars, shortName, signed } from "./parts.js";
import { page, switchedOn } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

/** More seats than this take two rows on a phone. */
const ROW = 4;

/** A review's felt is of the past: no offer is for it, and nobody is away from it. */
const live = (/** @type {Felt} */ felt) => felt === page.state?.game;

/**
 * The others' seats, from your left round to your right, with `middle` between them.
 * @param {Felt} felt
 * @param {Child} middle
 */
export function cloth(felt, middle) {
  const seats = felt.seats.map((_, index) => seat(felt, index));
  const others = [...seats.slice((felt.seat ?? -1) + 1), ...seats.slice(0, felt.seat ?? 0)];
  const side = Math.min(2, Math.floor(others.length / 3));
  const [end, crowded] = [others.length - side, others.length > ROW];
  const columns = crowded ? Math.ceil(others.length / 2) : others.length;
  const counts = { "--columns": columns, "--seats": others.length };
  return h(
    "section.felt",
    { "aria-label": "The table", ...counts, marks: { crowded } },
    h(
      "div.seats",
      h("div.left", others.slice(0, side)),
      h("div.far", others.slice(side, end)),
      h("div.right", others.slice(end)),
    ),
    h("div.middle", middle),
  );
}

/**
 * @param {Felt} felt
 * @param {number} index
 */
function seat(felt, index) {
  const each = felt.seats[index];
  const member = page.state?.members.find((member) => live(felt) && member.seat === index);
  const own = index === felt.seat;
  const idle = each.status === "out" || each.status === "folded";
  const marks = { own, idle, moving: felt.to_move === index, won: each.status === "won" };
  const absence = member?.stand_in ? "stand-in" : member?.away && "away";
  const cards = each.cards.map((card) => (card ? face(card, true) : back()));
  const dealer =
    each.dealer && h("span.badge.dealer", { role: "img", "aria-label": "dealer" }, "D");
  return h(
    "div.seat",
    { key: index, "data-seat": index, role: "group", "aria-label": each.name, marks },
    !own && h("div.held", cards),
    h(
      "div.plate",
      shortName(each.name, felt.seats),
      h(
        "span.chips.line.accent",
        dealer,
        each.free_ride ? "free ride" : chips(each.chips, felt.lives),
      ),
      absence && h("span.badge.absence", absence),
    ),
    h("div.doing.line", doing(felt, index)),
  );
}

/**
 * @param {Felt} felt
 * @param {number} index
 */
function doing({ seats, seat, knocker, lives }, index) {
  const [{ status, score, net, bet, last_draw }, own] = [seats[index], index === seat];
  const points = !own && score !== null && h("b.badge.score", h("span.unseen", "scores "), score);
  if (net) return [points, h("b", signed(net, lives))];
  if (status === "out" || status === "folded") return h("span.state.clipped", status);
  if (index === knocker) return [points, h("b.badge.knocked", "knocked")];
  if (bet) return [points, h("b.badge.bet", { key: bet }, h("span.unseen", "bet "), dollars(bet))];
  return [points, !own && last_draw && h("span.state.clipped", { key: last_draw }, last_draw)];
}

/** @param {Felt} felt */
export function piles(felt) {
  /** @type {(kind: Kind, label: string, caption: string, card: Child) => Child} */
  const pile = (kind, label, caption, card) =>
    h(
      `button.bare.pile.${kind}`,
      { ...taking(live(felt) ? offer(kind) : undefined), "aria-label": label },
      card || h("span.card.gap"),
      h("small", caption),
    );
  const { stock, discard, pot } = felt;
  const top = discard ? cardName(discard) : "empty";
  return h(
    "div.piles.line",
    pile("stock", `Stock: ${stock} cards`, `Stock ${stock}`, stock > 0 && back()),
    pile("take", `Discard pile: ${top}`, "Discard", discard && face(discard)),
    !felt.lives &&
      h("p.pot", h("span.chip"), h("b.figure", { key: pot }, dollars(pot)), h("small", " Pot")),
  );
}

/** @param {Felt} felt whose seat, score and cards are yours */
export function ownSeat(felt) {
  if (felt.seat === null) return null;
  const { cards, counting, score } = felt.seats[felt.seat];
  const held = cards.filter((card) => card !== null);
  const slots = (switchedOn("sort") ? sorted(held) : held).map((card, n) => {
    const throwing = live(felt) ? offer("discard", card) : undefined;
    const marks = { counts: counting.includes(card), wins: throwing?.wins };
    const label = `Discard the ${cardName(card)}, leaving ${throwing?.score}`;
    const named = throwing ? { "aria-label": label, "aria-keyshortcuts": n + 1 } : { role: "none" };
    return h(
      "button.bare.slot",
      { ...taking(throwing), key: card, marks, ...named },
      face(card),
      throwing &&
        (throwing.wins
          ? h("small.accent", h("b", `Makes ${throwing.score}!`))
          : h("small", `Leaves ${throwing.score}`)),
    );
  });
  return [
    seat(felt, felt.seat),
    h("p.points", score !== null && [h("small", "Score "), h("b.figure", { key: score }, score)]),
    h("div.hand.line", { tabindex: -1, role: "group", "aria-label": "Your hand" }, slots),
  ];
}
