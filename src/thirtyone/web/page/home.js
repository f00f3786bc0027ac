// The first screen, and the form that asks a guest's name.

import { face } from "./cards.js";
import { ask, keyTo, token } from "./connection.js";
import { button, form, h, withValue } from "./dom.js";
import { menuButton, take } from "./offers.js";
import { choice, notices, presetChoice } from "./parts.js";
import { choose, chosen, page, recall, remember, update } from "./store.js";

const LESSON = "learn";
const MINUTE = 60_000;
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
  const last = recall("table");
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
      nameField(welcome.defaults.name),
      h("button.primary", {}, "Play the computer"),
      button("button", "Open a table for friends", () =>
        open("Open a table", { preset: chosen("preset") }),
      ),
    ),
    h("nav.row.practice", { "aria-label": "Practice" }, practice),
    h(
      "p.row",
      {},
      last && h("a.link", { href: `?table=${last}` }, "Your last table"),
      button("button.link", "How to play", () => update({ sheet: "help" })),
      menuButton(),
    ),
  );
}

async function playComputer() {
  const label = "Play the computer";
  const start = async () => {
    const table = await open(label, { against: chosen("level"), preset: chosen("preset") });
    if (table) remember("computer's table", table);
  };
  const table = recall("computer's table") ?? recall("table");
  if (!table) return start();
  if (page.pending.length) return;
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
 * @param {Pick<Open, "preset" | "against" | "practice">} kind
 */
async function open(label, kind) {
  if (page.pending.length) return null;
  const table = token();
  const name = page.name.trim() || (page.welcome?.defaults.name ?? "");
  const now = new Date();
  const date = new Date(+now - now.getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
  const seat = { table, key: keyTo(table), name, pace: chosen("pace"), date };
  remember("name", page.name);
  if (!(await ask({ type: "open", id: token(), ...seat, ...kind }, label))) return null;
  if (!kind.practice) remember("table", table);
  history.pushState(null, "", `?table=${table}`);
  return table;
}

/**
 * @param {State} state
 * @param {Offer} sit
 */
export function sitDown(state, sit) {
  const host = state.members.find((member) => member.host);
  const sitAs = (/** @type {string} */ name) => {
    remember("name", page.name);
    take(sit, name);
  };
  const label = page.suggestion ? `${sit.label} as ${page.suggestion}` : sit.label;
  return titled(
    host && h("p", {}, h("bdi", {}, host.name), " invites you to the table."),
    form(
      "form.panel",
      () => sitAs(page.suggestion ?? page.name),
      nameField(""),
      h("button.primary", { key: label }, label),
      state.game &&
        h(
          "p.about",
          {},
          "A match is on, which you can watch. If you were playing it on another phone, sit down ",
          "under any free name, and your seat can be handed over from the menu.",
        ),
    ),
    h("a.link", { href: "." }, "Go to the start page"),
  );
}

/** @param {string} placeholder */
function nameField(placeholder) {
  const oninput = withValue((name) => update({ name, suggestion: null }));
  const input = { value: page.name, placeholder, oninput, autocomplete: "nickname" };
  const field = h("input", { ...input, maxlength: 500, enterkeyhint: "go" });
  return h("label.field.beside", {}, "Your name", field);
}
