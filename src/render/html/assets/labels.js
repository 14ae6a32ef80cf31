// Text inside a drawing: measuring it, fitting it, and legends.

import { svg } from "./dom.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Drawing } from "./types.js" */
/** @typedef {{ name: string, sample: SVGElement, spotlight?: (isOn: boolean) => void }} LegendEntry */

export const FONT = '-apple-system, "Segoe UI", Roboto, "Noto Sans", Helvetica, Arial, sans-serif';
export const MIDDLE = { "text-anchor": "middle" };
export const END = { "text-anchor": "end" };
export const INK = { fill: "var(--ink)" };
/** Keeps text readable on top of curves. */
export const HALO = {
  stroke: "var(--card)",
  "stroke-width": 3,
  "stroke-linejoin": "round",
  "paint-order": "stroke",
};
const LINE_HEIGHT = 20;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `12px ${FONT}`;

/** @param {string} text */
export function textWidth(text) {
  return ruler.measureText(text).width;
}

/** @param {string[]} texts */
export function widest(texts) {
  return texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);
}

/** @param {string} text @param {number} width */
export function shorten(text, width) {
  if (textWidth(text) <= width) return text;
  const kept = [...text.slice(0, width / 3)];
  while (kept.length > 0 && textWidth(`${kept.join("")}…`) > width) kept.pop();
  return `${kept.join("")}…`;
}

/**
 * Lines that break between words.
 * @param {string} text @param {number} width
 */
export function wrap(text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(shorten(word, width));
  }
  return lines;
}

/** @param {string} text @param {number} x @param {number} y @param {Attributes} attributes */
export function label(text, x, y, attributes = {}) {
  return svg("text", { x: x.toFixed(1), y: y.toFixed(1), ...attributes }, text);
}

/** @param {Attributes} stroke */
export function lineSample(stroke) {
  return svg("path", { d: "M0 -4h16", "stroke-width": 2.5, ...stroke });
}

/** @param {string} fill @param {number} opacity */
export function areaSample(fill, opacity = 1) {
  return svg("rect", { x: 2, y: -10, width: 13, height: 12, rx: 3, fill, opacity });
}

/**
 * Entries in as many lines as they need, below `top`.
 * @param {LegendEntry[]} entries
 * @param {number} top
 * @param {number} width
 */
export function drawLegend(entries, top, width) {
  const node = svg("g");
  let [x, bottom] = [Infinity, top];
  for (const { name, sample, spotlight } of entries.filter((entry) => entry.name)) {
    const text = shorten(name, width - 24);
    const length = 22 + textWidth(text);
    if (x + length > width) [x, bottom] = [0, bottom + LINE_HEIGHT];
    const place = { transform: `translate(${x.toFixed(1)} ${bottom - 5})` };
    const entry = node.appendChild(svg("g", place, sample, label(text, 22, 0, INK)));
    entry.addEventListener("pointerenter", () => spotlight?.(true));
    entry.addEventListener("pointerleave", () => spotlight?.(false));
    x += length + 16;
  }
  return { node, bottom };
}

/** @returns {Drawing} */
export function nothingToDraw() {
  return {
    nodes: [label("There is nothing to draw.", 0, 24)],
    height: 40,
    probe: () => undefined,
    stops: [],
  };
}
