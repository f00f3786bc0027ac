// What the site adds to the start page's menu.

import { LARGEST_STORE } from "./build.js";
import { button, h } from "./dom.js";
import { update } from "./store.js";

/**
 * @param {(order: ToWorker) => void} order
 * @param {boolean} installed
 */
export function menuItems(order, installed) {
  const chooser = () => /** @type {HTMLInputElement} */ (document.getElementById("backup"));
  const onchange = () => {
    const [file] = chooser().files ?? [];
    chooser().value = "";
    if (!file) return;
    // One byte too many is enough for a refusal.
    const restore = () => order({ type: "restore", file: file.slice(0, LARGEST_STORE + 1) });
    const text = `Replace all the games and progress in this browser with those in ${file.name}?`;
    update({ question: { text, yes: ["Replace them", restore] } });
  };
  return [
    h("h3", {}, "Your games"),
    h("p.about", {}, "They are kept only in this browser, which may clear them. Keep a copy."),
    h(
      "div.row",
      {},
      button("button", "Download my games", () => order({ type: "dump" })),
      button("button", "Restore", () => chooser().click()),
    ),
    h("input", { id: "backup", type: "file", hidden: true, onchange }),
    installed &&
      h("p.about", {}, "Ready to play offline. Your browser can add it to the home screen."),
    h("a.link", { href: "licences.txt" }, "Licences"),
  ];
}

/** @param {Blob} file */
export function save(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: "thirty-one.sqlite3" }).click();
}
