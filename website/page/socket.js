// The transport to the worker. The builder puts it in the place of the page's own socket.js.

import { installedFromSafari, offerCopies, offerToPersist, restored, save } from "./backups.js";
import { WELCOME } from "./build.js";
import { siteMenu } from "./menu.js";
import { showProgress } from "./progress.js";
import { page, recall, remember, update } from "./store.js";

const ENDS = {
  overtaken: "Thirty-One is now open in another tab.",
  "too old": "This browser's WebAssembly is too old for Thirty-One. A newer browser will do.",
  failed: "Thirty-One could not be loaded, or has stopped. Your saved games are safe.",
};
const NOTHING_KEPT = `Nothing will be kept when you leave, as this browser refuses to store
  anything. Allowing cookies for this site usually mends that.`;
const NEW_APP = `Played in Safari before? This app starts with no games. In Safari's Thirty-One,
  choose Menu, then “Download my games”. Here, choose Menu, then “Restore”.`;

/**
 * @param {(message: Message) => void} receive
 * @param {(reason: string) => void} lost
 */
export function connect(receive, lost) {
  const lacking = lacks();
  if (lacking) {
    queueMicrotask(() => lost(`Thirty-One needs ${lacking}, which this browser lacks.`));
    return { send() {}, close() {} };
  }
  const worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
  /** @type {Order} */
  const order = (order) => worker.postMessage(order);
  const menu = siteMenu(order);
  let [seated, started] = [false, false];
  /** @type {Ask | undefined} */
  let home;

  /** @param {Ask} ask */
  function send(ask) {
    if (ask.type === "home" && !started) home = ask;
    else order({ type: "message", text: JSON.stringify(ask) });
  }

  function start() {
    started = true;
    // Someone who has already tapped should not wait while the start page is brought up to date.
    if (home && !page.pending.length) send(home);
    update({ loading: "" });
  }

  /** @param {FromWorker} news */
  function hear(news) {
    if (news.type === "message") pass(JSON.parse(news.text));
    else if (news.type === "progress") showProgress(news);
    else if (news.type === "opened") opened(news);
    else if (news.type === "started") start();
    else if (news.type === "downloaded") menu.keepChecking();
    else if (news.type === "file") save(news.file);
    else if (news.type === "refused") update({ question: { text: news.reason } });
    else if (news.type === "restored") restored(news);
    else if (news.type === "failed") findFault(news.file).then((why) => lost(why || ENDS.failed));
    else lost(ENDS[news.type]);
  }

  /** @param {Message} message */
  function pass(message) {
    receive(message);
    if (page.state?.game?.phase === "over") remember("game finished", "true");
    if (seated || message.type !== "state") return;
    seated = true;
    order({ type: "start coach" });
  }

  /** @param {Opened} storage */
  function opened({ refused, empty, copies }) {
    const notice = refused ? NOTHING_KEPT : empty && installedFromSafari && NEW_APP;
    if (notice) update({ welcome: { ...WELCOME, notices: [notice] } });
    menu.show({ otherPaths: copies.length > 0 });
    if (!refused && !location.search && !offerCopies(order, copies)) offerToPersist();
  }

  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => hear({ type: "failed" });
  order({ type: "visibility", hidden: document.hidden });
  document.addEventListener("visibilitychange", () => {
    order({ type: "visibility", hidden: document.hidden });
    if (!document.hidden && page.closed === ENDS.overtaken) location.reload();
  });
  // While the browser keeps this page for its Back button, later pages change the store.
  addEventListener("pagehide", () => worker.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  const notices = recall("restored") ? ["Your games have been restored."] : [];
  remember("restored", null);
  update({ loading: "Loading the game…" });
  queueMicrotask(() => receive({ ...WELCOME, notices }));
  return {
    send,
    close() {
      worker.terminate();
      showProgress(null);
      update({ sheet: null, question: null });
    },
  };
}

function lacks() {
  if (!globalThis.WebAssembly) return "WebAssembly";
  if (!globalThis.Worker) return "web workers";
  return globalThis.DecompressionStream ? "" : "compression streams";
}
