// The two rows under your hand: what is awaited or the size of a bet, and then the buttons.

import { button, form, h, withValue } from "./dom.js";
import { MOVES, offer, offerButton, offers, REVIEWS, take, taking } from "./offers.js";
import { choice } from "./parts.js";
import { page, update } from "./store.js";

const USUAL = ["call", "bet", "stock", "take"];

/**
 * @param {State} state
 * @param {Game} game
 * @param {Offer[]} rest the offers that have no other place
 */
export function controls(state, game, rest) {
  const [wagering] = offers("bet", "raise");
  const wager = wagering?.wager;
  const moves = offers(...MOVES).map((each) => {
    if (each.wager) return wagerButton(each, each.wager);
    return offerButton({ ...each, main: USUAL.includes(each.kind) });
  });
  const ended = game.phase === "over";
  const holdUp = game.to_move !== null && offer("stand_in", game.seats[game.to_move].name);
  const lesser = [
    ...(ended ? offers(...REVIEWS) : []),
    ...(game.over ? offers(offer("end") ? "end" : "sit_out", "play_in") : []),
    ...rest.filter((each) => !each.main),
  ].map((each) => offerButton(each));
  const main = [...(holdUp ? [holdUp] : []), ...rest.filter((each) => each.main)];
  const claims = offers("hand_over").some((each) => each.value === state.you);
  const buttons = [
    ...moves,
    ...(claims ? [button("button", "Take over a seat", () => update({ sheet: "menu" }))] : []),
    ...main.map((each) => offerButton(each)),
  ];
  const apart = lesser.length > 1;
  return form(
    "form.controls",
    () => wager && place(wagering, wager),
    // Where the keyboard waits, one Tab from the next move.
    h("span.unseen", { tabindex: -1, "data-focus": true }, "Your moves"),
    wager && wager.most > wager.least ? amounts(wager) : waiting(game, main.length > 0),
    apart && h("div.row.lesser", {}, lesser),
    h("div.row.moves", {}, !apart && lesser, buttons),
  );
}

/**
 * @param {Game} game
 * @param {boolean} wayOn
 */
function waiting(game, wayOn) {
  if (game.countdown !== null) {
    const seconds = Math.max(0, Math.ceil((page.nextDeal - Date.now()) / 1000));
    return h("p.countdown", {}, `The next game starts in ${seconds} s`);
  }
  if (game.phase !== "over") {
    return h(
      "div.awaited",
      {},
      h("p.latest", {}, game.news.at(-1)),
      h("p.prompt", {}, game.prompt),
    );
  }
  if (!game.over || wayOn || offer("end")) return null;
  if (page.state?.guide) return h("a.link", { href: "." }, "Go to the start page");
  return h("p.countdown", {}, "The host can start a rematch.");
}

/**
 * The total chosen, or null while what is typed is not one.
 * @param {Wager} wager
 */
function total({ least, most }) {
  const digits = (page.amount ?? String(least)).replace(/[$,\s]/g, "");
  return /^\d+$/.test(digits) && +digits >= least && +digits <= most ? +digits : null;
}

/** @param {number} amount */
function dollars(amount) {
  return `$${amount.toLocaleString("en")}`;
}

/**
 * @param {Offer} offered
 * @param {Wager} wager
 */
function place(offered, wager) {
  const amount = total(wager);
  if (amount === null) return;
  const confirm = amount === wager.all_in ? "That takes all your money. Go all in?" : "";
  take(offered, String(amount), { label: `${offered.label} ${dollars(amount)}`, confirm });
}

/**
 * @param {Offer} offered
 * @param {Wager} wager
 */
function wagerButton(offered, wager) {
  const amount = total(wager);
  const marks = { primary: USUAL.includes(offered.kind) };
  const props = { ...taking(offered), key: offered.kind, marks, type: "submit", onclick: null };
  if (amount === null) {
    const range = `${dollars(wager.least)} to ${dollars(wager.most)}`;
    return h("button", { ...props, disabled: true }, "Choose from ", h("small", {}, range));
  }
  const cost = wager.paid > 0 && `costs ${dollars(amount - wager.paid)}`;
  const note = amount === wager.all_in ? "all in" : cost;
  return h(
    "button",
    props,
    `${offered.label} ${dollars(amount)}`,
    note && [" ", h("small", {}, note)],
  );
}

/** @param {Wager} wager */
function amounts(wager) {
  const { least, most, presets } = wager;
  const amount = total(wager);
  const oninput = withValue((typed) => update({ amount: typed }));
  const labels = Object.keys(presets);
  const current = labels.find((label) => presets[label] === amount);
  const slider = { type: "range", min: least, max: most, value: amount ?? least, oninput };
  const field = { inputmode: "numeric", maxlength: 20, value: page.amount ?? least, oninput };
  const onfocus = (/** @type {Event} */ event) =>
    /** @type {HTMLInputElement} */ (event.target).select();
  return h(
    "div.amounts",
    {},
    h("input", { ...slider, "aria-label": "Amount", "aria-valuetext": dollars(amount ?? least) }),
    choice("Amounts", labels, current, (label) => update({ amount: String(presets[label]) })),
    h("input.typed", { ...field, onfocus, "aria-label": "Amount in dollars" }),
  );
}
