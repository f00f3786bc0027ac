// A thin bar along the top of every screen, for as long as something is being downloaded.

import { h, patch } from "./dom.js";
import { update } from "./store.js";

const STALLED = "Waiting for the network…";

const box = document.body.appendChild(document.createElement("div"));
box.id = "progress";

/** @param {Progress | null} progress */
export function showProgress(progress) {
  if (!progress) return patch(box, []);
  const { what, percent, stalled } = progress;
  patch(box, [
    percent < 100 && h("progress", { value: percent, max: 100, "aria-label": `Loading ${what}` }),
    stalled && h("p.notice", { role: "status" }, STALLED),
  ]);
  if (what === "the game") update({ loading: stalled ? STALLED : `Loading the game… ${percent}%` });
}
