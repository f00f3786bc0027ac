// The terminal app's keys. A key presses whichever control on the screen names it in
// `aria-keyshortcuts`, so it can do nothing that a finger could not.

import { announce } from "./connection.js";
import { choose, chosen, page, switchedOn, update } from "./store.js";

/** What keys do, with each key under the name of its offer, size of bet or sheet. */
export const KEY_LIST = {
  "Set an amount": { digits: "0–9 ← → ↑ ↓" },
  "The least, half the pot, the pot, the most": {
    least: "l",
    "half pot": "a",
    pot: "p",
    most: "m",
  },
  "Bet, or raise to, that amount": { bet: "b", raise: "r" },
  "Call, fold, knock, stand": { call: "c", fold: "f", knock: "k", stand: "n" },
  "Draw from the stock, take the discard": { stock: "s", take: "t" },
  "Throw that card": { cards: "1–4" },
  "Go on, as to the next game": { main: "Enter" },
  "Close; put back the discard": { close_hint: "Escape", close_review: "Escape", undo: "Escape" },
  "Skip to your move; change the computer's pace": { skip: "Space", pace: "x" },
  "A hint, and why": { hint: "h", why: "w" },
  "Review the game or the match; play again": { review: "r", review_match: "m", rematch: "a" },
  "Step through a review": { previous: "ArrowLeft", next: "ArrowRight" },
  "The next mistake; try again from there": { next_mistake: "m", try_again: "t" },
  "See your cards on a shared device": { look: "v" },
  "Statistics; the menu, with the log; the start page": { stats: "i", menu: "o g", home: "e" },
};

/** @type {Record<string, string>} */
export const KEYS = Object.assign({}, ...Object.values(KEY_LIST));

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -5, ArrowUp: 5 };

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLInputElement | null} */ (document.querySelector(selector));

/** @param {KeyboardEvent} event */
export function press(event) {
  const { altKey, ctrlKey, metaKey, repeat } = event;
  if (altKey || ctrlKey || metaKey || page.sheet || page.question || !event.key) return;
  // Under Caps Lock a letter arrives as a capital.
  const key = event.key.length > 1 ? event.key : event.key.toLowerCase().replace(" ", "Space");
  if (isTaken(key, /** @type {Element} */ (event.target))) return;
  if (key.length === 1 && key !== "?" && switchedOn("no keys")) return;
  // A digit goes on to the field, as if it had been typed there.
  if (/^\d$/.test(key)) find(".typed")?.focus();
  const action = actionOf(key);
  if (!action) return;
  event.preventDefault();
  if (!repeat || key in STEPS) action();
}

/**
 * Whether what has the focus has its own use for the key.
 * @param {string} key
 * @param {Element} focused
 */
function isTaken(key, focused) {
  if (focused.matches(".amounts input")) return !/^([a-z?]|Escape)$/.test(key);
  if (focused.matches("input, textarea, select")) return true;
  return focused.matches("button, a, summary") && (key === "Enter" || key === "Space");
}

/** @param {string} key */
function actionOf(key) {
  const [slider, paces] = [find(".amounts [type=range]"), page.welcome?.paces ?? []];
  if (key === "?") return () => update({ sheet: "keys" });
  if (key === KEYS.home && page.state) return () => location.assign(".");
  if (key === KEYS.pace && page.state)
    return () => {
      const pace = paces[(paces.indexOf(chosen("pace")) + 1) % paces.length];
      choose("pace", pace);
      announce({ told: `The computer's pace is now ${pace}.` });
    };
  if (slider && key in STEPS)
    return () => {
      slider.stepUp(STEPS[key]);
      update({ amount: slider.value });
    };
  // Enter may be left over from the last move, and must not sweep its result away unread.
  const settled = key === "Enter" ? ":not([data-unsettled])" : "";
  const control = find(`[aria-keyshortcuts~="${CSS.escape(key)}"]:enabled${settled}`);
  return control && (() => control.click());
}
