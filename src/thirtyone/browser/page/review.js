// The review: each of your decisions on the table as you saw it, and the chart that leads to them.

import { chart } from "./chart.js";
import { button, h } from "./dom.js";
import { cloth, ownSeat, piles } from "./felt.js";
import { offer, offerLink, offersIn, takeKind, taking } from "./offers.js";
import { counted, framed, turnFlag } from "./parts.js";

/** Grades are told by sign as well as by colour. */
const SIGNS = { good: "", doubtful: "~", mistake: "?", hard: "!" };
const MOST_NUMBERS = 10;
const SCALE = [0, 0.5, 1].map((value) => ({ label: `${100 * value}%`, value }));
/** @type {[Kind, string][]} */
const STEPPERS = [
  ["previous", "Previous"],
  ["next", "Next"],
  ["next_mistake", "Next mistake"],
];

/**
 * @param {State} state
 * @param {ReviewState} review
 */
export function reviewScreen(state, review) {
  const { decision, total, game } = review;
  const [done, closing] = [state.reviewed.length, offer("close_review")];
  const title = h("h1", game === null ? "Review" : `Review of game ${game}`);
  const progress = h("progress", { max: total, value: done });
  const summary = [
    decision ? chances(review) : h("p", "You had nothing to decide in this game."),
    h("p", review.verdict),
    total > 1 && games(state.reviewed, game),
  ];
  return framed(
    "main.review",
    [title, turnFlag(), closing && offerLink(closing)],
    [
      done < total && h("label.field", `Games reviewed: ${done} of ${total}`, progress),
      h(
        "div.columns",
        decision && judgement(review, decision),
        done > 0 && h("section.panel", summary),
      ),
    ],
    STEPPERS.map(([kind, label]) => h("button", { ...taking(offer(kind)), key: kind }, label)),
  );
}

/**
 * @param {ReviewState} review
 * @param {DecisionState} decision
 */
function judgement({ points, at }, { felt, best, cost, text, news }) {
  const { grade, verdict, move } = points[at ?? 0];
  const placed = ["close_review", ...STEPPERS.map(([kind]) => kind)];
  const others = offersIn("review").filter((each) => !placed.includes(each.kind));
  const count = h("small", ` move ${(at ?? 0) + 1} of ${points.length}`);
  const facts = Object.entries({ "Your move": move, Best: best, Cost: cost ?? "nothing" });
  return [
    h("div.position", cloth(felt, piles(felt)), h("div.you", ownSeat(felt))),
    h(
      "section.panel.judgement",
      h("header.bar", h("h2", h(`span.badge.${grade}`, verdict), count), others.map(offerLink)),
      h("dl.row", ...facts.map(([term, told]) => h("div", h("dt", term), h("dd", told)))),
      h("p", text),
      h("p.about", "Just before: ", news.at(-1)),
    ),
  ];
}

/** @param {ReviewState} review */
function chances({ points, at, game }) {
  const every = Math.ceil(points.length / MOST_NUMBERS);
  const steps = points.map(({ chance, grade, verdict, hard, move }, n) => {
    const dot = h(`span.badge.${grade}`, SIGNS[hard ? "hard" : grade]);
    const place = `${game}.${n}`;
    return button(
      "button.bare",
      [dot, n % every === 0 && h("small", n + 1)],
      () => takeKind("step", place),
      {
        key: place,
        "aria-label": `Decision ${n + 1}: ${move}, ${verdict}, ${Math.round(100 * chance)}% to win`,
        "aria-current": n === at && "step",
        "--chance": chance,
      },
    );
  });
  const values = points.map((each) => each.chance);
  return chart("Your chance of winning after each decision", values, SCALE, steps);
}

/**
 * @param {ReviewedGame[]} reviewed
 * @param {number | null} current
 */
function games(reviewed, current) {
  const buttons = reviewed.map(({ number, net, mistakes }) => {
    const go = async () => {
      await takeKind("step", `${number}.0`);
      document.querySelector(".review > .body")?.scrollTo({ top: 0 });
    };
    const about = h("small", net, mistakes > 0 && ` · ${counted(mistakes, "mistake")}`);
    return button("button", [`Game ${number} `, about], go, { "aria-current": number === current });
  });
  return h("div.cells", { "--across": 3, role: "group", "aria-label": "Games" }, buttons);
}
