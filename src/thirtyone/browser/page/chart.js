// A line of values against a few marked levels: chances in a review, your form, your money.

import { h } from "./dom.js";

/** Labels are kept this far apart, as a share of the height. */
const LABEL_GAP = 0.13;

/**
 * @param {string} caption
 * @param {number[]} values each in the middle of a column of its own
 * @param {{ label: string, value: number }[]} marks which the chart always takes in
 * @param {import("./dom.js").Child} columns what to lay over the values, if anything
 */
export function chart(caption, values, marks, columns = null) {
  const all = [...values, ...marks.map(({ value }) => value)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const depth = (/** @type {number} */ value) => (high - value) / (high - low || 1);
  const points = values.map((value, n) => `${(n + 0.5) / values.length},${depth(value)}`);
  const levels = marks.map(({ value }) => `M0 ${depth(value)}h1`).join("");
  let last = -1;
  const downwards = [...marks].sort((one, other) => other.value - one.value);
  const labels = downwards.map(({ label, value }) => {
    last = Math.max(depth(value), last + LABEL_GAP);
    return h("span", { "--depth": last }, label);
  });
  const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  const lines = [h("path", { d: levels }), h("polyline", { points: points.join(" ") })];
  const plot = h("div.plot", h("svg", box, lines), columns);
  return h("figure.chart", h("div.scale", labels), plot, h("figcaption", caption));
}
