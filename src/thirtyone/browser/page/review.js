// The review: each of your decisions on the table as you saw it, and the chart that leads to them.

import { h, texts } from "./dom.js";
import { cloth, ownSeat, piles } from "./felt.js";
import { offer, offerButton, offersIn, take, taking, yourTurn } from "./offers.js";
import { notices } from "./parts.js";

/** Grades are told by sign as well as by colour. */
const SIGNS = { good: "", doubtful: "~", mistake: "?", hard: "!" };
const MOST_NUMBERS = 10;
/** @type {Kind[]} */
const PLACED = ["previous", "next", "next_mistake", "close_review"];

/**
 * @param {State} state
 * @param {Review} review
 */
export function reviewScreen(state, review) {
  const { decision, total } = review;
  const [done, closing] = [state.reviewed.length, offer("close_review")];
  const others = offersIn("review").filter((each) => !PLACED.includes(each.kind));
  /** @type {(kind: Kind, label: string) => import("./dom.js").Shape} */
  const stepper = (kind, label) => h("button", { ...taking(offer(kind)), key: kind }, label);
  return h(
    "main.framed.review",
    {},
    h(
      "header.bar",
      {},
      h("h1", {}, review.game === null ? "Review" : `Review of game ${review.game}`),
      yourTurn() && h("span.flag", {}, "your turn"),
      closing && offerButton(closing, "button.link"),
    ),
    h(
      "div.body",
      { tabindex: -1, "data-focus": true },
      state.notices.length > 0 && h("div", {}, notices()),
      done < total &&
        h(
          "label.field",
          {},
          `Games reviewed: ${done} of ${total}`,
          h("progress", { max: total, value: done }),
        ),
      h(
        "div.columns",
        {},
        decision && [
          h(
            "div.position",
            {},
            cloth(decision.felt, [], piles(decision.felt, false)),
            h("div.you", {}, ownSeat(decision.felt, [], false)),
          ),
          judgement(review, decision, others),
        ],
        done > 0 &&
          h(
            "section.panel",
            {},
            decision ? chart(review) : h("p", {}, "You had nothing to decide in this game."),
            h("p", {}, review.verdict),
            total > 1 && games(state.reviewed, review),
          ),
      ),
    ),
    h(
      "footer.row",
      {},
      stepper("previous", "Previous"),
      stepper("next", "Next"),
      stepper("next_mistake", "Next mistake"),
    ),
  );
}

/**
 * @param {Review} review
 * @param {Decision} decision
 * @param {Offer[]} others
 */
function judgement({ points, at }, { best, cost, text, news }, others) {
  const { grade, verdict, move } = points[at ?? 0];
  return h(
    "section.panel.judgement",
    {},
    h(
      "header.bar",
      {},
      h(
        "h2",
        {},
        h(`span.grade.${grade}`, {}, verdict),
        h("small", {}, ` move ${(at ?? 0) + 1} of ${points.length}`),
      ),
      others.map((each) => offerButton(each, "button.link")),
    ),
    h(
      "dl",
      {},
      Object.entries({ "Your move": move, Best: best, Cost: cost ?? "nothing" }).map(
        ([term, told]) => h("div", {}, h("dt", {}, term), h("dd", {}, told)),
      ),
    ),
    h("p", {}, text),
    h("p.about", {}, "Just before: ", news.at(-1)),
  );
}

/** @param {string} place a game's number, a dot and a decision's */
function goTo(place) {
  const step = offer("step");
  return step && take(step, place);
}

/** @param {Review} review */
function chart({ points, at, game }) {
  const every = Math.ceil(points.length / MOST_NUMBERS);
  const line = points.map(({ chance }, n) => `${n + 0.5},${1 - chance}`).join(" ");
  const steps = points.map(({ chance, grade, verdict, hard, move }, n) =>
    h(
      "button",
      {
        type: "button",
        key: `${game}.${n}`,
        onclick: () => goTo(`${game}.${n}`),
        "aria-label": `Decision ${n + 1}: ${move}, ${verdict}, ${Math.round(100 * chance)}% to win`,
        "aria-current": n === at && "step",
        "--chance": chance,
      },
      h(`span.grade.${grade}`, {}, SIGNS[hard ? "hard" : grade]),
      n % every === 0 && h("small", {}, n + 1),
    ),
  );
  const box = { viewBox: `0 0 ${points.length} 1`, preserveAspectRatio: "none" };
  return h(
    "figure.chart",
    {},
    h("span.upright", {}, "Chance after your move"),
    h("div.scale", { "aria-hidden": true }, texts("span", ["100%", "50%", "0%"])),
    h(
      "div.plot",
      {},
      h("svg", { ...box, "aria-hidden": true }, h("polyline", { points: line })),
      steps,
    ),
    h("figcaption", {}, "Your decisions, in order"),
  );
}

/**
 * @param {ReviewedGame[]} reviewed
 * @param {Review} review
 */
function games(reviewed, review) {
  const buttons = reviewed.map(({ number, net, mistakes }) =>
    h(
      "button",
      {
        type: "button",
        key: number,
        onclick: async () => {
          await goTo(`${number}.0`);
          document.querySelector(".review > .body")?.scrollTo({ top: 0 });
        },
        "aria-current": number === review.game,
      },
      `Game ${number} `,
      h("small", {}, net, mistakes > 0 && ` · ${mistakes} mistake${mistakes > 1 ? "s" : ""}`),
    ),
  );
  return h("div.games", { role: "group", "aria-label": "Games" }, buttons);
}
