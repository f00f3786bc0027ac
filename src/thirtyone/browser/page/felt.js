// What lies on the table: the seats, the piles, the pot and your hand. A review draws it too.

import { back, cardName, face, sorted } from "./cards.js";
import { h } from "./dom.js";
import { offer, taking } from "./offers.js";
import { chips, dollars, shortName } from "./parts.js";
import { switchedOn } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

/** More seats than this take two rows on a phone. */
const ROW = 4;

/**
 * The others' seats, from your left round to your right, with `middle` between them.
 * @param {Felt} felt
 * @param {MemberState[]} members
 * @param {Child} middle
 */
export function cloth(felt, members, middle) {
  const [count, first] = [felt.seats.length, (felt.seat ?? -1) + 1];
  const others = Array.from({ length: felt.seat === null ? count : count - 1 }, (_, place) =>
    seat(felt, members, (first + place) % count),
  );
  const side = Math.min(2, Math.floor(others.length / 3));
  const [end, crowded] = [others.length - side, others.length > ROW];
  const columns = crowded ? Math.ceil(others.length / 2) : others.length;
  return h(
    "section.felt",
    {
      "aria-label": "The table",
      "--columns": columns,
      "--seats": others.length,
      marks: { crowded },
    },
    h(
      "div.seats",
      {},
      h("div.left", {}, others.slice(0, side)),
      h("div.far", {}, others.slice(side, end)),
      h("div.right", {}, others.slice(end)),
    ),
    h("div.middle", {}, middle),
  );
}

/**
 * @param {Felt} felt
 * @param {MemberState[]} members
 * @param {number} index
 */
function seat(felt, members, index) {
  const each = felt.seats[index];
  const member = members.find((member) => member.seat === index);
  const own = index === felt.seat;
  const idle = each.status === "out" || each.status === "folded";
  const marks = { own, idle, moving: felt.to_move === index, won: each.status === "won" };
  const absence = member?.stand_in ? "stand-in" : member?.away && "away";
  const cards = each.cards.map((card) => (card ? face(card, true) : back()));
  return h(
    "div.seat",
    { key: index, "data-seat": index, role: "group", "aria-label": each.name, marks },
    !own && h("div.held", {}, cards),
    h(
      "div.plate",
      {},
      shortName(each.name, felt.seats),
      h(
        "span.chips",
        {},
        each.dealer && h("span.dealer", { role: "img", "aria-label": "dealer" }, "D"),
        each.free_ride ? "free ride" : chips(each.chips, felt.lives),
      ),
      absence && h("span.absence", {}, absence),
    ),
    h("div.doing", {}, doing(each, own, felt.knocker === index, felt.lives)),
  );
}

/**
 * @param {SeatState} seat
 * @param {boolean} own
 * @param {boolean} knocker
 * @param {boolean} lives
 */
function doing({ status, score, net, bet, last_draw }, own, knocker, lives) {
  const points = !own && score !== null && h("b.score", {}, h("span.unseen", {}, "scores "), score);
  if (net) return [points, h("b.net", {}, chips(net, lives, true))];
  if (status === "out" || status === "folded") return h("span.state", {}, status);
  if (knocker) return [points, h("b.knocked", {}, "knocked")];
  if (bet) return [points, h("b.bet", { key: bet }, h("span.unseen", {}, "bet "), dollars(bet))];
  return [points, !own && last_draw && h("span.state", { key: last_draw }, last_draw)];
}

/**
 * @param {Felt} felt
 * @param {boolean} live whether the offers are for this felt
 */
export function piles(felt, live) {
  /** @type {(kind: Kind, label: string, caption: string, card: Child) => Child} */
  const pile = (kind, label, caption, card) =>
    h(
      `button.pile.${kind}`,
      { ...taking(live ? offer(kind) : undefined), "aria-label": label },
      card || h("span.card.gap"),
      h("small", {}, caption),
    );
  const { stock, discard, pot } = felt;
  const top = discard ? cardName(discard) : "empty";
  return h(
    "div.piles",
    {},
    pile("stock", `Stock: ${stock} cards`, `Stock ${stock}`, stock > 0 && back()),
    pile("take", `Discard pile: ${top}`, "Discard", discard && face(discard)),
    !felt.lives &&
      h("p.pot", {}, h("span.stack"), h("small", {}, "Pot "), h("b", { key: pot }, dollars(pot))),
  );
}

/**
 * Your seat, its score and its cards.
 * @param {Felt} felt
 * @param {MemberState[]} members
 * @param {boolean} live
 * @param {Child} extra
 */
export function ownSeat(felt, members, live, extra = null) {
  if (felt.seat === null) return null;
  const { cards, counting, score } = felt.seats[felt.seat];
  const held = cards.filter((card) => card !== null);
  const slots = (switchedOn("sort") ? sorted(held) : held).map((card) => {
    const throwing = live ? offer("discard", card) : undefined;
    const marks = { counts: counting.includes(card), wins: throwing?.wins };
    const label = throwing && `Discard the ${cardName(card)}, leaving ${throwing.score}`;
    return h(
      "button.slot",
      { ...taking(throwing), key: card, marks, "aria-label": label, role: !throwing && "none" },
      face(card),
      throwing &&
        h("small", {}, throwing.wins ? `Makes ${throwing.score}!` : `Leaves ${throwing.score}`),
    );
  });
  return [
    seat(felt, members, felt.seat),
    h("p.points", {}, score !== null && [h("small", {}, "Score "), h("b", { key: score }, score)]),
    h("div.extra", {}, extra),
    h("div.hand", { tabindex: -1, role: "group", "aria-label": "Your hand" }, slots),
  ];
}
