// The line to the server. It mends itself, and takes up the same seat again.

import { page, recall, remember, update } from "./store.js";

const HEARTBEAT = 10_000;
const LONGEST_RETRY = 3000;
const TURNED_AWAY = 4000;

/** @type {WebSocket | undefined} */
let socket;
let heard = true;
let failures = 0;
let retry = 0;
let fading = 0;

/**
 * @param {string} type
 * @param {Record<string, unknown>} fields
 */
export function send(type, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}

/** The tokens in the page's address. */
export function link() {
  const query = new URLSearchParams(location.search);
  return { table: query.get("table"), watch: query.get("watch") };
}

export function stayConnected() {
  connect();
  // A phone that wakes may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("popstate", () => location.reload());
  setInterval(() => {
    if (!heard && !page.closed && !document.hidden) {
      update({ online: false });
      connect();
    }
    heard = false;
    send("ping");
  }, HEARTBEAT);
}

function connect() {
  clearTimeout(retry);
  const old = socket;
  const address = new URL("ws", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const fresh = new WebSocket(address);
  socket = fresh;
  old?.close();
  fresh.onmessage = (event) => socket === fresh && receive(JSON.parse(event.data));
  fresh.onclose = (event) => socket === fresh && lost(event);
}

/** @param {CloseEvent} event */
function lost(event) {
  update({ online: false, closed: event.code === TURNED_AWAY ? event.reason : "" });
  // A hidden page waits to be looked at, since coming back takes the seat from a stand-in.
  if (page.closed || document.hidden) return;
  retry = setTimeout(connect, Math.min(LONGEST_RETRY, 200 * 2 ** failures++));
}

/** @param {Message} message */
function receive(message) {
  heard = true;
  switch (message.type) {
    case "welcome":
      return greet(message);
    case "seated":
      remember(`key ${message.table}`, message.key);
      remember("table", message.table);
      if (!link().table) history.pushState(null, "", `?table=${message.table}`);
      return update({ suggestion: null, refusal: "" });
    case "state": {
      const moved = message.game?.at !== page.state?.game?.at;
      return update({ state: message, ...(moved && { pickedUp: false, amount: null }) });
    }
    case "refused":
      clearTimeout(fading);
      fading = setTimeout(() => update({ refusal: "" }), 6000);
      return update({ refusal: message.reason, suggestion: message.suggestion, sheet: null });
    case "hint":
      return update({ hint: message });
    case "review":
      return update({ review: message });
    case "stats":
      return update({ stats: message });
  }
}

/** @param {Welcome} welcome */
function greet(welcome) {
  if (page.welcome && page.welcome.version !== welcome.version) return location.reload();
  failures = 0;
  const { table, watch } = link();
  if (table) send("enter", { table, key: recall(`key ${table}`) ?? "" });
  else if (watch) send("watch", { watch });
  // An answer that was on its way over the old socket will never come.
  const waiting = page.sheet === "review" && !page.review;
  update({ welcome, online: true, closed: "", ...(waiting && { sheet: null }) });
}
