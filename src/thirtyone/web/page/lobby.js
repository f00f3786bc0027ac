// A table before its match: who sits, how to invite more, and the house rules.

import { send } from "./connection.js";
import { button, capital, form, h, withValue } from "./dom.js";
import { page, update } from "./store.js";

/**
 * @param {State} state
 * @param {Welcome} welcome
 */
export function lobby(state, welcome) {
  const enough = state.members.length > 1;
  const adders = welcome.levels.map((level) =>
    button("button", `+ ${capital(level)}`, () => send("add", { level }), {
      "aria-label": `Add a computer player: ${level}`,
    }),
  );
  return h(
    "main.lobby",
    {},
    h(
      "header.bar",
      {},
      h("h1", {}, h("a", { href: "." }, "Thirty-One")),
      button("button.link", "How to play", () => update({ sheet: "help" })),
    ),
    state.links && h("section.panel", {}, h("h2", {}, "Invite friends"), invitation(state.links)),
    form(
      "form.setup",
      () => send("start"),
      h(
        "section.panel",
        {},
        h("h2", {}, "At the table"),
        members(state),
        state.hosting &&
          !state.full && [h("p.quiet", {}, "Add a computer player"), h("div.row", {}, adders)],
      ),
      h(
        "section.panel",
        {},
        h("h2", {}, "House rules"),
        h(
          "ul.plain.quiet",
          {},
          state.rules.map((rule) => h("li", {}, rule)),
        ),
        state.hosting &&
          h("details", {}, h("summary", {}, "Change the rules"), state.options?.map(option)),
      ),
      h(
        "div.start",
        {},
        state.hosting
          ? h(
              "button.primary",
              { disabled: !enough },
              enough ? `Deal for ${state.members.length} players` : "Waiting for players…",
            )
          : h("p", { role: "status" }, "Waiting for the host to deal…"),
      ),
    ),
  );
}

/** @param {NonNullable<State["links"]>} links */
export function invitation(links) {
  return h(
    "div.invitation",
    {},
    links.local
      ? h(
          "p.quiet",
          {},
          "These links work only on this computer. To let phones in, start the server with ",
          h("code", {}, "thirty-one serve --lan"),
        )
      : h("img", { src: links.qr, alt: "QR code of the link to play", width: 168, height: 168 }),
    copyable("Link to play", links.invite),
    copyable("Link to watch, for a TV", links.watch),
  );
}

/**
 * @param {string} label
 * @param {string} link
 */
function copyable(label, link) {
  const copy = (/** @type {Event} */ event) => {
    const pressed = /** @type {HTMLElement} */ (event.currentTarget);
    pressed.parentElement?.querySelector("input")?.select();
    // navigator.clipboard exists only over HTTPS, and a home network has plain HTTP.
    if (document.execCommand("copy")) pressed.textContent = "Copied";
  };
  return h(
    "div.copyable",
    {},
    h("label.field", {}, label, h("input", { readonly: true, value: link })),
    h("button", { type: "button", onclick: copy, "aria-label": `Copy: ${label}` }, "Copy"),
  );
}

/** @param {State} state */
function members(state) {
  const rows = state.members.map((each) =>
    h("li", { key: each.name }, who(each, state), removal(each, state)),
  );
  return h("ol.members", {}, rows);
}

/**
 * @param {Member} member
 * @param {State} state
 */
export function removal({ name, host }, state) {
  if (name === state.you) return !host && button("button.link", "Leave", () => send("leave"));
  const label = { "aria-label": `Remove ${name}` };
  return state.hosting && button("button.link", "Remove", () => send("remove", { name }), label);
}

/**
 * @param {Member} member
 * @param {State} state
 */
export function who(member, state) {
  const tags = [
    member.name === state.you && "you",
    member.host && "host",
    member.level && `${member.level} computer`,
    member.stand_in ? "the computer is playing" : member.absent && "away",
  ];
  return h(
    "span.who",
    {},
    h("bdi", {}, member.name),
    " ",
    h("small", {}, tags.filter(Boolean).join(" · ")),
  );
}

/** @param {TableOption} each */
function option(each) {
  const { name, value, choices } = each;
  const onchange = withValue((text) => send("option", { name, value: text }));
  /** @type {Record<string, string>} */
  const words = { true: "Yes", false: "No" };
  const control = choices
    ? h(
        "select",
        { onchange, value },
        choices.map((choice) => h("option", { value: choice }, words[choice] ?? capital(choice))),
      )
    : h("input", {
        type: "number",
        inputmode: "numeric",
        min: each.least,
        max: each.most,
        required: !each.optional,
        placeholder: "None",
        value,
        onchange,
        // The browser cannot point at a bad number while the rules are folded away.
        oninvalid: () => document.querySelector("details")?.setAttribute("open", ""),
        // Enter settles the number; it must not also deal.
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          onchange(event);
        },
        disabled: !page.online,
      });
  const about = h("span", {}, each.label, h("small", {}, capital(each.help)));
  return h("label.option", { key: name }, about, control);
}
