// The first screen, and the form that asks a guest's name.

import { face } from "./cards.js";
import { ask, keyTo, link, opening, today, token } from "./connection.js";
import { button, form, h } from "./dom.js";
import { adoptName, asPlayer, nameField, typedName } from "./name.js";
import { menuButton, offerButton, offersIn, take } from "./offers.js";
import { choice, notices, presetChoice } from "./parts.js";
import { choose, chosen, page, recall, remember, update } from "./store.js";

const LESSON = "learn";
const newcomer = !recall("table") && !recall("lesson offered");

/** @param {import("./dom.js").Child[]} children */
export function titled(...children) {
  const fan = ["AS", "KS", "10S"].map((card) => face(card));
  return h(
    "main.home",
    {},
    h("header", {}, h("div.fan", { "aria-hidden": true }, fan), h("h1", {}, "Thirty-One")),
    notices(),
    children,
  );
}

/** @param {Welcome} welcome */
export function home(welcome) {
  const [last, deal] = [recall("table"), link().daily];
  if (deal) return invitedToDeal(deal);
  const given = link().name;
  if (given) queueMicrotask(() => link().name && adoptName(given));
  const lesson = newcomer && welcome.practice.find((each) => each.name === LESSON);
  if (lesson) remember("lesson offered", "true");
  const practice = welcome.practice.map(({ name, label, about }) =>
    button("button", label, () => open(label, { practice: name }), { title: about }),
  );
  return titled(
    lesson
      ? button("button.lesson", "New to the game? Learn it in 3 minutes", () =>
          open(lesson.label, { practice: LESSON }),
        )
      : h("p", {}, "Three cards, and the nerve to knock."),
    form(
      "form.panel",
      playComputer,
      h("div", {}, presetChoice(welcome.presets, chosen("preset"), choose.bind(null, "preset"))),
      choice("The computer's level", welcome.levels, chosen("level"), choose.bind(null, "level")),
      nameField(),
      h("button.primary", {}, "Play the computer"),
      button("button", welcome.friends ? "Open a table for friends" : "Set up a table", () =>
        open("Open a table", { preset: chosen("preset") }),
      ),
    ),
    h("nav.row.practice", { "aria-label": "Practice" }, practice),
    h(
      "p.row",
      {},
      last && h("a.link", { href: `?table=${last}` }, "Last table"),
      button("button.link", "Statistics", statistics),
      button("button.link", "How to play", () => update({ sheet: "help" })),
      menuButton(),
    ),
  );
}

/** @param {string} deal */
function invitedToDeal(deal) {
  const label = "Play the deal";
  return titled(
    h("p", {}, `The daily deal of ${deal}: ten games, the same for everyone. Beat par.`),
    form(
      "form.panel",
      () => open(label, { practice: "daily", deal }),
      nameField(),
      h("button.primary", {}, label),
    ),
    h("a.link", { href: "." }, "Go to the start page"),
  );
}

async function statistics() {
  const show = async (/** @type {string} */ name) => {
    update({ sheet: "stats", stats: null });
    const done = await ask({ type: "stats", id: token(), name, date: today() }, "Statistics");
    update(done ? { stats: done.stats } : { sheet: null });
  };
  await (typedName().trim() ? asPlayer("Statistics", show) : show(""));
}

async function playComputer() {
  const label = "Play the computer";
  const start = () => open(label, { against: chosen("level"), preset: chosen("preset") });
  const table = recall("computer's table");
  if (!table) return start();
  if (opening()) return;
  const found = await ask({ type: "peek", id: token(), table, key: keyTo(table) }, label);
  if (!found?.unfinished) return found && start();
  update({
    question: {
      text: `You have an unfinished match. ${found.unfinished} is waiting.`,
      yes: ["Carry on", () => location.assign(`?table=${table}`)],
      no: ["Start a new one", start],
    },
  });
}

/**
 * @param {string} label
 * @param {Pick<Open, "preset" | "against" | "practice" | "deal">} kind
 */
function open(label, kind) {
  asPlayer(label, async (name) => {
    const table = token();
    const seat = { table, key: keyTo(table), name, pace: chosen("pace"), date: today() };
    if (!(await ask({ type: "open", id: token(), ...seat, ...kind }, label))) return;
    if (!kind.practice) remember("table", table);
    if (kind.against) remember("computer's table", table);
    history.pushState(null, "", `?table=${table}`);
    update();
  });
}

/**
 * @param {State} state
 * @param {Offer} sit
 */
export function sitDown(state, sit) {
  const host = state.members.find((member) => member.host);
  const { suggestion } = page;
  const back = offersIn("next").map((each) => offerButton(each));
  const label = suggestion ? `${sit.label} as ${suggestion}` : sit.label;
  return titled(
    host && h("p", {}, h("bdi", {}, host.name), " invites you to the table."),
    back,
    form(
      "form.panel",
      () => {
        page.name = suggestion ?? page.name;
        asPlayer(label, (name) => take(sit, name));
      },
      nameField(),
      h("button", { key: label, marks: { primary: !back.length } }, label),
      h(
        "p.about",
        {},
        state.game && "A match is on, which you can watch. ",
        "If you are at this table on another phone, sit down under any free name, and your seat ",
        "can be handed over from the menu.",
      ),
    ),
    h("a.link", { href: "." }, "Go to the start page"),
  );
}
