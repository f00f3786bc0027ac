// The page's part in keeping games safe: handing over a backup, restoring one, and persisting.

import { LARGEST_STORE } from "./build.js";
import { recall, remember, update } from "./store.js";

/** Only Safari has this. Its installed apps do not share its storage. */
export const installedFromSafari = Reflect.get(navigator, "standalone");

/**
 * A download does nothing in an installed iPhone app, and the share sheet needs a fresh tap.
 * @param {Blob} data
 */
export function save(data) {
  const file = new File([data], "thirty-one.sqlite3", { type: "application/vnd.sqlite3" });
  const link = { href: URL.createObjectURL(file), download: file.name };
  const download = () => Object.assign(document.createElement("a"), link).click();
  if (!navigator.canShare?.({ files: [file] })) return download();
  // Chrome says that it can, and then refuses files of this type.
  const share = () =>
    navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || download());
  /** @type {[string, () => void] | undefined} */
  const no = installedFromSafari ? undefined : ["Download", download];
  update({ question: { text: "Your backup is ready.", yes: ["Share or save", share], no } });
}

/** @type {(order: Order, backup?: Blob) => void} */
export function restore(order, backup) {
  const file = backup?.slice(0, LARGEST_STORE + 1); // One byte too many is enough for a refusal.
  order({ type: "restore", file, name: recall("name") ?? "" });
  update({ question: { text: "Adding the games…" } });
}

/** @param {{ name: string, guest: boolean }} player whom to go on as */
export function restored({ name, guest }) {
  remember("name", name || null);
  remember("guest", guest ? name : null);
  remember("home", null); // The matches that it lists have new IDs.
  remember("restored", "true");
  location.reload();
}

/**
 * Offer once the games that this browser has kept for the site under other paths.
 * @type {(order: Order, copies: string[]) => boolean}
 */
export function offerCopies(order, copies) {
  const key = `copies offered ${new URL(".", location.href).pathname}`;
  if (copies.every((name) => recall(key)?.split("\n").includes(name))) return false;
  const answer = (/** @type {boolean} */ add) => () => {
    remember(key, copies.join("\n"));
    if (add) restore(order);
  };
  const text = "This browser has games from Thirty-One at another address. Add them here?";
  update({ question: { text, yes: ["Add them", answer(true)], no: ["No", answer(false)] } });
  return true;
}

/** Firefox puts the request to the player, who should first know what it is for. */
export async function offerToPersist() {
  if (!recall("game finished") || recall("persisting offered")) return;
  if (!navigator.storage?.persist || (await navigator.storage.persisted())) return;
  remember("persisting offered", "true");
  const refused = { text: "The browser makes no promise. The Menu lets you download a copy." };
  const ask = async () => (await navigator.storage.persist()) || update({ question: refused });
  const text = "A browser that is short of space may clear your games. Ask this one to keep them?";
  update({ question: { text, yes: ["Ask it", ask], no: ["No", () => {}] } });
}
