// A control ignores a finger that came down before it had settled. It is unsettled by appearing,
// by moving, by changing its meaning, by being uncovered, and by taking a tap.

/** Longer than a double tap, and about as long as it takes to see something new and aim at it. */
const SETTLING = 400;
/** A control that shifts by fewer pixels than this is still the one that was aimed at. */
const NUDGE = 10;
const CONTROLS = "button, a, summary, input, select, textarea, dialog";

/** @type {WeakMap<Element, { means: string, x: number, y: number, since: number, timer: number }>} */
const known = new WeakMap();
/** @type {number | null} A screen reader may click with no finger at all. */
let fingerDown = null;
let lastAlarm = "";

/**
 * Note what has changed. Call it after every change to the document.
 * @param {string} alarm a message that, when new, unsettles everything so that it is read first
 */
export function survey(alarm) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1);
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  // All are measured before any is marked, so that the page is laid out once.
  const places = controls.map(placeOf);
  controls.forEach((control, n) => {
    const [was, { x, y }] = [known.get(control), places[n]];
    const reachable = top ? top.contains(control) : !control.closest("dialog");
    const label = control.dataset.means ?? (control === top ? "" : control.textContent);
    const means = [label, reachable, control.matches(":disabled")].join();
    known.set(control, { since: 0, timer: 0, ...was, means, x, y });
    const same = was?.means === means && Math.hypot(was.x - x, was.y - y) < NUDGE;
    if (!same || (alarm && alarm !== lastAlarm)) unsettle(control);
  });
  lastAlarm = alarm;
}

/**
 * Where the layout puts it, whatever is scrolled or animated.
 * @param {HTMLElement} control
 */
function placeOf(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let each = control; each; each = /** @type {HTMLElement} */ (each.offsetParent)) {
    x += each.offsetLeft;
    y += each.offsetTop;
  }
  return { x, y };
}

/** @param {Element} control */
function unsettle(control) {
  const record = known.get(control);
  if (!record) return;
  record.since = performance.now();
  // The mark keeps sliders and menus, which act before any click, from the finger too.
  control.toggleAttribute("data-unsettled", true);
  clearTimeout(record.timer);
  record.timer = setTimeout(() => control.removeAttribute("data-unsettled"), SETTLING);
}

export function guardTaps() {
  const press = (/** @type {Event} */ event) => {
    fingerDown = event.type === "pointerdown" ? event.timeStamp : null;
  };
  for (const type of ["pointerdown", "pointercancel"]) addEventListener(type, press, true);
  const held = (/** @type {KeyboardEvent} */ event) => event.repeat && event.key === "Enter";
  addEventListener("keydown", (event) => held(event) && stop(event), true);
  addEventListener("click", judge, true);
}

/** @param {MouseEvent} event */
function judge(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const aimed = fingerDown ?? event.timeStamp;
  fingerDown = null;
  // A key is pressed on what has the focus, and a control that changes is a new one, without it.
  if (!control || event.detail === 0) return;
  if (aimed < (known.get(control)?.since ?? 0) + SETTLING) stop(event);
  else if (control.matches("button, a, summary")) unsettle(control);
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}
