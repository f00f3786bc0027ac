// The transport to the worker. The builder puts it in the place of the page's own socket.js.

import { WELCOME } from "./build.js";
import { menuItems, save } from "./menu.js";
import { checkOffline } from "./offline.js";
import { showProgress } from "./progress.js";
import { recall, remember, update } from "./store.js";

const ENDS = {
  overtaken: "Thirty-One is now open in another tab.",
  "too old": "This browser's WebAssembly is too old for Thirty-One. A newer browser will do.",
  failed: "Thirty-One could not be loaded, or has stopped. Your saved games are safe.",
};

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
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => lost(ENDS.failed);
  const order = (/** @type {ToWorker} */ order) => worker.postMessage(order);
  let seated = false;

  /** @param {FromWorker} news */
  function hear(news) {
    if (news.type === "message") pass(JSON.parse(news.text));
    else if (news.type === "progress") showProgress(news);
    else if (news.type === "started") update({ loading: "" });
    else if (news.type === "downloaded")
      checkOffline().then((why) => update({ extras: menuItems(order, !why) }));
    else if (news.type === "file") save(news.file);
    else if (news.type === "refused") update({ question: { text: news.reason } });
    else if (news.type === "restored") {
      // Progress belongs to a name, which a new browser does not know.
      if (news.name) {
        remember("name", news.name);
        remember("guest", news.guest ? news.name : null);
      }
      remember("restored", "true");
      location.reload();
    } else lost(ENDS[news.type]);
  }

  /** @param {Message} message */
  function pass(message) {
    receive(message);
    if (seated || message.type !== "state") return;
    seated = true;
    order({ type: "start coach" });
    navigator.storage?.persist?.().catch(console.warn);
  }

  const notices = recall("restored") ? ["Your games have been restored."] : [];
  remember("restored", null);
  update({ loading: "Loading the game…", extras: menuItems(order, false) });
  queueMicrotask(() => receive({ ...WELCOME, notices }));
  return {
    send: (/** @type {Ask} */ ask) => order({ type: "message", text: JSON.stringify(ask) }),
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
