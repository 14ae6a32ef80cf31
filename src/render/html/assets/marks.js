// The goals, limits and thresholds that are drawn into a chart, with labels that keep out of the way.

import { svg } from "./dom.js";
import { HALO, INK, label, shorten, textWidth } from "./labels.js";
import { clamp } from "./scale.js";

/** @import { Plot } from "./chart.js" */
/** @import { Mark, Pair } from "./types.js" */
/** @typedef {Plot["box"] & { text: string }} MarkBox */
/** @typedef {{ x: number, y: number, width: number }} LabelPlace */

const LABEL_HEIGHT = 13;
const LABEL_INSET = 6;

/** @param {Plot} plot */
export function drawMarks(plot) {
  const boxes = plot.chart.marks.flatMap((mark) => markBox(plot, mark) ?? []);
  const curves = boxes.length > 0 ? pointsOnCurves(plot) : [];
  /** @type {LabelPlace[]} */
  const taken = [];
  const labels = boxes.map((box) => {
    const free = labelPlaces(box, plot.box).filter((place) => !taken.some((other) => overlap(place, other)));
    const place = free.find((place) => !curves.some((point) => covers(place, point))) ?? free[0];
    if (!place) return undefined;
    taken.push(place);
    return label(box.text, place.x, place.y, { ...INK, ...HALO, "font-size": 11.5 });
  });
  return svg("g", {}, ...boxes.map((box) => drawMark(box, plot.box)), ...labels);
}

/** @param {Plot} plot @param {Mark} mark @returns {MarkBox | undefined} */
function markBox({ x, y, box }, mark) {
  const [from, to] = [mark.x?.[0] ?? -Infinity, mark.x?.[1] ?? Infinity];
  if (from > x.domain[1] || to < x.domain[0]) return undefined;
  const [bottom, top] = [y.at(mark.y?.[0] ?? -Infinity), y.at(mark.y?.[1] ?? Infinity)];
  const text = shorten(mark.label, box.right - box.left - 2 * LABEL_INSET);
  return { left: x.at(from), right: x.at(to), top, bottom, text };
}

/** @param {MarkBox} box @param {Plot["box"]} frame */
function drawMark({ left, right, top, bottom, text }, frame) {
  if (Math.abs(bottom - top) < 4) top = bottom = (top + bottom) / 2;
  const isLine = left === right || top === bottom;
  let d = isLine ? `M${left} ${bottom}L${right} ${top}` : `M${left} ${bottom}H${right}V${top}H${left}z`;
  if (left === right && top === bottom) d = `M${left - 5} ${top}l5 -5l5 5l-5 5z`;
  const isBackdrop = !isLine && top === frame.top && bottom === frame.bottom;
  const stroke = isBackdrop ? {} : { stroke: "var(--ink)", "stroke-opacity": 0.5, "stroke-dasharray": "4 3" };
  return svg("path", { class: "mark", d, ...INK, "fill-opacity": 0.06, ...stroke }, svg("title", {}, text));
}

/**
 * Where a label may go, the best first: over and then beside a mark of full height, or along any other.
 * @param {MarkBox} mark @param {Plot["box"]} frame
 * @returns {LabelPlace[]}
 */
function labelPlaces(mark, frame) {
  const width = textWidth(mark.text);
  const isTall = mark.top === frame.top && mark.bottom === frame.bottom;
  const last = frame.right - width - LABEL_INSET;
  const beside = mark.left + LABEL_INSET <= last ? mark.left + LABEL_INSET : mark.right - LABEL_INSET - width;
  const first = Math.max(beside, frame.left);
  const places = Array.from({ length: 60 }, (_, step) =>
    isTall
      ? { x: first, y: frame.top + (step + 1) * (LABEL_HEIGHT + 2), width }
      : { x: first + step * 16, y: mark.top - 5, width },
  );
  if (isTall)
    places.unshift({
      x: clamp((mark.left + mark.right - width) / 2, frame.left, frame.right - width),
      y: frame.top - 5,
      width,
    });
  if (!isTall) places.push(...places.map((place) => ({ ...place, y: mark.bottom + LABEL_HEIGHT })));
  return places.filter(
    ({ x, y }) => (isTall || x <= Math.max(first, mark.right - width)) && y < frame.bottom,
  );
}

/** @param {LabelPlace} a @param {LabelPlace} b */
function overlap(a, b) {
  return Math.abs(a.y - b.y) < LABEL_HEIGHT && a.x < b.x + b.width + 8 && b.x < a.x + a.width + 8;
}

/** @param {LabelPlace} place @param {Pair} point */
function covers({ x, y, width }, [across, down]) {
  return across > x - 4 && across < x + width + 4 && down > y - LABEL_HEIGHT && down < y + 5;
}

/**
 * Points along the curves, close enough together that no label fits between two.
 * @param {Plot} plot
 */
function pointsOnCurves({ chart, heights, x, y }) {
  /** @type {Pair[]} */
  const points = [];
  for (const curve of heights) {
    for (let at = 1; at < curve.length; at++) {
      const [from, to] = [curve[at - 1], curve[at]];
      if (from === null || to === null) continue;
      const [x0, y0, x1, y1] = [x.at(chart.xs[at - 1]), y.at(from), x.at(chart.xs[at]), y.at(to)];
      const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 8);
      for (let step = 0; step < steps; step++)
        points.push([x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
    }
  }
  return points;
}
