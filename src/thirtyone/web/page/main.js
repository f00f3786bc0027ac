// Draws whichever screen fits what the page knows, and says the news aloud for screen readers.

import { cardName } from "./cards.js";
import { link, stayConnected } from "./connection.js";
import { pickUp, prompt } from "./controls.js";
import { capital, h, patch } from "./dom.js";
import { home, sitDown, titled } from "./home.js";
import { lobby } from "./lobby.js";
import { sheet } from "./sheets.js";
import { changes, page, update } from "./store.js";
import { table } from "./table.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const spoken = /** @type {HTMLElement} */ (document.getElementById("spoken"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));

function screen() {
  const { welcome, state, closed } = page;
  if (closed) {
    return titled(
      h("p", { role: "alert" }, closed),
      h("a", { href: location.href }, "Try again"),
      h("a", { href: "." }, "Go to the start page"),
    );
  }
  if (welcome && !link().table && !link().watch) return home(welcome);
  if (!welcome || !state) return titled(h("p.quiet", {}, "Connecting…"));
  if (state.links && !state.you) return sitDown(state);
  return state.game ? table(state, state.game) : lobby(state, welcome);
}

function banners() {
  const offline = page.welcome && !page.online && !page.closed;
  return [
    (page.state ?? page.welcome)?.notices.map((notice) => h("p.notice", {}, notice)),
    offline && h("p.toast", { key: "offline", role: "alert" }, "Connection lost. Trying again…"),
    page.refusal && h("p.toast", { role: "alert" }, capital(page.refusal)),
  ];
}

/**
 * The live region speaks each line once, when it is added.
 * @param {State} state
 * @param {Game} game
 */
function news(state, game) {
  const held = game.hand?.cards.map(({ card }) => cardName(card)).join(", ");
  const lines = [
    ...game.log.slice(-4),
    ["hand", held && `You hold ${held}. Score ${game.hand?.score}.`],
    ...(game.result?.lines ?? []).map((line) => ["result", line]),
    ["final", game.result?.final],
    [game.at, game.moves.length > 0 && prompt(state, game)],
  ];
  return lines.map(([id, line]) => line && h("p", { key: `${game.number} ${id} ${line}` }, line));
}

function render() {
  const game = page.state?.game;
  const focused = document.activeElement;
  patch(root, [banners(), screen()]);
  patch(spoken, page.state && game ? news(page.state, game) : []);
  patch(dialog, sheet());
  if (page.sheet && !dialog.open) dialog.showModal();
  if (!page.sheet && dialog.open) dialog.close();
  document.title = game?.moves.length ? "Your turn · Thirty-One" : "Thirty-One";
  // A pressed button often goes away. Keep the keyboard near the next move.
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    const next = root.querySelector(".slot:enabled") ? ".hand" : ".controls";
    /** @type {HTMLElement | null} */ (root.querySelector(next))?.focus({ preventScroll: true });
  }
}

changes.addEventListener("change", render);
dialog.addEventListener("close", () => dialog.open || update({ sheet: null }));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && page.pickedUp && !page.sheet) pickUp(false);
});
render();
stayConnected();
