// The two rows under your hand: what is awaited or the size of a bet, and then the buttons.

import { form, h, withValue } from "./dom.js";
import { KEYS } from "./keys.js";
import { offer, offerButton, offersIn, take, taking, yourTurn } from "./offers.js";
import { captioned, choice, dollars, toStart } from "./parts.js";
import { page, update } from "./store.js";

/** @type {Kind[]} From left to right. */
const ORDER = ["fold", "knock", "stand", "call", "bet", "raise", "stock", "take", "undo"];
/** @type {Kind[]} */
const USUAL = ["call", "bet", "stock", "take"];

/** @param {Offer} move It is the one that a hint or the lesson means, or failing that a usual one. */
function standsOut(move) {
  if (offersIn("move").some((each) => each.marked)) return move.marked;
  return yourTurn() && USUAL.includes(move.kind);
}

/**
 * @param {GameState} game
 * @param {Offer[]} ways the ways on that have no other place
 */
export function controls(game, ways) {
  const moves = offersIn("move")
    .filter((each) => each.kind !== "discard") // A card is its own button.
    .sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind));
  const wagering = moves.find((each) => each.wager);
  const wager = wagering?.wager;
  const buttons = moves.map((each) =>
    each.wager ? wagerButton(each, each.wager) : offerButton({ ...each, main: standsOut(each) }),
  );
  const main = ways.filter((each) => each.main).map((each) => offerButton(each));
  const lesser = ways.filter((each) => !each.main).map((each) => offerButton(each));
  const apart = lesser.length > 1;
  // The keyboard waits on the row and not on a button, which a stray Enter would press.
  const row = { role: "group", "aria-label": "Your moves", tabindex: -1, "data-focus": true };
  return form(
    "form.controls",
    () => wagering && wager && place(wagering, wager),
    wager && wager.most > wager.least ? amounts(wager) : waiting(game, main.length > 0),
    apart && h("div.row.lesser", lesser),
    h("div.row.moves", row, !apart && lesser, buttons, main),
  );
}

/**
 * @param {GameState} game
 * @param {boolean} wayOn
 */
function waiting(game, wayOn) {
  const seconds = Math.max(0, Math.ceil((page.nextDeal - Date.now()) / 1000));
  if (game.next_deal !== null)
    return h("p.countdown.about", `The next game starts in ${seconds} s`);
  const lines = [
    h("p.latest.about.clipped", game.news.at(-1)),
    h("p.prompt.about.clipped", game.prompt),
  ];
  if (game.phase !== "over") return h("div.awaited", lines);
  if (!game.over || wayOn || offer("lobby")) return null;
  if (page.state?.guide) return toStart();
  return h("p.countdown.about", "The host can start a rematch.");
}

/**
 * The total chosen, or null while what is typed is not one.
 * @param {Wager} wager
 */
function total({ least, most, first }) {
  const typed = (page.amount ?? String(first))
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, digit)
    .trim();
  const amount = +typed.replace(/\D/g, "");
  const whole = /^\$?\s*(\d+|\d{1,3}([,\u066c]\d{3})+)$/.test(typed);
  return whole && amount >= least && amount <= most ? amount : null;
}

/**
 * Unicode gives each script its digits in a run from 0 to 9.
 * @param {string} character
 */
function digit(character) {
  const code = character.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/**
 * @param {Offer} offered
 * @param {Wager} wager
 */
function place(offered, wager) {
  const amount = total(wager);
  if (amount === null) return;
  const confirm = amount === wager.all_in ? wager.confirm : "";
  take(offered, String(amount), { label: `${offered.label} ${dollars(amount)}`, confirm });
}

/**
 * @param {Offer} offered
 * @param {Wager} wager
 */
function wagerButton(offered, wager) {
  const amount = total(wager);
  const marks = { primary: standsOut(offered) };
  const props = { ...taking(offered), key: offered.kind, marks, type: "submit", onclick: null };
  if (amount === null) {
    const range = `${dollars(wager.least)} to ${dollars(wager.most)}`;
    return h("button", { ...props, disabled: true }, captioned("Choose from", range));
  }
  const cost = wager.paid > 0 && `costs ${dollars(amount - wager.paid)}`;
  const note = amount === wager.all_in ? "all in" : cost;
  return h("button", props, captioned(`${offered.label} ${dollars(amount)}`, note));
}

/** @param {Wager} wager */
function amounts(wager) {
  const { least, most, first, sizes } = wager;
  const amount = total(wager);
  const oninput = withValue((typed) => update({ amount: typed }));
  const usual = sizes.map(({ amount, label, size }) => ({
    name: `${amount}`,
    label,
    key: KEYS[size],
  }));
  const slider = { type: "range", min: least, max: most, value: amount ?? least, oninput };
  const field = { inputmode: "numeric", maxlength: 20, value: page.amount ?? first, oninput };
  const onfocus = withValue((_, field) => field.select());
  return h(
    "div.amounts",
    h("input.bare", {
      ...slider,
      "aria-label": "Amount",
      "aria-valuetext": dollars(amount ?? least),
    }),
    choice("Amounts", usual, String(amount), (name) => update({ amount: name })),
    h("input.typed", { ...field, onfocus, "aria-label": "Amount in dollars" }),
  );
}
