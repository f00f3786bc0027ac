// A table with no game on it: the lobby before a match, or a guide's page.

import { refuse } from "./connection.js";
import { capital, form, h } from "./dom.js";
import { menuButton, offer, offerButton, offers, offersIn, take, taking } from "./offers.js";
import { flagsOf, guidance, invitation, members, notices, presetChoice } from "./parts.js";
import { page, remember } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {string} title
 * @param {Child} body
 * @param {Child} foot
 */
function framed(title, body, foot) {
  return h(
    "main.framed",
    {},
    h(
      "header.bar",
      {},
      h("a.link", { href: ".", "aria-label": "Go to the start page" }, "‹"),
      h("h1", {}, title),
      flagsOf(page.state?.flags),
      menuButton(),
    ),
    h("div.body", { tabindex: -1, "data-focus": true }, notices(), body),
    h("footer.row", {}, foot),
  );
}

/** @param {GuideState} guide */
export function guidePage(guide) {
  const listed = offersIn("next").map((each, n) =>
    offerButton(each, "button.rung", [
      h("b", {}, `${n + 1}. `, each.label),
      " ",
      h("small", {}, each.about),
    ]),
  );
  return framed(guide.title, h("section.panel", {}, guidance(guide), listed), null);
}

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
export function lobby(state, welcome) {
  const hosting = offers("option").length > 0;
  const [others, person, deck] = [offersIn("next"), offer("add_person"), offer("deck")];
  const adders = welcome.levels.map((level) =>
    h(
      "button",
      { ...taking(offer("add", level)), "aria-label": `Add a computer player: ${level}` },
      `+ ${capital(level)}`,
    ),
  );
  const players = h(
    "section.panel",
    {},
    h("h2", {}, "At the table"),
    // Above the list, so that they stay where they are as it grows.
    hosting && h("div.row", {}, adders),
    members(state),
    person && addPerson(person),
    !welcome.friends &&
      h(
        "p.about",
        {},
        "Friends on their own phones need a server. Install Thirty-One on a computer, and run ",
        h("code", {}, "thirty-one serve --lan"),
      ),
    h(
      "div.row",
      {},
      offersIn("menu").map((each) => !each.person && offerButton(each, "button.link")),
    ),
  );
  const invite = state.links && [h("h2", {}, "Invite friends"), invitation(state.links)];
  const waiting = hosting ? "Waiting for players…" : "Waiting for the host to deal…";
  return framed(
    "Thirty-One",
    h(
      "div.columns",
      {},
      h(
        "section.panel.game",
        {},
        hosting ? options(state, welcome) : h("h2", {}, "The game"),
        deck && stacking(deck, welcome.largest_deck),
        rules(state),
      ),
      invite && h("section.panel", {}, invite),
      players,
    ),
    others.length ? others.map((each) => offerButton(each)) : h("p", { role: "status" }, waiting),
  );
}

/** @param {Offer} offered */
function addPerson(offered) {
  const add = async () => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("person"));
    if (await take(offered, field.value.trim())) field.value = "";
  };
  const field = h("input", { id: "person", maxlength: 500, placeholder: "Their name" });
  return form(
    "form.copyable",
    add,
    h("label.field", {}, offered.label, field),
    h("button", {}, "Add"),
  );
}

/**
 * @param {Offer} offered
 * @param {number} largest
 */
function stacking(offered, largest) {
  // It is sent as bytes, so that the deck reader sees a file just as it was saved.
  const send = async (/** @type {Blob} */ deck) => {
    if (deck.size > largest) return refuse(`a deck here has at most ${largest / 1000} KB`);
    take(offered, btoa(String.fromCharCode(...new Uint8Array(await deck.arrayBuffer()))));
  };
  const onchange = async (/** @type {Event} */ event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    if (chooser.files?.length) await send(chooser.files[0]);
    chooser.value = "";
  };
  const pasted = () => /** @type {HTMLTextAreaElement} */ (document.getElementById("deck")).value;
  return h(
    "details.stacking",
    {},
    h("summary", {}, offered.label, offered.about && ` (${offered.about})`),
    form(
      "form.invitation",
      () => send(new Blob([pasted()])),
      h(
        "label.field",
        {},
        "Cards, top first",
        h("textarea", { id: "deck", placeholder: "AS KH 8S QD KC JC" }),
      ),
      h("label.field", {}, "Or a deck file", h("input", { type: "file", onchange })),
      h(
        "div.row",
        {},
        offered.about && offerButton(offered, "button", "Shuffle instead"),
        h("button", {}, "Use these cards"),
      ),
    ),
  );
}

/** @param {State} state */
function rules(state) {
  return h("p.about", {}, state.rules.join(" "));
}

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
function options(state, welcome) {
  const [preset, ...single] = state.options ?? [];
  const pick = (/** @type {string} */ name) => {
    remember("preset", name);
    set(preset.name, name);
  };
  return [
    h("div", {}, presetChoice(welcome.presets, preset.value, pick)),
    h("details", {}, h("summary", {}, "Change single rules"), single.map(option)),
  ];
}

/**
 * @param {string} name
 * @param {string} value
 */
function set(name, value) {
  const offered = offer("option", name);
  return offered && take(offered, value);
}

/** @param {TableOption} each */
function option({ name, label, about, value, choices, optional }) {
  const onchange = async (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const typed = field.value;
    await set(name, typed);
    // Refused or not, the field shows what the table has.
    const held = page.state?.options?.find((each) => each.name === name);
    if (held && field.value === typed) field.value = held.value;
  };
  /** @type {Record<string, string>} */
  const words = { true: "Yes", false: "No" };
  const control = choices
    ? h(
        "select",
        { onchange, value },
        choices.map((choice) => h("option", { value: choice }, words[choice] ?? capital(choice))),
      )
    : h("input", {
        inputmode: "numeric",
        maxlength: 20,
        placeholder: optional && "None",
        value,
        onchange,
      });
  const caption = h("span", {}, label, h("small", {}, capital(about)));
  return h("label.option", { key: name }, caption, control);
}
