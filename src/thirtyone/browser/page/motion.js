// Shows how the table came to be as it is drawn. The document is already final, so nothing waits.

import { back, face } from "./cards.js";
import { h, patch } from "./dom.js";
import { sound } from "./sound.js";

/** @typedef {import("./dom.js").Shape} Shape */
/** @typedef {DOMRect | undefined} Spot */

const FLIGHT = 340;
const WHOLE_DEAL = 520;
const MOMENT = 1300;
const CHIP_GAP = 55;
const SPARKS = 18;
/** A page that has missed more than this shows only the last of it. */
const MOST_EVENTS = 4;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const [STOCK, PILE, POT] = [".stock .card", ".take .card", ".pot .chip"];
const FACES = ":is(.hand, .held, .pile) [data-card]";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const air = /** @type {HTMLElement} */ (document.getElementById("air"));

const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
const nameOf = (/** @type {Element | undefined} */ card) => card?.getAttribute("data-card") ?? "";
const plateOf = (/** @type {number | null} */ seat) => where(`[data-seat="${seat}"] .plate`);
const cardsOf = (/** @type {number | null} */ seat) =>
  all(`[data-seat="${seat}"] .card, .own[data-seat="${seat}"] ~ .hand .card`);

/** @type {Map<string, Spot>} Where the piles, the pot and each face-up card were before the change. */
let was = new Map();

export function notePlaces() {
  was = new Map([STOCK, PILE, POT].map((selector) => [selector, where(selector)]));
  for (const card of all(FACES)) was.set(nameOf(card), card.getBoundingClientRect());
}

/** @param {string} selector which a result may have put out of sight */
function where(selector) {
  return all(selector)[0]?.getBoundingClientRect() ?? was.get(selector);
}

/**
 * @param {GameState} game
 * @param {GameState | null | undefined} before what was drawn last
 */
export function showChange(game, before) {
  const same = before?.id === game.id;
  const seen = same ? (before.events.at(-1)?.number ?? -1) : -1;
  const fresh = game.events.filter((event) => event.number > seen);
  if (!same && fresh[0]?.kind === "deal") deal(game.seats);
  else for (const card of all(FACES)) arrive(card, was.get(nameOf(card)));
  let delay = same ? 0 : WHOLE_DEAL;
  for (const event of fresh.slice(-MOST_EVENTS)) delay += act(event, game, delay);
  // Only the top discard is drawn, so the one before stays until it is covered.
  const kinds = fresh.map((event) => event.kind);
  const covered = same && kinds.includes("discard") && !kinds.includes("take") && !game.ending;
  if (covered && before.discard) fly(face(before.discard), was.get(PILE), where(PILE), 0, delay);
}

/** @param {SeatState[]} seats */
function deal(seats) {
  const dealer = seats.findIndex((seat) => seat.dealer);
  const hands = seats.map((_, n) => cardsOf((dealer + 1 + n) % seats.length));
  const dealt = [0, 1, 2].flatMap((lap) => hands.flatMap((hand) => hand[lap] ?? []));
  for (const [n, card] of [...dealt, ...all(PILE)].entries())
    arrive(card, where(STOCK), (WHOLE_DEAL * n) / (dealt.length + 1), true);
  for (let delay = 0; delay < WHOLE_DEAL; delay += WHOLE_DEAL / 6) sound("card", delay);
}

/**
 * @param {GameEvent} event
 * @param {GameState} game
 * @param {number} delay
 * @returns {number} how much later the next event is shown
 */
function act({ kind, seat, paid, card }, game, delay) {
  const [held, [top]] = [cardsOf(seat), all(PILE)];
  const hand = held.at(-1)?.getBoundingClientRect() ?? plateOf(seat);
  if (paid) slideChips(plateOf(seat), where(POT), paid, delay);
  if (["stock", "take", "discard", "fold"].includes(kind)) sound("card", delay);
  switch (kind) {
    case "stock": {
      const drawn = held.find((each) => nameOf(each) && !was.has(nameOf(each))) ?? held[3];
      if (drawn) arrive(drawn, where(STOCK), delay, true);
      else fly(back(), where(STOCK), hand, delay);
      return FLIGHT;
    }
    case "take":
      if (!card || held.some((each) => nameOf(each) === card)) return 0;
      // It goes face up and slowly: it is the one clue to what the others hold.
      fly(face(card), where(PILE), hand, delay, 2 * FLIGHT);
      return FLIGHT;
    case "discard":
      if (nameOf(top) === card && !was.has(card)) arrive(top, hand, delay, true);
      return FLIGHT / 2;
    case "fold":
      for (const n of [0, 1, 2]) fly(back(), plateOf(seat), where(STOCK), delay + n * CHIP_GAP);
      return 0;
    case "knock": {
      const translate = ["0", "0 5px", "0", "0 5px", "0"];
      sound("knock", delay);
      moment(h("div.moment.knock", "Knock!", h("p", game.seats[seat ?? 0].name)), delay);
      animate(all(".felt")[0], { translate }, { delay });
      return FLIGHT;
    }
    case "end":
      end(game, delay);
      return 0;
    default:
      return paid && kind !== "ante" ? FLIGHT / 2 : 0;
  }
}

/**
 * @param {GameState} game
 * @param {number} delay
 */
function end(game, delay) {
  const winners = game.seats.flatMap((seat, n) => (seat.status === "won" ? [n] : []));
  for (const seat of winners) slideChips(where(POT), plateOf(seat), Infinity, delay + FLIGHT);
  if (game.ending === "thirty-one") {
    sound("thirty-one", delay);
    const sparks = Array.from({ length: SPARKS }, (_, n) => h("i", { "--turn": n / SPARKS }));
    moment(h("p.moment.triumph", sparks, `${game.seats[winners[0]]?.score ?? 31}!`), delay);
  } else if (winners.includes(game.seat ?? -1)) sound("win", delay);
}

/** @type {(from: Spot, to: Spot, dollars: number, delay: number) => void} */
function slideChips(from, to, dollars, delay) {
  if (!from || !to) return;
  sound("chips", delay + FLIGHT / 2);
  for (let n = 0; n < Math.min(7, 1 + Math.log2(dollars)); n++) {
    fly(h("span.chip"), from, to, delay + n * CHIP_GAP, 1.4 * FLIGHT);
  }
}

/** @type {(element: Element, frames: PropertyIndexedKeyframes, timing: EffectTiming) => Animation | undefined} */
function animate(element, frames, timing) {
  if (stillness.matches || document.hidden) return;
  return element.animate(frames, { duration: FLIGHT, ...timing });
}

/**
 * The transform that lays what is at `here` over `there`.
 * @param {DOMRect} here
 * @param {DOMRect} there
 */
function shift(here, there, scale = there.height / here.height) {
  const x = there.x + there.width / 2 - (here.x + here.width / 2);
  const y = there.y + there.height / 2 - (here.y + here.height / 2);
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * Bring a card to where it has been drawn.
 * @param {Element} card
 * @param {Spot} from
 */
function arrive(card, from, delay = 0, turning = false) {
  const here = card.getBoundingClientRect();
  if (!from?.height || !here.height || Math.hypot(from.x - here.x, from.y - here.y) < 2) return;
  const start = `${shift(here, from)} rotateY(${turning ? 90 : 0}deg)`;
  const transform = [start, `${shift(here, here)} rotateY(0deg)`];
  for (const running of card.getAnimations()) running.cancel();
  animate(card, { transform, zIndex: [3, 3] }, { delay, easing: EASING, fill: "backwards" });
}

/** @type {(shape: Shape, from: Spot, to: Spot, delay?: number, duration?: number) => void} */
function fly(shape, from, to, delay = 0, duration = FLIGHT) {
  if (!from?.height || !to?.height) return;
  const scale = shape.props.class === "chip" ? 1 : undefined;
  passing(shape, { duration, delay, easing: "ease-in-out" }, (here) => ({
    transform: [shift(here, from, scale), shift(here, to, scale)],
    opacity: [1, 1, 1, 0.6],
  }));
}

/** @type {(shape: Shape, delay: number) => void} */
function moment(shape, delay) {
  const frames = { opacity: [0, 1, 1, 0], scale: [2.2, 1, 1.05, 1.2], offset: [0, 0.12, 0.8] };
  passing(shape, { duration: MOMENT, delay }, () => frames);
}

/**
 * Put something in the air above the table, for as long as it moves.
 * @type {(shape: Shape, timing: EffectTiming, frames: (here: DOMRect) => PropertyIndexedKeyframes) => Promise<void>}
 */
async function passing(shape, timing, frames) {
  const holder = document.createElement("div");
  patch(holder, shape);
  const thing = air.appendChild(holder.children[0]);
  await animate(thing, frames(thing.getBoundingClientRect()), timing)?.finished;
  thing.remove();
}
