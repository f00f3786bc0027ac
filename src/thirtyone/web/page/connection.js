// The line to the server. It mends itself, takes up the same seat, and loses nothing unannounced.

import { capital } from "./dom.js";
import { chosen, page, recall, remember, update } from "./store.js";

const HEARTBEAT = 10_000;
const SILENCE = 6000;
const FIRST_RETRY = 200;
const LONGEST_RETRY = 3000;
const REFUSAL_SHOWN = 6000;
const TURNED_AWAY = 4000;

/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let retry = 0;
let watchdog = 0;
let fading = 0;

/** The tokens in the page's address. */
export function link() {
  const query = new URLSearchParams(location.search);
  return { table: query.get("table"), watch: query.get("watch") };
}

export function token() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What holds this browser's seat. It is stored before it is sent, so no lost answer loses the seat.
 * @param {string} table
 */
export function keyTo(table) {
  const key = recall(`key ${table}`) || token();
  remember(`key ${table}`, key);
  return key;
}

/**
 * Ask until the server answers, one thing at a time. A refusal also ends those that wait behind it.
 * @param {Ask} request
 * @param {string} label what to call it while it is on its way
 * @param {string} means that of the control which asked
 * @returns {Promise<Done | null>} null if it was not done
 */
export function ask(request, label, means = label) {
  return new Promise((answer) => {
    update({ pending: [...page.pending, { ask: request, label, means, answer }], refusal: "" });
    if (page.pending.length === 1) send(request);
  });
}

/**
 * Say something once, with no interest in the answer.
 * @param {Ask | { type: "ping" }} message
 */
export function send(message) {
  if (!page.online || socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  watchdog ||= setTimeout(lost, SILENCE);
}

export function stayConnected() {
  connect();
  setInterval(() => send({ type: "ping" }), HEARTBEAT);
  // A phone that wakes may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    if (socket) send({ type: "ping" });
    else if (!page.closed) connect();
  });
  addEventListener("popstate", () => location.reload());
}

function connect() {
  clearTimeout(retry);
  if (socket) return;
  const address = new URL("ws", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const fresh = new WebSocket(address);
  socket = fresh;
  watchdog = setTimeout(lost, 2 * SILENCE);
  fresh.onmessage = (event) => socket === fresh && receive(JSON.parse(event.data));
  fresh.onclose = ({ code, reason }) =>
    socket === fresh && lost(code === TURNED_AWAY ? reason : "");
}

/** @param {string} closed why there is no use in trying again */
function lost(closed = "") {
  const dead = socket;
  socket = undefined;
  dead?.close();
  callOffWatchdog();
  update({ online: false, closed });
  if (!closed) tryLater();
  else if (page.pending.length) refuse(`${page.pending[0].label}: that was not done`);
}

function tryLater() {
  // Firefox holds back each new WebSocket after a failed one, so first see that the server is up.
  const probe = () =>
    fetch("page/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(SILENCE) }).then(
      (response) => (response.ok ? connect() : tryLater()),
      tryLater,
    );
  clearTimeout(retry);
  if (document.hidden && !page.state) return;
  retry = setTimeout(probe, Math.min(LONGEST_RETRY, FIRST_RETRY * 2 ** failures++));
}

function callOffWatchdog() {
  clearTimeout(watchdog);
  watchdog = 0;
}

/** @param {Message} message */
function receive(message) {
  callOffWatchdog();
  const [first, ...rest] = page.pending;
  if (message.type === "welcome") greet(message);
  else if (message.type === "state") follow(message.changed);
  else if (message.type === "done" && message.id === first?.ask.id) {
    update({ pending: rest, suggestion: null });
    first.answer(message);
    if (rest.length) send(rest[0].ask);
  } else if (message.type === "refused" && message.id === first?.ask.id) {
    const named = message.reason.startsWith(first.label);
    refuse(named ? message.reason : `${first.label}: ${message.reason}`, message.suggestion);
  } else if (message.type === "refused" && message.id === "arrive") lost(message.reason);
}

/** @param {Welcome} welcome */
function greet(welcome) {
  if (page.welcome && page.welcome.version !== welcome.version) return location.reload();
  failures = 0;
  Object.assign(page, { welcome, online: true });
  const { table, watch } = link();
  if (table) send({ type: "enter", id: "arrive", table, key: keyTo(table), pace: chosen("pace") });
  else if (watch) send({ type: "watch", id: "arrive", watch });
  send(page.pending[0]?.ask ?? { type: "ping" });
  update();
}

/** @param {Partial<State>} changed */
function follow(changed) {
  const state = /** @type {State} */ ({ ...page.state, ...changed });
  if (state.at !== page.state?.at) page.amount = null;
  if (!state.hint) page.hintClosed = false;
  if (changed.game) page.nextDeal = Date.now() + 1000 * (changed.game.countdown ?? 0);
  const { table } = link();
  if (table && changed.you && state.links) remember("table", table);
  update({ state });
}

/**
 * @param {string} reason
 * @param {string | null} suggestion
 */
function refuse(reason, suggestion = null) {
  const { pending } = page;
  clearTimeout(fading);
  fading = setTimeout(() => update({ refusal: "" }), REFUSAL_SHOWN);
  update({ pending: [], refusal: capital(reason), suggestion });
  for (const each of pending) each.answer(null);
}
