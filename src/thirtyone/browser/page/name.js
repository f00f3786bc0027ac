// Who is playing on this browser. On a server, a name belongs to the browser that claims it first.

import { ask, askForHome, link, opening, token } from "./connection.js";
import { button, h, withValue } from "./dom.js";
import { copyable } from "./parts.js";
import { page, recall, remember, update } from "./store.js";

/** A guest's field is empty, so that typing does not add to the made-up name. */
export function typedName() {
  return page.name ?? (recall("guest") ? "" : (recall("name") ?? ""));
}

export function nameField() {
  const oninput = withValue((name) => update({ name, suggestion: null }));
  const input = { value: typedName(), placeholder: recall("guest") ?? "Guest", oninput };
  const field = h("input", { ...input, autocomplete: "nickname", maxlength: 500 });
  return h("label.field.beside", "Your name", field);
}

/** Once another name is typed: is it the same person's, or someone else's? */
export function nameChoices() {
  const [old, name] = [recall("name"), typedName().trim()];
  if (!old || !name || name === old) return null;
  const keep = () => asPlayer("Your name", askForHome, { old });
  if (recall("guest")) return button("button", "Keep my progress under this name", keep);
  const text = `Move all of ${old}'s games and progress to the name ${name}?`;
  const correct = () => update({ question: { text, yes: ["Move them", keep] } });
  const change = () => asPlayer("Your name", askForHome);
  return h(
    "div.row",
    button("button", "Correct my name", correct),
    button("button", "Change player", change),
  );
}

/**
 * Do something under the name in the field, once it is known to be this browser's. The
 * progress of the `old` name moves to it.
 * @param {string} label
 * @param {(name: string) => unknown} then
 */
export async function asPlayer(label, then, { old = recall("guest") ?? "", sure = false } = {}) {
  if (opening()) return;
  const guest = recall("guest") ?? "";
  const name = typedName().trim() || guest;
  const claim = { name, old: name === old ? "" : old, sure: sure || name === recall("name") };
  const done = await ask({ type: "name", id: token(), ...claim }, label);
  if (done?.clash)
    return askAbout(name, done.clash, (sure) => asPlayer(label, then, { old, sure }));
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
  page.name = null;
}

/** What the start page's menu has about names, on a server. */
export function nameMenu() {
  const { nameLink } = page;
  if (!page.welcome?.friends || !recall("name")) return null;
  const label = "Use my name on another device";
  const share = async (/** @type {string} */ name) =>
    update({ nameLink: await ask({ type: "share", id: token(), name, token: token() }, label) });
  if (!nameLink?.link) return button("button", label, () => asPlayer(label, share));
  const how = `Open this on the other device to play there as ${recall("name")}.`;
  return h(
    "div.invitation.column",
    h("img", { src: nameLink.qr, alt: "The link as a QR code", width: 152, height: 152 }),
    h("p.about", how, " It works once, within a day."),
    copyable("The link", nameLink.link),
  );
}

/** Take the name that another browser has shared, if the page was opened by its link. */
export async function adoptName() {
  const { name: shared } = link();
  if (!shared) return;
  history.replaceState(null, "", location.pathname);
  const done = await ask({ type: "adopt", id: token(), token: shared }, "Your name");
  if (!done?.name) return;
  playAs(done.name, false);
  askForHome();
  update({ question: { text: `This browser now plays as ${done.name} too.` } });
}
