// Draws whichever screen fits what the page knows, whenever that changes.

import { attend, spoken } from "./attention.js";
import { keepHistoryInStep, wentBack } from "./back.js";
import { link, stayConnected } from "./connection.js";
import { capital, h, patch } from "./dom.js";
import { home, sitDown, titled } from "./home.js";
import { press } from "./keys.js";
import { lobby } from "./lobby.js";
import { notePlaces, showChange } from "./motion.js";
import { adoptName } from "./name.js";
import { keepTableInStep, meaning, offer, yourTurn } from "./offers.js";
import { toStart } from "./parts.js";
import { guidePage } from "./practice.js";
import { reviewScreen } from "./review.js";
import { question, sheet, switches } from "./sheets.js";
import { allowSound } from "./sound.js";
import { changes, page, update } from "./store.js";
import { fitTable, table } from "./table.js";
import { guardTaps, survey } from "./taps.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const voice = /** @type {HTMLElement} */ (document.getElementById("spoken"));
const [sheetBox, questionBox] = document.querySelectorAll("dialog");

/** @type {State | null} */
let drawn = null;
let ticking = 0;

function screen() {
  const { welcome, state, closed } = page;
  const again = h("a.link", { href: location.href }, "Try again");
  if (closed) return titled(h("p", { role: "alert" }, capital(closed)), again, toStart());
  if (welcome && !state && !link().table && !link().watch) return home(welcome);
  if (!welcome || !state) return titled(h("p", page.loading || "Connecting…"));
  const sit = offer("sit");
  if (sit) return sitDown(state, sit);
  if (state.review) return reviewScreen(state, state.review);
  const { game, guide } = state;
  // Whoever has just played the last game of a daily deal sees its cards before the score.
  if (game && (guide?.panel?.type !== "daily" || game.id === page.watched))
    return table(state, game);
  return guide ? guidePage(guide) : lobby(state, welcome);
}

function toast() {
  const label = page.pending.at(-1)?.label;
  if (page.refusal) return h("p.toast", { key: page.refusal, role: "alert" }, page.refusal);
  if (page.told) return h("p.toast", { key: page.told, role: "status" }, page.told);
  if (page.online || page.closed || !page.welcome) {
    return label && h("p.toast.sending", page.loading || `Sending “${label}”…`);
  }
  const then = label ? `“${label}” is waiting to be sent.` : "Trying again…";
  return h("p.toast", { role: "alert" }, `Connection lost. ${then}`);
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {import("./dom.js").Child} content
 */
function show(dialog, content) {
  patch(dialog, content);
  if (content && !dialog.open) dialog.showModal();
  if (!content && dialog.open) dialog.close();
}

/** Close what the table has overtaken. */
function dropStale() {
  const { state } = page;
  const asked = page.question?.offer;
  if (asked && !state?.offers.some((each) => meaning(each) === meaning(asked)))
    page.question = null;
  const scene = (/** @type {State | null} */ it) => [it?.game?.over, !it?.review, it?.you].join();
  if (page.sheet === "menu" && scene(state) !== scene(drawn)) page.sheet = null;
}

function render() {
  dropStale();
  const [game, before] = [page.state?.game, drawn];
  const moved = game && game !== before?.game && !page.state?.review;
  if (moved) notePlaces();
  const focused = document.activeElement;
  drawn = page.state;

  document.body.className = switches().join(" ");
  patch(root, [screen(), !page.sheet && toast()]);
  patch(voice, spoken());
  show(sheetBox, page.sheet && [sheet(), toast()]);
  show(questionBox, question());
  fitTable([page.state, page.closed, innerWidth, innerHeight, document.body.className]);
  survey(page.refusal);
  // A page that has just been loaded shows the table as it lies, unless it has yet to be played.
  if (moved && (before || page.pending.length)) showChange(game, before?.game);
  attend();
  keepTableInStep();
  keepHistoryInStep();

  // A pressed button often goes away. Keep the keyboard near the next move.
  const turnCame = yourTurn() && page.state?.at !== before?.at && !page.sheet && !page.question;
  if (turnCame || (focused && (!focused.isConnected || focused.matches(":disabled")))) {
    const near = root.querySelector(root.querySelector(".slot:enabled") ? ".hand" : "[data-focus]");
    /** @type {HTMLElement | null} */ (near)?.focus({ preventScroll: true });
  }
  clearTimeout(ticking);
  const left = page.nextDeal - Date.now();
  if (left > 0) ticking = setTimeout(render, left % 1000);
}

changes.addEventListener("change", render);
document.addEventListener("visibilitychange", render);
addEventListener("popstate", wentBack);
addEventListener("resize", render);
addEventListener("toggle", render, true);
addEventListener("keydown", press);
sheetBox.addEventListener("close", () => sheetBox.open || update({ sheet: null }));
questionBox.addEventListener("close", () => questionBox.open || update({ question: null }));
for (const dialog of [sheetBox, questionBox]) {
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}
guardTaps();
allowSound();
render();
stayConnected();
adoptName();
