// The first screen, and the form that asks a guest's name.

import { face } from "./cards.js";
import { send } from "./connection.js";
import { button, capital, form, h, withValue } from "./dom.js";
import { page, recall, remember, update } from "./store.js";

/** @param {import("./dom.js").Child[]} children */
export function titled(...children) {
  const fan = ["AS", "KS", "10S"].map((card) => face(card));
  return h(
    "main.home",
    {},
    h("div.fan", { "aria-hidden": true }, fan),
    h("h1", {}, "Thirty-One"),
    children,
  );
}

/** @param {Welcome} welcome */
export function home(welcome) {
  const level = page.level ?? welcome.level;
  const last = recall("table");
  /** @param {string} against */
  const open = (against) => {
    remember("name", page.name);
    send("open", { name: page.name.trim() || welcome.name, against });
  };
  const levels = welcome.levels.map((each) =>
    button("button", capital(each), () => update({ level: each }), {
      "aria-pressed": String(each === level),
    }),
  );
  return titled(
    h("p.quiet", {}, "Three cards, and the nerve to knock."),
    h(
      "div.panel",
      {},
      nameField(welcome.name),
      h("div.choice", { role: "group", "aria-label": "The computer's level" }, levels),
      button("button.primary", "Play the computer", () => open(level)),
      button("button", "Open a table for friends", () => open("")),
    ),
    h(
      "p.row",
      {},
      last && h("a", { href: `?table=${last}` }, "Back to your last table"),
      button("button.link", "How to play", () => update({ sheet: "help" })),
    ),
  );
}

/** @param {State} state */
export function sitDown(state) {
  const { suggestion } = page;
  /** @param {string} name */
  const sit = (name) => {
    remember("name", page.name);
    send("sit", { name });
  };
  const host = state.members.find((member) => member.host);
  return titled(
    h("p.quiet", {}, h("bdi", {}, host?.name), " invites you to the table."),
    form(
      "form.panel",
      () => sit(page.name),
      nameField(""),
      suggestion
        ? button("button.primary", `Sit down as ${suggestion}`, () => sit(suggestion))
        : h("button.primary", { key: "sit" }, "Sit down"),
      state.game &&
        h(
          "p.quiet",
          {},
          "A match is on. You can watch it and play in the next. If you were playing on another ",
          "phone, sit down and ask the host to hand you your seat.",
        ),
    ),
  );
}

/** @param {string} placeholder */
function nameField(placeholder) {
  const oninput = withValue((name) => update({ name, suggestion: null }));
  const input = { value: page.name, placeholder, oninput, autocomplete: "nickname" };
  return h("label.field", {}, "Your name", h("input", { ...input, maxlength: 500 }));
}
