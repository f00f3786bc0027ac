// What the site adds to the start page's menu.

import { installedFromSafari, restore } from "./backups.js";
import { button, h } from "./dom.js";
import { checkOffline } from "./offline.js";
import { changes, page, update } from "./store.js";

const ABOUT = `They are kept only in this browser, which may clear them, so keep a copy. Restoring
  a copy adds its games to these, and is the way to move from another device.`;
const BEFORE_INSTALLING = `An app on the home screen starts with no games. Download yours here,
  then restore them there.`;
const PREPARING = "Preparing for offline play…";
const READY = "Ready to play offline. Your browser can add it to the home screen.";

/** @param {Order} order */
export function siteMenu(order) {
  const known = { offline: PREPARING, otherPaths: false };
  const chooser = () => /** @type {HTMLInputElement} */ (document.getElementById("backup"));

  function onchange() {
    const [file] = chooser().files ?? [];
    chooser().value = "";
    if (file) restore(order, file);
  }

  /** @param {Partial<typeof known>} changed */
  function show(changed) {
    const { offline, otherPaths } = Object.assign(known, changed);
    const download = button("button", "Download my games", () => order({ type: "dump" }));
    const choose = button("button", "Restore", () => chooser().click());
    const extras = [
      h("h3", "Your games"),
      h("p.about", ABOUT),
      h("div.row", download, choose),
      otherPaths && button("button", "Add games from other addresses", () => restore(order)),
      h("input", { id: "backup", type: "file", hidden: true, onchange }),
      h("p.about", offline),
      installedFromSafari === false && h("p.about", BEFORE_INSTALLING),
      h("a.link", { href: "licences.txt" }, "Licences"),
    ];
    update({ extras });
  }

  async function check() {
    show({ offline: PREPARING });
    const why = await checkOffline();
    show({ offline: why ? `There is no offline play, because ${why}.` : READY });
  }

  /** Now, and whenever the menu is opened. */
  function keepChecking() {
    let isOpen = page.sheet === "menu";
    changes.addEventListener("change", () => {
      const wasOpen = isOpen;
      isOpen = page.sheet === "menu";
      if (isOpen && !wasOpen) check();
    });
    check();
  }

  show({});
  return { show, keepChecking };
}
