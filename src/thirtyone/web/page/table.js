// The table: everyone's seat, the piles and the pot, and what has just happened.

import { back, cardName, face } from "./cards.js";
import { controls, drawing, hand } from "./controls.js";
import { button, h } from "./dom.js";
import { openSheet } from "./sheets.js";
import { page } from "./store.js";

/**
 * @param {State} state
 * @param {Game} game
 */
export function table(state, game) {
  const count = game.seats.length;
  const first = game.seat === null ? 0 : game.seat + 1;
  const others = spots(game.seat === null ? count : count - 1).map(([x, y], place) =>
    seat(state, game, (first + place) % count, { "--x": x, "--y": y }),
  );
  const yours = game.seat !== null && game.seat === game.to_move;
  const columns = others.length > 4 ? Math.ceil(others.length / 2) : others.length;
  return h(
    "main.table",
    {
      "data-at": game.at,
      marks: { yours, crowded: others.length > 4, over: game.result, wagering: game.wager },
    },
    bar(state, game),
    h(
      "section.felt",
      { "aria-label": "The table" },
      h("ol.seats", { "--columns": columns }, others),
      h("div.middle", {}, game.result ? result(game.result) : piles(game)),
    ),
    log(game),
    h(
      "section.you",
      { "aria-label": "Your seat" },
      game.seat !== null && [seat(state, game, game.seat, null), hand(game)],
      controls(state, game),
    ),
  );
}

/**
 * Where `count` seats go round the oval, from -1 to 1 each way: up the left side, along the top
 * and down the right, leaving the bottom for you.
 * @param {number} count
 */
function spots(count) {
  const left = [
    [],
    [[-1, 0]],
    [
      [-0.88, 0.7],
      [-1, -0.12],
    ],
  ][Math.min(2, Math.floor(count / 3))];
  const across = count - 2 * left.length;
  const step = 1.9 / across;
  const top = Array.from({ length: across }, (_, place) => [step * (place - (across - 1) / 2), -1]);
  return [...left, ...top, ...left.map(([x, y]) => [-x, y]).reverse()];
}

/**
 * @param {State} state
 * @param {Game} game
 */
function bar(state, game) {
  const title = `Game ${game.number}${game.games ? ` of ${game.games}` : ""}`;
  const needed = state.in_charge && state.members.some((each) => each.absent && !each.stand_in);
  return h(
    "header.bar",
    {},
    h("h1", {}, title, " ", h("small", {}, `Round ${game.round}`)),
    button("button.link", "Rules", () => openSheet("help")),
    button("button.link", "Stats", () => openSheet("stats")),
    state.links && button("button.link", "Table", () => openSheet("seats"), { marks: { needed } }),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {number} index
 * @param {import("./dom.js").Props | null} spot where it sits, or null for your own seat
 */
function seat(state, game, index, spot) {
  const [each, member] = [game.seats[index], state.members[index]];
  const moving = game.to_move === index;
  const { winner, knocked } = each;
  const away = member.stand_in ? "stand-in" : member.absent && "away";
  const cards = each.cards.map((card) => (card ? face(card, true) : back()));
  return h(
    spot ? "li.seat" : "div.seat.own",
    { key: index, ...spot, marks: { moving, winner, knocked, idle: !each.playing } },
    spot && h("div.held", { key: game.number }, cards),
    h(
      "div.plate",
      {},
      h(
        "bdi.name",
        { title: member.level ? `${member.name}, ${member.level} computer` : member.name },
        member.name,
      ),
      h("span.chips", {}, each.chips),
      each.dealer && h("span.dealer", { role: "img", "aria-label": "dealer" }, "D"),
      away && h("span.away", {}, away),
    ),
    h(
      "div.doing",
      {},
      spot &&
        each.score !== null &&
        h("span.score", {}, h("span.unseen", {}, "scores "), each.score),
      each.net
        ? h("span.net", {}, each.net)
        : each.state && h("span.state", { key: each.state }, each.state),
      each.bet > 0 &&
        h("span.bet", { key: each.bet }, h("span.unseen", {}, "bet "), `$${each.bet}`),
    ),
  );
}

/** @param {Game} game */
function piles(game) {
  const draw = drawing(game);
  const top = draw.pickedUp ? null : game.discard;
  /** @type {(label: string, caption: string, card: import("./dom.js").Child, tap?: () => void) => import("./dom.js").Shape} */
  const pile = (label, caption, card, tap) =>
    h(
      "button.pile",
      {
        type: "button",
        "aria-label": label,
        disabled: !tap,
        "aria-disabled": page.settling,
        onclick: tap,
      },
      card || h("span.card.gap"),
      h("small", {}, caption),
    );
  return [
    h(
      "div.piles",
      {},
      pile(
        `Stock: ${game.stock} cards`,
        `Stock · ${game.stock}`,
        game.stock > 0 && back(),
        draw.stock,
      ),
      pile(
        `Discard pile: ${top ? cardName(top) : "empty"}`,
        "Discard",
        top && face(top),
        draw.take,
      ),
      game.pot && h("div.pot", {}, h("small", {}, "Pot"), " ", h("b", { key: game.pot }, game.pot)),
    ),
    game.knock && h("p.knock", {}, game.knock),
  ];
}

/** @param {Result} outcome */
function result(outcome) {
  return h(
    "div.result",
    {},
    outcome.final && h("h2", {}, outcome.final),
    outcome.lines.map((line) => h("p", {}, line)),
  );
}

/** @param {Game} game */
function log(game) {
  const lines = game.log.map(([number, line]) =>
    h("li", { key: `${game.number} ${number}` }, line),
  );
  return h("section.log", { "aria-label": "What has happened", tabindex: 0 }, h("ol", {}, lines));
}
