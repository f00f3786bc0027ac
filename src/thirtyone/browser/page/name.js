// Who is playing on this browser. On a server, a name belongs to the browser that claims it first.

import { ask, opening, token } from "./connection.js";
import { button, h, withValue } from "./dom.js";
import { copyable } from "./parts.js";
import { page, recall, remember, update } from "./store.js";

export function typedName() {
  return page.name ?? recall("name") ?? "";
}

export function nameField() {
  const oninput = withValue((name) => update({ name, suggestion: null }));
  const input = { value: typedName(), placeholder: "Guest", oninput, autocomplete: "nickname" };
  const field = h("input", { ...input, maxlength: 500, enterkeyhint: "go" });
  return h("label.field.beside", {}, "Your name", field);
}

/**
 * Do something under the name in the field, once it is known to be this browser's.
 * @param {string} label
 * @param {(name: string) => unknown} then
 */
export async function asPlayer(label, then, sure = false) {
  if (opening()) return;
  const guest = recall("guest") ?? "";
  const name = typedName().trim() || guest;
  const old = name === guest ? "" : guest;
  sure ||= name === recall("name");
  const done = await ask({ type: "name", id: token(), name, old, sure }, label);
  if (done?.clash) return askAbout(name, done.clash, (sure) => asPlayer(label, then, sure));
  if (!done?.name) return;
  playAs(done.name, !name || name === guest);
  await then(done.name);
}

/**
 * @param {string} name
 * @param {Clash} clash
 * @param {(sure: boolean) => void} again
 */
function askAbout(name, { held, why, suggestion }, again) {
  const instead = () => {
    page.name = suggestion;
    again(false);
  };
  const offerAnother = () =>
    update({ question: { text: why, yes: [`Play as ${suggestion}`, instead] } });
  if (held) return offerAnother();
  const text = `Someone has already played here as ${name}. Is that you?`;
  update({
    question: { text, yes: ["Yes, it's me", () => again(true)], no: ["No", offerAnother] },
  });
}

/**
 * @param {string} name
 * @param {boolean} guest
 */
function playAs(name, guest) {
  remember("name", name);
  remember("guest", guest ? name : null);
  page.name = name;
}

/** Make a link that gives this browser's name to another. */
export function shareName() {
  const label = "Use my name on another device";
  asPlayer(label, async (name) => {
    const done = await ask({ type: "share", id: token(), name, token: token() }, label);
    if (done?.link && done.qr) update({ nameLink: { link: done.link, qr: done.qr } });
  });
}

/** What the start page's menu has about names, on a server. */
export function nameMenu() {
  const { nameLink } = page;
  if (!page.welcome?.friends || !recall("name")) return null;
  if (!nameLink) return button("button", "Use my name on another device", shareName);
  const how = `Open this on the other device to play there as ${recall("name")}.`;
  return h(
    "div.invitation.column",
    h("img", { src: nameLink.qr, alt: "The link as a QR code", width: 152, height: 152 }),
    h("p.about", how, " It works once, within a day."),
    copyable("The link", nameLink.link),
  );
}

/** @param {string} link the token of a link from `shareName` */
export async function adoptName(link) {
  history.replaceState(null, "", location.pathname);
  const done = await ask({ type: "adopt", id: token(), token: link }, "Your name");
  if (!done?.name) return;
  playAs(done.name, false);
  update({ question: { text: `This browser now plays as ${done.name} too.` } });
}
