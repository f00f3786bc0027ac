// Who is playing on this browser. There are no passwords: a name is whoever says that it is theirs.

import { ask, opening, token } from "./connection.js";
import { h, withValue } from "./dom.js";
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
 * Do something under the name in the field, once it is known whose that is.
 * @param {string} label
 * @param {(name: string) => unknown} then
 */
export async function asPlayer(label, then, sure = "") {
  const guest = recall("guest") ?? "";
  const last = recall("name");
  const used = [last?.trim(), guest, ...(recall("names")?.split("\n") ?? [])].filter(Boolean);
  const typed = typedName().trim() || guest;
  let name = used.find((each) => each?.toLowerCase() === typed.toLowerCase()) && typed;
  if (opening()) return;
  if (!name) {
    const done = await ask({ type: "name", id: token(), name: typed, guest, sure }, label);
    if (!done) return;
    if (!done.name) {
      const text = `Someone has already played here as ${typed}. Is that you?`;
      const other = () => update({ name: "" });
      const yes = () => asPlayer(label, then, "yes");
      return update({ question: { text, yes: ["Yes, it's me", yes], no: ["No", other] } });
    }
    name = done.name;
    remember("guest", typed ? null : name);
  }
  remember("names", [...new Set([...used, name])].join("\n"));
  remember("name", name);
  page.name = name;
  await then(name);
}
