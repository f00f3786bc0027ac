// Keeping the player with the game: the call to their turn, a lit screen, and words for the ear.

import { cardName } from "./cards.js";
import { h } from "./dom.js";
import { yourTurn } from "./offers.js";
import { sound } from "./sound.js";
import { page } from "./store.js";

/** The sounds of the move before come first. */
const TURN_DELAY = 250;
const EVENTS_SPOKEN = 12;

let wasYourTurn = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

export function attend() {
  const yours = yourTurn();
  document.title = yours ? "Your turn · Thirty-One" : "Thirty-One";
  if (yours && !wasYourTurn) sound("turn", TURN_DELAY);
  wasYourTurn = yours;

  const game = page.state?.game;
  if (game && !game.over && !document.hidden) {
    // There is no such lock over plain HTTP, and a phone that is saving power refuses it.
    awake ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    awake?.then((lock) => lock?.release());
    awake = null;
  }
}

/** For the live region, which speaks each line once, when it is added. */
export function spoken() {
  if (!page.state) return null;
  const { game, guide, review, hint, notices, unsaved, at } = page.state;
  const lines = review
    ? [review.decision?.text, ...notices]
    : [...(game ? gameLines(game) : []), ...notices, unsaved, ...(guide?.says ?? []), hint?.text];
  const events = review ? [] : (game?.events.slice(-EVENTS_SPOKEN) ?? []);
  return [
    events.map(({ number, text }) => text && h("p", { key: `${game?.id} ${number}` }, text)),
    lines.map((line) => line && h("p", { key: `${game?.id} ${line}` }, line)),
    yourTurn() && h("p", { key: `${at} ${game?.prompt}` }, game?.prompt),
  ];
}

/** @param {GameState} game */
function gameLines({ seat, seats, result, standing }) {
  const own = seats[seat ?? -1];
  const held = own?.cards.flatMap((card) => (card ? cardName(card) : [])).join(", ");
  const told = result ? [result.why, result.headline, ...result.more] : [];
  return [held && `You hold ${held}. Score ${own.score}.`, ...told, standing];
}
