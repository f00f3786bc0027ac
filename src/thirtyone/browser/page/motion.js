// Shows how the table came to be as it is drawn. The document is already final, so nothing waits.

import { back, face } from "./cards.js";
import { h, patch } from "./dom.js";
import { sound } from "./sound.js";

/** @typedef {Map<string, DOMRect>} Places */

const FLIGHT = 340;
const WHOLE_DEAL = 520;
const MOMENT = 1300;
const CHIP_GAP = 55;
const SPARKS = 18;
/** A page that has missed more than this shows only the last of it. */
const MOST_EVENTS = 4;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const air = /** @type {HTMLElement} */ (document.getElementById("air"));

const still = () => stillness.matches || document.hidden;

/** @param {string} selector */
function all(selector) {
  return [...document.querySelectorAll(`main.table :is(${selector})`)];
}

/** Where the piles, the pot and every face-up card are now. */
export function places() {
  /** @type {Places} */
  const found = new Map();
  const named = { stock: ".stock .card", pile: ".take .card", pot: ".stack" };
  for (const [name, selector] of Object.entries(named)) {
    for (const element of all(selector)) found.set(name, element.getBoundingClientRect());
  }
  for (const card of faces()) found.set(nameOf(card), card.getBoundingClientRect());
  return found;
}

function faces() {
  return all(".hand [data-card], .held [data-card], .pile [data-card]");
}

/** @param {Element} card */
function nameOf(card) {
  return card.getAttribute("data-card") ?? "";
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function cardsOf(game, seat) {
  return all(seat === game.seat ? ".hand .card" : `[data-seat="${seat}"] .card`);
}

/** @param {number | null} seat */
function plateOf(seat) {
  return all(`[data-seat="${seat}"] .plate`)[0]?.getBoundingClientRect();
}

/**
 * @param {Game} game
 * @param {Game | null} before what was drawn last
 * @param {Places} was the places then
 */
export function showChange(game, before, was) {
  const now = new Map([...was, ...places()]);
  const same = before?.id === game.id;
  const seen = same ? (before.events.at(-1)?.number ?? -1) : -1;
  const fresh = game.events.filter((event) => event.number > seen);
  if (!same && fresh[0]?.kind === "deal") deal(game, now);
  else for (const card of faces()) arrive(card, was.get(nameOf(card)));
  let delay = same ? 0 : WHOLE_DEAL;
  for (const event of fresh.slice(-MOST_EVENTS)) delay += act(event, game, was, now, delay);
  // Only the top discard is drawn, so the one before stays until it is covered.
  const kinds = fresh.map((event) => event.kind);
  const covered = same && kinds.includes("discard") && !kinds.includes("take") && !game.ending;
  if (covered && before.discard)
    fly(face(before.discard), was.get("pile"), now.get("pile"), 0, delay);
}

/**
 * @param {Game} game
 * @param {Places} now
 */
function deal(game, now) {
  const dealer = game.seats.findIndex((seat) => seat.dealer);
  const hands = game.seats.map((_, n) => cardsOf(game, (dealer + 1 + n) % game.seats.length));
  const cards = [
    ...[0, 1, 2].flatMap((lap) => hands.flatMap((hand) => hand[lap] ?? [])),
    ...all(".take .card"),
  ];
  cards.forEach((card, n) => {
    arrive(card, now.get("stock"), (WHOLE_DEAL * n) / cards.length, true);
  });
  for (let delay = 0; delay < WHOLE_DEAL; delay += WHOLE_DEAL / 6) sound("card", delay);
}

/**
 * @param {GameEvent} event
 * @param {Game} game
 * @param {Places} was
 * @param {Places} now
 * @param {number} delay
 * @returns {number} how much later the next event is shown
 */
function act({ kind, seat, paid, card }, game, was, now, delay) {
  const held = cardsOf(game, seat);
  const hand = held.at(-1)?.getBoundingClientRect() ?? plateOf(seat);
  if (paid) slideChips(plateOf(seat), now.get("pot"), paid, delay);
  if (["stock", "take", "discard", "fold"].includes(kind)) sound("card", delay);
  const [top] = all(".take .card");
  switch (kind) {
    case "stock": {
      const drawn = held.find((each) => nameOf(each) && !was.has(nameOf(each))) ?? held[3];
      if (drawn) arrive(drawn, now.get("stock"), delay, true);
      else fly(back(), now.get("stock"), hand, delay);
      return FLIGHT;
    }
    case "take":
      if (!card || held.some((each) => nameOf(each) === card)) return 0;
      // It goes face up and slowly: it is the one clue to what the others hold.
      fly(face(card), now.get("pile"), hand, delay, 2 * FLIGHT);
      return FLIGHT;
    case "discard":
      if (card && !was.has(card) && top && nameOf(top) === card) arrive(top, hand, delay, true);
      return FLIGHT / 2;
    case "fold":
      for (const n of [0, 1, 2]) fly(back(), plateOf(seat), now.get("stock"), delay + n * CHIP_GAP);
      return 0;
    case "knock":
      sound("knock", delay);
      moment(h("p.moment.knock", {}, "Knock!", h("small", {}, game.seats[seat ?? 0].name)), delay);
      animate(
        all(".felt")[0],
        { translate: ["0", "0 5px", "0", "0 5px", "0"] },
        { duration: FLIGHT, delay },
      );
      return FLIGHT;
    case "end":
      end(game, now, delay);
      return 0;
    default:
      return paid && kind !== "ante" ? FLIGHT / 2 : 0;
  }
}

/**
 * @param {Game} game
 * @param {Places} now
 * @param {number} delay
 */
function end(game, now, delay) {
  const winners = game.seats.flatMap((seat, n) => (seat.status === "won" ? [n] : []));
  for (const seat of winners) slideChips(now.get("pot"), plateOf(seat), Infinity, delay + FLIGHT);
  if (game.ending === "thirty-one") {
    sound("thirty-one", delay);
    const sparks = Array.from({ length: SPARKS }, (_, n) => h("i", { "--turn": n / SPARKS }));
    moment(h("p.moment.triumph", {}, sparks, `${game.seats[winners[0]]?.score ?? 31}!`), delay);
  } else if (winners.includes(game.seat ?? -1)) sound("win", delay);
}

/** @type {(from: DOMRect | undefined, to: DOMRect | undefined, dollars: number, delay: number) => void} */
function slideChips(from, to, dollars, delay) {
  if (!from || !to) return;
  sound("chips", delay + FLIGHT / 2);
  for (let n = 0; n < Math.min(7, 1 + Math.log2(dollars)); n++) {
    fly(h("span.chip"), from, to, delay + n * CHIP_GAP, 1.4 * FLIGHT);
  }
}

/** @type {(element: Element | undefined, frames: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) => Animation | undefined} */
function animate(element, frames, timing) {
  return still() ? undefined : element?.animate(frames, timing);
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
 * @param {DOMRect | undefined} from
 */
function arrive(card, from, delay = 0, turning = false) {
  const here = card.getBoundingClientRect();
  if (!from?.height || !here.height || Math.hypot(from.x - here.x, from.y - here.y) < 2) return;
  const start = `${shift(here, from)} rotateY(${turning ? 90 : 0}deg)`;
  const transform = [start, `${shift(here, here)} rotateY(0deg)`];
  for (const running of card.getAnimations()) running.cancel();
  animate(
    card,
    { transform, zIndex: [3, 3] },
    { duration: FLIGHT, delay, easing: EASING, fill: "backwards" },
  );
}

/** @type {(shape: import("./dom.js").Shape, from?: DOMRect, to?: DOMRect, delay?: number, duration?: number) => void} */
function fly(shape, from, to, delay = 0, duration = FLIGHT) {
  if (!from?.height || !to?.height) return;
  passing(shape, (thing) => {
    const here = thing.getBoundingClientRect();
    const scale = shape.props.class === "chip" ? 1 : undefined;
    const transform = [shift(here, from, scale), shift(here, to, scale)];
    return animate(
      thing,
      { transform, opacity: [1, 1, 1, 0.6] },
      { duration, delay, easing: "ease-in-out" },
    );
  });
}

/** @type {(shape: import("./dom.js").Shape, delay: number) => void} */
function moment(shape, delay) {
  const frames = {
    opacity: [0, 1, 1, 0],
    scale: ["2.2", "1", "1.05", "1.2"],
    offset: [0, 0.12, 0.8],
  };
  passing(shape, (thing) => animate(thing, frames, { duration: MOMENT, delay }));
}

/**
 * Put something in the air above the table, for as long as it moves.
 * @param {import("./dom.js").Shape} shape
 * @param {(thing: Element) => Animation | undefined} move
 */
function passing(shape, move) {
  if (still()) return;
  const holder = air.appendChild(document.createElement("div"));
  patch(holder, [shape]);
  const animation = move(holder.children[0]);
  animation?.addEventListener("finish", () => holder.remove());
}
