// All that the page knows, and the little that the phone remembers between visits.

/** @typedef {"menu" | "help" | "keys" | "stats"} Sheet */
/** @typedef {Partial<Omit<Done, "type">>} Answer */
/** @typedef {{ ask: Ask, label: string, means: string, answer: (done: Answer | null) => void }} Pending */
/** @typedef {{ text: string, yes?: [string, () => void], no?: [string, () => void], offer?: Offer }} Question */

/** @type {Map<string, string | null>} For browsers that forbid storage. */
const kept = new Map();

export const page = {
  /** @type {Welcome | null} */ welcome: null,
  /** @type {State | null} */ state: null,
  online: false,
  /** Why the server turned this page away, if it did. */
  closed: "",
  /** @type {Pending[]} What has been asked of the server and not answered, the oldest first. */
  pending: [],
  refusal: "",
  /** A word on what a key has done. */
  told: "",
  /** @type {string | null} A name that is free. */ suggestion: null,
  /** @type {Sheet | null} */ sheet: null,
  /** @type {Question | null} */ question: null,
  /** @type {string | null} As typed, once it has been. */ name: null,
  /** @type {Answer | null} The answer with the link that shares a name. */ nameLink: null,
  /** @type {StatsSheet | null} Those asked for on the start page. */ stats: null,
  /** @type {string | null} The bet being chosen, as typed. */ amount: null,
  /** The last game that came while its match was being watched. */
  watched: "",
  /** When the next game is dealt, by `Date.now`. */
  nextDeal: 0,
  /** The text last put on the clipboard. */
  copied: "",
  /** What to say while the transport is still starting. */
  loading: "",
  /** @type {import("./dom.js").Child} What the transport adds to the start page's menu. */
  extras: null,
};

// The first release stored a blank name as it was, and played it as Alice.
if (recall("name") === "") remember("name", "Alice");
// Earlier releases remembered only the last table, and the last against the computer.
if (!recall("tables")) remember("tables", [recall("table"), recall("computer's table")].join(" "));

export const changes = new EventTarget();

/** @param {Partial<typeof page>} changed */
export function update(changed = {}) {
  Object.assign(page, changed);
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} key */
export function recall(key) {
  try {
    return kept.has(key) ? (kept.get(key) ?? null) : localStorage.getItem(`thirty-one ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`thirty-one ${key}`);
    else localStorage.setItem(`thirty-one ${key}`, value);
  } catch {
    kept.set(key, value);
  }
}

/** The tables at which this browser has sat, practice aside, the latest first. */
export function tables() {
  return recall("tables")?.match(/\S+/g) ?? [];
}

/**
 * The last choice, if the server still has it.
 * @param {"level" | "preset" | "pace"} name
 */
export function chosen(name) {
  const { levels, presets, paces, defaults } = /** @type {Welcome} */ (page.welcome);
  const choices = { level: levels, preset: presets.map((each) => each.name), pace: paces };
  return choices[name].find((each) => each === recall(name)) ?? defaults[name];
}

/** @param {string} name */
export function switchedOn(name) {
  return recall(name) === "true";
}

/**
 * @param {string} name
 * @param {string | boolean} value
 */
export function choose(name, value) {
  remember(name, String(value));
  update();
}
