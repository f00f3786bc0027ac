// Small parts that several screens use.

import { button, capital, form, h, texts } from "./dom.js";
import { menuButton, offer, offerButton, yourTurn } from "./offers.js";
import { page, update } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

/** So many letters of a name's end stay in sight, if it begins like another. */
const TAIL = 3;

/** @param {number} amount */
export function dollars(amount) {
  return `$${amount.toLocaleString("en")}`;
}

/** As in "$95" and "2 lives". */
export function chips(amount = 0, lives = false) {
  return lives ? counted(amount, "life", "lives") : dollars(amount);
}

/** As in "+$5" and "-1 life". */
export function signed(amount = 0, lives = false) {
  return (amount < 0 ? "-" : amount > 0 ? "+" : "") + chips(Math.abs(amount), lives);
}

/** As in "1 game" and "2,000 games". */
export function counted(number = 0, one = "", many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function toStart() {
  return h("a.link", { href: "." }, "Go to the start page");
}

/** @type {(label: Child, about: Child) => Child} A button's label, with a lesser line under it. */
export function captioned(label, about) {
  return [label, " ", about && h("small", about)];
}

export function turnFlag() {
  return yourTurn() && h("span.flag", "your turn");
}

export function flags() {
  return page.state?.flags.map(({ kind, label }) => h("span.flag", { key: kind }, label));
}

/**
 * One choice out of a few.
 * @param {string} label
 * @param {(string | { name: string, label: string, key?: string })[]} items
 * @param {string | undefined} current
 * @param {(name: string) => void} pick
 */
export function choice(label, items, current, pick) {
  const buttons = items.map((item) => {
    const { name, label, key } = typeof item === "string" ? { name: item, label: item } : item;
    const props = {
      key: label,
      "aria-pressed": String(name === current),
      "aria-keyshortcuts": key,
    };
    return button("button", capital(label), () => pick(name), props);
  });
  return h("div.choice", { role: "group", "aria-label": label }, buttons);
}

/**
 * @param {Described[]} presets
 * @param {string} current
 * @param {(name: string) => void} pick
 */
export function presetChoice(presets, current, pick) {
  const about = presets.find((each) => each.name === current)?.about;
  const caption = h("p.about.centred", { "aria-live": "polite" }, about);
  return h("div", choice("Game", presets, current, pick), caption);
}

/**
 * A name that is cut short to fit, in such a way that it can still be told from the `others`.
 * @param {string} name
 * @param {{ name: string }[]} others
 */
export function shortName(name, others) {
  const lettersOf = (/** @type {string} */ text) => text.match(/\P{M}\p{M}*/gu) ?? [text];
  const letters = lettersOf(name);
  const shared = others.map((other) => {
    const theirs = other.name === name ? [] : lettersOf(other.name);
    return [...letters, ""].findIndex((letter, n) => letter !== theirs[n]);
  });
  const cut = Math.min(Math.max(...shared), letters.length - TAIL);
  if (cut < TAIL) return h("bdi.name", { title: name }, h("span.tail.clipped", name));
  return h(
    "bdi.name",
    { title: name, role: "img", "aria-label": name },
    h("span.head.clipped", letters.slice(0, cut).join("")),
    h("span.tail.clipped", letters.slice(cut).join("")),
  );
}

/**
 * Everyone at the table, and what can be done about each.
 * @param {State} state
 * @param {Offer[]} personal
 */
export function members(state, personal = []) {
  const rows = state.members.map((member) => {
    const { name, level } = member;
    const tags = [
      name === state.you && "you",
      member.host && "host",
      level && (level === name.toLowerCase() ? "computer" : `${level} computer`),
      member.left ? "has left" : member.away && "away",
      member.stand_in && "the computer is playing",
      member.sits_out ? "sitting out" : !member.plays_next && !member.away && "no seat",
      state.game && member.seat === null && member.plays_next && "plays the next match",
    ];
    const removal = offer("remove", name);
    const rest = personal.filter((each) => each.person === name && each !== removal);
    return h(
      "li.entry",
      { key: name },
      h("span", h("b", h("bdi", name)), " ", h("small", tags.filter(Boolean).join(" · "))),
      removal && offerButton(removal, "button.link", ["Remove", h("span.unseen", ` ${name}`)]),
      rest.map((each) => offerButton(each)),
    );
  });
  return h("ol", rows);
}

/** @param {Links} links */
export function invitation(links) {
  const local = "These links work only on this computer. To let phones in, start the server with ";
  const qr = { src: links.qr, alt: "QR code of the link to play", width: 152, height: 152 };
  return h(
    "div.invitation.column",
    links.local ? h("p.about", local, h("code", "thirty-one serve --lan")) : h("img", qr),
    copyable("Link to play", links.invite),
    copyable("Link to watch, for a TV", links.watch),
  );
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text, tag = "input") {
  const copy = (/** @type {HTMLFormElement} */ { copied }) => {
    copied.select();
    // navigator.clipboard exists only over HTTPS, and a home network has plain HTTP.
    if (document.execCommand("copy")) update({ copied: text });
  };
  const caption = h("span.clipped", { marks: { unseen: tag === "textarea" } }, label);
  return form(
    "form.copyable",
    copy,
    h("label.field", caption, h(tag, { name: "copied", readonly: true, value: text })),
    h("button", { "aria-label": `Copy: ${label}` }, page.copied === text ? "Copied" : "Copy"),
  );
}

/** What is so at present. The table lists the oldest first. */
export function notices() {
  const lines = (page.state ?? page.welcome)?.notices ?? [];
  const unsaved = page.state?.unsaved;
  return [unsaved && h("p.notice.trouble", unsaved), texts("p.notice", [...lines].reverse())];
}

/**
 * @param {string[]} heads
 * @param {Child[][]} rows
 */
export function grid(heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...rest]) =>
    h("tr", h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", cell))),
  );
  return h("table", h("thead", h("tr", head)), h("tbody", body));
}

/**
 * A screen that scrolls between its bar and its buttons.
 * @type {(tag: string, bar: Child, body: Child, foot?: Child) => Child}
 */
export function framed(tag, bar, body, foot) {
  const scrolling = h("div.body", { tabindex: -1, "data-focus": true }, notices(), body);
  return h(`${tag}.framed`, h("header.bar", bar), scrolling, foot && h("footer.row", foot));
}

/** @param {string} title */
export function titleBar(title) {
  const home = h("a.link.sign", { href: ".", "aria-label": "Go to the start page" }, "‹");
  return [home, h("h1", title), flags(), menuButton()];
}
