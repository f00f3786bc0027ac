// Requests and their answers. After a break it takes up the same seat, and loses nothing unannounced.

import { capital } from "./dom.js";
import { connect } from "./socket.js";
import { choose, chosen, page, recall, remember, tables, update } from "./store.js";

/** @typedef {import("./store.js").Answer} Answer */

const TOAST_SHOWN = 6000;
const MOST_TABLES = 100;
const DEALING = ["deal", "ante"];
const MINUTE = 60_000;

/** @type {ReturnType<typeof connect> | undefined} */
let transport;
/** What holds this browser's names on a server. */
const browser = recall("browser") || token();
remember("browser", browser);
let fading = 0;
let enteredOn = today();

/** What the page's address names. */
export function link() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

export function token() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function today() {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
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
 * Ask until there is an answer, one thing at a time. A refusal also ends those that wait behind it.
 * @param {Ask} request
 * @param {string} label what to call it while it is on its way
 * @param {string} means that of the control which asked
 * @returns {Promise<Answer | null>} null if it was not done
 */
export function ask(request, label, means = label) {
  return new Promise((answer) => {
    update({ pending: [...page.pending, { ask: request, label, means, answer }], refusal: "" });
    if (page.pending.length === 1) send(request);
  });
}

/** Whether a tap that may lead to a table is unanswered, so that a second would open two. */
export function opening() {
  return page.pending.some((each) => each.ask.type !== "stats");
}

/**
 * Say something once, with no interest in the answer.
 * @param {Ask} message
 */
export function send(message) {
  const signed = { ...message, browser };
  if (page.online) transport?.send(signed);
}

export function stayConnected() {
  transport = connect(receive, lost);
  // Progress may have been made elsewhere, and a new day has a new deal.
  const refresh = () => (!page.state || page.state.guide) && !document.hidden && enter();
  document.addEventListener("visibilitychange", refresh);
  setInterval(() => enteredOn !== today() && refresh(), MINUTE);
}

function enter() {
  const { table, watch } = link();
  enteredOn = today();
  if (table) {
    const bookmark = JSON.parse(recall(`bookmark ${table}`) || "[]");
    const seat = { table, key: keyTo(table), pace: chosen("pace"), date: enteredOn };
    send({ type: "enter", id: "arrive", ...seat, bookmark });
  } else if (watch) send({ type: "watch", id: "arrive", watch });
  else askForHome();
}

/** The answer is kept, so that the next start page can show it before any other has come. */
export function askForHome() {
  const name = recall("name");
  if (name) send({ type: "home", id: "home", name, date: today(), tables: tables() });
}

/** @param {string} closed why there is no use in trying again */
function lost(closed) {
  if (closed) transport?.close();
  update({ online: false, closed });
  if (closed && page.pending.length) refuse(`${page.pending[0].label}: that was not done`);
}

/** @param {Message} message */
function receive(message) {
  const [first, ...rest] = page.pending;
  if (message.type === "welcome") return greet(message);
  if (message.type === "closed") return lost(message.reason);
  if (message.type === "pong") return;
  const awaited = message.id === first?.ask.id;
  if (message.type === "state") {
    const isFirst = !page.state;
    follow(message);
    // The answer to a tap is drawn once, below. A first state is drawn while its request is still
    // pending, which is how the page knows to show the deal.
    if (isFirst || !awaited) update();
  }
  if (message.type === "done" && message.id === "home") {
    choose("home", JSON.stringify(message.home));
  } else if (awaited && (message.type === "state" || message.type === "done")) {
    update({ pending: rest, suggestion: null });
    first.answer(message);
    if (rest.length) send(rest[0].ask);
  } else if (awaited && message.type === "refused") {
    const namesItself = first.ask.type === "act" && first.ask.kind === "option";
    refuse(namesItself ? message.reason : `${first.label}: ${message.reason}`);
    if (message.suggestion) update({ name: message.suggestion, suggestion: message.suggestion });
  } else if (message.type === "refused" && message.id === "arrive") lost(message.reason);
}

/** @param {Welcome} welcome */
function greet(welcome) {
  if (page.welcome && page.welcome.version !== welcome.version) return location.reload();
  Object.assign(page, { welcome, online: true });
  enter();
  if (page.pending.length) send(page.pending[0].ask);
  update();
}

/** @param {Partial<State>} state It changes at your first move, and as each game ends. */
function stage({ game, guide }) {
  const ended = game && game.number - (game.result ? 0 : 1);
  const moved = game?.events.some((it) => it.seat === game.seat && !DEALING.includes(it.kind));
  return `${ended || moved} ${guide?.panel?.type}`;
}

/** @param {Changed} message */
function follow({ changed, now }) {
  const state = /** @type {State} */ ({ ...page.state, ...changed });
  // A hint brings its own amount.
  if (state.at !== page.state?.at || changed.hint) page.amount = null;
  if (page.state?.game?.over === false) page.watched = state.game?.id ?? "";
  if (changed.game) page.nextDeal = Date.now() + 1000 * ((changed.game.next_deal ?? now) - now);
  // A table that is being opened is shown before the address names it.
  const asked = page.pending[0]?.ask;
  const table = asked?.type === "open" ? asked.table : link().table;
  if (table && changed.you && !state.guide)
    remember("tables", [...new Set([table, ...tables()])].slice(0, MOST_TABLES).join(" "));
  // On the site a start page's own answer has to wait for Python, so the kept one must be recent.
  if (!page.welcome?.friends && stage(state) !== stage(page.state ?? {})) askForHome();
  if (table && changed.bookmark)
    remember(`bookmark ${table}`, state.bookmark.length ? JSON.stringify(state.bookmark) : null);
  page.state = state;
}

/** @param {Partial<typeof page>} toast a `refusal`, or what is `told`, to show for a while */
export function announce(toast) {
  clearTimeout(fading);
  fading = setTimeout(() => update({ refusal: "", told: "" }), TOAST_SHOWN);
  update(toast);
}

/** @param {string} reason */
export function refuse(reason) {
  const { pending } = page;
  announce({ pending: [], refusal: capital(reason) });
  for (const each of pending) each.answer(null);
}
