// All that the page knows, and the little that the phone remembers between visits.

/** @typedef {"help" | "stats" | "review" | "seats"} Sheet */

/** @type {Map<string, string>} For browsers that forbid storage. */
const kept = new Map();

export const page = {
  /** @type {Welcome | null} */ welcome: null,
  /** @type {State | null} */ state: null,
  /** @type {Hint | null} */ hint: null,
  /** @type {Review | null} */ review: null,
  /** @type {Stats | null} */ stats: null,
  /** @type {Sheet | null} */ sheet: null,
  online: false,
  /** Why the server turned this page away, if it did. */
  closed: "",
  refusal: "",
  name: recall("name") ?? "",
  /** @type {string | null} */ suggestion: null,
  /** @type {string | null} */ level: null,
  /** @type {string | null} The bet being chosen, as typed. */ amount: null,
  pickedUp: false,
  /** Set for a moment after a move, so that a double tap cannot land on the next one. */
  settling: false,
};

export const changes = new EventTarget();

/** @param {Partial<typeof page>} changed */
export function update(changed) {
  Object.assign(page, changed);
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`thirty-one ${key}`) ?? kept.get(key) ?? null;
  } catch {
    return kept.get(key) ?? null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`thirty-one ${key}`, value);
  } catch {
    kept.set(key, value);
  }
}
