// Your hand and your moves. Only what the server lists is offered.

import { cardName, face } from "./cards.js";
import { send } from "./connection.js";
import { button, capital, form, h, withValue } from "./dom.js";
import { openReview, openSheet, seatHelp } from "./sheets.js";
import { page, update } from "./store.js";

const DOUBLE_TAP = 350;

/**
 * Run `act`, unless this is the second half of a double tap.
 * @param {() => void} act
 */
function once(act) {
  if (page.settling || !page.online) return;
  act();
  update({ settling: true });
  setTimeout(() => update({ settling: false }), DOUBLE_TAP);
}

/**
 * @param {Game} game
 * @param {string[]} moves
 */
function play(game, ...moves) {
  once(() => send("move", { at: game.at, moves }));
}

/** @param {boolean} pickedUp */
export function pickUp(pickedUp) {
  once(() => update({ pickedUp }));
}

/** @type {typeof button} */
function moveButton(tag, label, onclick, props) {
  return button(tag, label, onclick, { ...props, "aria-disabled": page.settling || !page.online });
}

/**
 * What a tap on each pile does. The server hears of a pick-up only with the card that is thrown.
 * @param {Game} game
 */
export function drawing(game) {
  const pickedUp = page.pickedUp && game.pickup !== null;
  const stock = !pickedUp && game.moves.some((move) => move.action === "stock");
  return {
    pickedUp,
    stock: stock ? () => play(game, "stock") : undefined,
    take: !pickedUp && game.pickup ? () => pickUp(true) : undefined,
  };
}

/** @param {Game} game */
export function hand(game) {
  const { pickedUp } = drawing(game);
  const held = pickedUp ? game.pickup : game.hand;
  if (!held) return null;
  const cards = held.cards.map(({ card, counts, leaves, wins }) => {
    const props = { key: card, marks: { counts, wins } };
    const discard = () => play(game, ...(pickedUp ? ["take"] : []), `discard ${card}`);
    if (leaves === null)
      return button("button.slot", face(card), discard, { ...props, disabled: true, role: "none" });
    const caption = h("small", {}, wins ? `Makes ${leaves}!` : `Leaves ${leaves}`);
    const label = `Discard the ${cardName(card)}, leaving ${leaves}`;
    return moveButton("button.slot", [face(card), caption], discard, {
      ...props,
      "aria-label": label,
    });
  });
  return [
    h("p.points", {}, h("small", {}, "Score"), " ", h("b", {}, held.score)),
    h(
      "div.hand",
      { key: game.number, tabindex: -1, role: "group", "aria-label": "Your hand" },
      cards,
    ),
  ];
}

/**
 * One sentence on whose move it is.
 * @param {State} state
 * @param {Game} game
 */
export function prompt(state, game) {
  if (game.to_move === null) return "";
  if (!game.moves.length) return `Waiting for ${state.members[game.to_move].name}…`;
  if (drawing(game).pickedUp || game.moves[0].action === "discard")
    return "Choose a card to discard";
  if (game.wager?.action === "bet") return "Your turn: open the betting";
  return game.knock ? "Your last turn" : "Your turn";
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function controls(state, game) {
  const mine = game.seat === null ? null : state.members[game.seat];
  const hint = page.hint?.at === game.at && page.hint;
  const mover = game.to_move === null ? null : state.members[game.to_move];
  const hintable = game.may_hint && game.moves.length > 0 && !hint && !page.pickedUp;
  return h(
    "div.controls",
    { tabindex: -1, role: "group", "aria-label": "Your moves" },
    hint &&
      h(
        "p.hint",
        { role: "status" },
        hint.text,
        button("button.link", "Close", () => update({ hint: null })),
      ),
    game.result
      ? afterGame(state, game, game.result)
      : h(
          "div.prompt",
          {},
          h("p", {}, prompt(state, game)),
          hintable && button("button.link", "Hint", () => send("hint")),
        ),
    moves(game),
    mine?.stand_in && button("button.primary", "I'm back: take my seat", () => send("back")),
    mover && mover !== mine && h("div.row", {}, seatHelp(state, game, mover)),
    state.you && !mine && h("p.quiet", {}, "You are watching, and will play in the next match."),
  );
}

/** @param {Game} game */
function moves(game) {
  const draw = drawing(game);
  if (draw.pickedUp)
    return h(
      "div.row",
      {},
      moveButton("button", "Put it back", () => pickUp(false)),
    );
  const buttons = game.moves.map(({ action, cost }) => {
    const key = { key: action };
    const make = () => play(game, action);
    switch (action) {
      case "discard":
        return null;
      case "bet":
      case "raise":
        return game.wager && wagerButton(game.wager);
      case "call":
        return moveButton("button.primary", `Call $${cost}`, make, key);
      case "stock":
        return moveButton("button.primary", "Draw", make, key);
      case "take":
        return moveButton("button.primary", "Take discard", () => pickUp(true), key);
      default:
        return moveButton("button", capital(action), make, key);
    }
  });
  const { wager } = game;
  return form(
    "form.moves",
    () => wager && play(game, `${wager.action} ${Number(page.amount ?? wager.least)}`),
    wager && wager.most > wager.least && slider(wager),
    h("div.row", {}, buttons),
  );
}

/** @param {Wager} wager */
function wagerButton(wager) {
  const amount = Number(page.amount ?? wager.least);
  const opening = wager.action === "bet";
  const note = amount === wager.all_in ? "all in" : !opening && `costs $${amount - wager.paid}`;
  return h(
    opening ? "button.primary" : "button",
    { key: wager.action, "aria-disabled": page.settling || !page.online },
    `${opening ? "Bet" : "Raise to"} $${amount}`,
    note && [" ", h("small", {}, note)],
  );
}

/** @param {Wager} wager */
function slider(wager) {
  const value = page.amount ?? String(wager.least);
  const oninput = withValue((amount) => update({ amount }));
  const range = { min: wager.least, max: wager.most, value, oninput };
  const presets = wager.presets.map(([label, amount]) =>
    button("button", capital(label), () => update({ amount: String(amount) }), {
      "aria-pressed": String(String(amount) === value),
    }),
  );
  return [
    h("div.choice", { role: "group", "aria-label": "Amounts" }, presets),
    h(
      "div.slider",
      {},
      h("input", {
        type: "range",
        "aria-label": "Amount",
        "aria-valuetext": `$${value}`,
        ...range,
      }),
      h("input", { type: "number", required: true, "aria-label": "Amount in dollars", ...range }),
    ),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 */
function afterGame(state, game, result) {
  const review = game.may_review && button("button", "Review game", () => openReview(false));
  if (result.final) {
    return [
      h(
        "div.row",
        {},
        review,
        game.may_review_match && button("button", "Review match", () => openReview(true)),
        button("button", "Stats", () => openSheet("stats")),
      ),
      state.in_charge
        ? moveButton("button.primary", "Rematch", () => once(() => send("rematch")))
        : h("p.quiet", {}, "The host can start a rematch."),
    ];
  }
  const waiting = game.seat === null || state.members[game.seat].ready;
  const ready = () => once(() => send("ready", { at: game.at }));
  return [
    h("div.timer", { key: game.at, "--seconds": `${result.seconds}s` }),
    h(
      "div.row",
      {},
      review,
      waiting
        ? h("p.quiet", {}, "The next game starts soon…")
        : moveButton("button.primary", "Next game", ready),
    ),
  ];
}
