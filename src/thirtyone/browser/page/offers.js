// What the table offers: finding an offer, showing it as a button, and taking it.

import { ask, send, token } from "./connection.js";
import { button, h } from "./dom.js";
import { KEYS } from "./keys.js";
import { chosen, page, update } from "./store.js";

/**
 * @param {Kind} kind
 * @param {string} [target]
 */
export function offer(kind, target) {
  return page.state?.offers.find(
    (each) => each.kind === kind && each.target === (target ?? each.target),
  );
}

/** @param {Place} place */
export function offersIn(place) {
  return page.state?.offers.filter((each) => each.place === place) ?? [];
}

/** An answered puzzle still offers its moves, but what it awaits is the way on. */
export function yourTurn() {
  return offersIn("move").length > 0 && !offersIn("next").some((each) => each.main);
}

/** @param {Offer} offered */
export function meaning({ kind, target, value, label, confirm }) {
  return [kind, target, value, label, confirm].join("|");
}

/**
 * @param {Offer} offered
 * @param {string} value what the offer left open
 * @param {Partial<Offer>} wording a `label` or `confirm` that takes account of the value
 */
export async function take(offered, value = "", wording = {}) {
  // Only an option, which is sent as its field is left, may have something waiting behind it.
  if (page.pending.some(({ ask }) => ask.type !== "act" || ask.kind !== "option")) return null;
  const { label, confirm } = { ...offered, ...wording };
  const request = act(offered, value);
  const go = () => ask(request, label, meaning(offered));
  if (!confirm) return go();
  update({ question: { text: confirm, yes: [label, go], offer: offered } });
  return null;
}

/** @type {(kind: Kind, value?: string, target?: string) => unknown} Take it if it is offered. */
export function takeKind(kind, value, target) {
  const offered = offer(kind, target);
  return offered && take(offered, value);
}

/**
 * @param {Offer} offered
 * @param {string} open
 * @returns {Ask}
 */
function act({ kind, target, value }, open) {
  return { type: "act", id: token(), kind, target, value: value || open, at: page.state?.at ?? "" };
}

/** @param {Offer} offered */
export function isPending(offered) {
  return page.pending.some((each) => each.means === meaning(offered));
}

/**
 * What makes an element the control of an offer, or a disabled one that keeps its place.
 * @param {Offer | undefined} offered
 */
export function taking(offered) {
  if (!offered) return { type: "button", disabled: true };
  const wayOn = offered.main && offered.place === "next" ? KEYS.main : "";
  return {
    type: "button",
    onclick: () => take(offered),
    "data-means": meaning(offered),
    "data-marked": offered.marked,
    "aria-busy": isPending(offered),
    "aria-keyshortcuts": `${KEYS[offered.kind] ?? ""} ${wayOn}`.trim() || null,
  };
}

/**
 * @param {Offer} offered
 * @param {string} tag
 * @param {import("./dom.js").Child} label
 */
export function offerButton(offered, tag = "button", label = offered.label) {
  const props = { ...taking(offered), key: meaning(offered), marks: { primary: offered.main } };
  return h(tag, { ...props, title: offered.about || null }, label);
}

/** @param {Offer} offered */
export function offerLink(offered) {
  return offerButton({ ...offered, main: false }, "button.link");
}

/** @type {(tag: string, label: string, sheet: import("./store.js").Sheet) => import("./dom.js").Shape} */
export function sheetButton(tag, label, sheet) {
  return button(tag, label, () => update({ sheet }), {
    key: label,
    "aria-keyshortcuts": KEYS[sheet],
  });
}

/** Whether the menu has a seat to see to. */
export function menuNeeded() {
  return Boolean(page.state?.game) && Boolean(offer("stand_in") ?? offer("hand_over"));
}

export function menuButton() {
  return sheetButton(menuNeeded() ? "button.link.needed" : "button.link", "Menu", "menu");
}

let told = "";

/** The sheet and the pace are the page's to decide, even offline. This has the table follow. */
export function keepTableInStep() {
  const [sheet, pace] = [offer(page.sheet === "stats" ? "stats" : "close_stats"), offer("pace")];
  const behind = [sheet, pace && pace.about !== chosen("pace") ? pace : undefined];
  const telling = page.online
    ? behind.map((each) => each?.kind).join() + (pace && chosen("pace"))
    : "";
  if (telling === told) return;
  told = telling;
  for (const each of behind) if (each) send(act(each, each === pace ? chosen("pace") : ""));
}
