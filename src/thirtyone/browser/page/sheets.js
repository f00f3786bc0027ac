// What opens over a screen: the menu, how to play, the statistics, and a question.

import { button, h, texts } from "./dom.js";
import { KEY_LIST } from "./keys.js";
import { nameMenu } from "./name.js";
import { menuNeeded, offerButton, offersIn, sheetButton } from "./offers.js";
import { choice, invitation, members, notices, toStart, turnFlag } from "./parts.js";
import { stats } from "./stats.js";
import { choose, chosen, page, switchedOn, update } from "./store.js";
import { news } from "./table.js";

const SHEETS = {
  menu: { title: "Menu", body: menu },
  help: { title: "How to play", body: help },
  keys: { title: "Keys", body: keys },
  stats: { title: "Statistics", body: stats },
};

/** @type {Record<string, string>} */
const SWITCHES = {
  mute: "Mute",
  "four colours": "Four-colour suits",
  "larger cards": "Larger cards",
  "left handed": "Left-handed layout",
  sort: "Sort my hand by suit",
  "no keys": "Turn off the letter and digit keys",
};

/** Those that are on, as classes for the styles. */
export function switches() {
  return Object.keys(SWITCHES).flatMap((name) => (switchedOn(name) ? name.replace(" ", "-") : []));
}

export function sheet() {
  if (!page.sheet) return null;
  const { title, body } = SHEETS[page.sheet];
  const close = button("button.link", "Close", () => update({ sheet: null }));
  return [
    h("header.bar", h("h2", { id: "sheet-title" }, title), turnFlag(), close),
    h("div.body", { key: page.sheet, tabindex: 0 }, body()),
  ];
}

export function question() {
  if (!page.question) return null;
  const { text, yes, no = [yes ? "Cancel" : "Close", () => {}], offer } = page.question;
  /** @type {(tag: string, answer: [string, () => void], autofocus: boolean) => import("./dom.js").Shape} */
  const answer = (tag, [label, act], autofocus) => {
    const pick = () => {
      update({ question: null });
      act();
    };
    return button(tag, label, pick, { autofocus });
  };
  const answers = [
    answer("button", no, Boolean(offer)),
    yes && answer("button.primary", yes, !offer),
  ];
  return h("div.body", h("p", { id: "question-text" }, text), h("div.row", answers));
}

/** @param {string} name */
function toggle(name) {
  const props = { role: "switch", "aria-checked": String(switchedOn(name)) };
  return button(
    "button.switch.bare.line",
    SWITCHES[name],
    () => choose(name, !switchedOn(name)),
    props,
  );
}

function keys() {
  const rows = Object.entries(KEY_LIST).map(([does, named]) => {
    const names = Object.values(named).join(" ").replace("ArrowLeft ArrowRight", "← →").split(" ");
    return [h("dt.line", texts("kbd.badge", [...new Set(names)])), h("dd", does)];
  });
  return [h("dl.keys", rows), toggle("no keys")];
}

function menu() {
  const { state, welcome } = page;
  const pace = "The computer's pace";
  const paces = choice(pace, welcome?.paces ?? [], chosen("pace"), (name) => choose("pace", name));
  const toggles = Object.keys(SWITCHES).map((name) => name !== "no keys" && toggle(name));
  const settings = [h("div", toggles), h("div.field", pace, paces)];
  if (!state) return [settings, nameMenu(), page.extras];
  const { game, links } = state;
  const personal = state.offers.filter((each) => each.person);
  const people = !state.guide && [h("h3", "At the table"), members(state, personal)];
  const others = /** @type {const} */ (["help", "stats", "keys"]).map((name) =>
    sheetButton("button", SHEETS[name].title, name),
  );
  const urgent = menuNeeded();
  return [
    notices(),
    urgent && people,
    h("div.row", others),
    settings,
    !urgent && people,
    offersIn("menu").map((each) => !each.person && offerButton(each)),
    toStart(),
    game && links && [h("h3", "Invite a friend, or your new phone"), invitation(links)],
    game && [h("h3", "This game so far"), news(game)],
  ];
}

function help() {
  const rules = page.state?.rules ?? [];
  const game = page.state ?? page.welcome?.presets.find((each) => each.name === chosen("preset"));
  return [
    texts("p", game?.how_to_play ?? []),
    rules.length > 0 && [h("h3", "At this table"), texts("p", rules)],
  ];
}
