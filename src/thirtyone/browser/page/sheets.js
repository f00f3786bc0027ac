// What opens over a screen: the menu, how to play, the statistics, and a question.

import { button, h, texts } from "./dom.js";
import { KEY_LIST } from "./keys.js";
import { nameMenu } from "./name.js";
import { menuNeeded, offerButton, offersIn, sheetButton } from "./offers.js";
import { choice, invitation, members, notices, turnFlag } from "./parts.js";
import { stats } from "./stats.js";
import { choose, chosen, page, switchedOn, update } from "./store.js";
import { news } from "./table.js";

const SHEETS = {
  menu: { title: "Menu", body: menu },
  help: { title: "How to play", body: help },
  keys: { title: "Keys", body: keys },
  stats: { title: "Statistics", body: stats },
};

const SWITCHES = {
  mute: "Mute",
  "four colours": "Four-colour suits",
  "larger cards": "Larger cards",
  "left handed": "Left-handed layout",
  sort: "Sort my hand by suit",
};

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

/** @param {string[]} nameAndLabel */
function toggle([name, label]) {
  const props = { role: "switch", "aria-checked": String(switchedOn(name)) };
  return button("button.switch.bare.line", label, () => choose(name, !switchedOn(name)), props);
}

function keys() {
  const rows = Object.entries(KEY_LIST).map(([does, named]) => {
    const names = Object.values(named).join(" ").replace("ArrowLeft ArrowRight", "← →").split(" ");
    return [h("dt", texts("kbd", [...new Set(names)])), h("dd", does)];
  });
  return [h("dl.keys", rows), toggle(["no keys", "Turn off the letters and digits"])];
}

function menu() {
  const { state, welcome } = page;
  const pace = "The computer's pace";
  const paces = choice(pace, welcome?.paces ?? [], chosen("pace"), (name) => choose("pace", name));
  const settings = [
    h("div", Object.entries(SWITCHES).map(toggle)),
    h("div.field", pace, paces),
    sheetButton("button.link.with-keyboard", "Keys (press ?)", "keys"),
  ];
  if (!state) return [settings, nameMenu(), page.extras];
  const { game, links } = state;
  const personal = state.offers.filter((each) => each.person);
  const people = !state.guide && [h("h3", "At the table"), members(state, personal)];
  const urgent = menuNeeded();
  return [
    notices(),
    urgent && people,
    h(
      "div.row",
      sheetButton("button", "How to play", "help"),
      sheetButton("button", "Statistics", "stats"),
    ),
    settings,
    !urgent && people,
    offersIn("menu").map((each) => !each.person && offerButton(each)),
    h("a.link", { href: "." }, "Go to the start page"),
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
