// The lobby: a table before its match.

import { refuse } from "./connection.js";
import { capital, form, h, withValue } from "./dom.js";
import { offer, offerButton, offerLink, offersIn, take, takeKind, taking } from "./offers.js";
import { framed, invitation, members, presetChoice, titleBar } from "./parts.js";
import { page, remember } from "./store.js";

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
export function lobby(state, welcome) {
  const hosting = offer("option");
  const [others, person, deck] = [offersIn("next"), offer("add_person"), offer("deck")];
  const adders = welcome.levels.map((level) => {
    const props = {
      ...taking(offer("add", level)),
      "aria-label": `Add a computer player: ${level}`,
    };
    return h("button", props, `+ ${capital(level)}`);
  });
  const alone =
    "Friends on their own phones need a server. Install Thirty-One on a computer, and run ";
  const own = offersIn("menu").filter((each) => !each.person);
  const players = h(
    "section.panel",
    h("h2", "At the table"),
    // Above the list, so that they stay where they are as it grows.
    hosting && h("div.row", adders),
    members(state),
    person && addPerson(person),
    !welcome.friends && h("p.about", alone, h("code", "thirty-one serve --lan")),
    h("div.row", own.map(offerLink)),
  );
  const game = h(
    "section.panel",
    hosting ? options(state, welcome) : h("h2", "The game"),
    deck && stacking(deck, welcome.largest_deck),
    h("p.about", state.rules.join(" ")),
  );
  const invite =
    state.links && h("section.panel", h("h2", "Invite friends"), invitation(state.links));
  const waiting = hosting ? "Waiting for players…" : "Waiting for the host to deal…";
  return framed(
    "main",
    titleBar("Thirty-One"),
    [game, h("div.columns", invite, players)],
    others.length ? others.map((each) => offerButton(each)) : h("p", { role: "status" }, waiting),
  );
}

/** @param {Offer} offered */
function addPerson(offered) {
  const add = async (/** @type {HTMLFormElement} */ { person }) => {
    if (await take(offered, person.value.trim())) person.value = "";
  };
  const field = h("input", { name: "person", maxlength: 500, placeholder: "Their name" });
  return form("form.copyable", add, h("label.field", offered.label, field), h("button", "Add"));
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
  const onchange = withValue(async (_, chooser) => {
    if (chooser.files?.length) await send(chooser.files[0]);
    chooser.value = "";
  });
  const pasting = h("textarea", { name: "deck", rows: 3, placeholder: "AS KH 8S QD KC JC" });
  const shuffle = offered.about && offerButton(offered, "button", "Shuffle instead");
  return h(
    "details",
    h("summary", offered.label, offered.about && ` (${offered.about})`),
    form(
      "form.column",
      ({ deck }) => send(new Blob([deck.value])),
      h("label.field", "Cards, top first", pasting),
      h("label.field", "Or a deck file", h("input", { type: "file", onchange })),
      h("div.row", shuffle, h("button", "Use these cards")),
    ),
  );
}

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
function options(state, welcome) {
  const [preset, ...single] = state.options ?? [];
  const pick = (/** @type {string} */ name) => {
    remember("preset", name);
    takeKind("option", name, preset.name);
  };
  const singly = h("details", h("summary", "Change single rules"), single.map(option));
  return [presetChoice(welcome.presets, preset.value, pick), singly];
}

/** @param {OptionState} each */
function option({ name, label, about, value, choices, optional }) {
  const onchange = withValue(async (typed, field) => {
    await takeKind("option", typed, name);
    // Refused or not, the field shows what the table has.
    const held = page.state?.options?.find((each) => each.name === name);
    if (held && field.value === typed) field.value = held.value;
  });
  /** @type {Record<string, string>} */
  const words = { true: "Yes", false: "No" };
  const listed = choices?.map((each) => h("option", { value: each }, words[each] ?? capital(each)));
  const number = { inputmode: "numeric", maxlength: 20, placeholder: optional && "None" };
  return h(
    "label.entry",
    { key: name },
    h("div", label, h("p.about", capital(about))),
    listed ? h("select", { value, onchange }, listed) : h("input", { value, onchange, ...number }),
  );
}
