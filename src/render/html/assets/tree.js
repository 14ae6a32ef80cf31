// A tree on a time axis: a row for each topic, joined to those that lead to it.

import { svg } from "./dom.js";
import { END, HALO, INK, MIDDLE, drawLegend, label, lineSample, nothingToDraw } from "./labels.js";
import { shorten, textWidth, widest } from "./labels.js";
import { linearScale, seriesColour } from "./scale.js";

/** @import { Scale } from "./scale.js" */
/** @import { Drawing, Figure, TimeTree, TreeRow } from "./types.js" */

/** @param {TimeTree} tree @returns {Figure} */
export function treeFigure(tree) {
  const titles = tree.series.flatMap((name) => ["5%", "median", "95%", "share"].map((it) => `${name} ${it}`));
  const cells = (/** @type {TreeRow} */ row) =>
    row.spans.flatMap((span) => (span ? [...span[0], span[1]] : [null, null, null, 0]));
  return {
    draw: (width) => drawTree(tree, width),
    rows: () => [
      ["topic", "size", "first day", ...titles],
      ...tree.rows.map((row) => [row.label, row.detail, row.from, ...cells(row)]),
    ],
  };
}

/** @param {TimeTree} tree @param {number} width @returns {Drawing} */
function drawTree(tree, width) {
  const { days, series, rows } = tree;
  if (rows.length === 0) return nothingToDraw();
  const samples = series.map((name, at) => ({ name, sample: lineSample({ stroke: seriesColour(at) }) }));
  const legend = drawLegend(samples, 0, width);
  const names = Math.min(widest(rows.map((row) => row.label)) + 12, width * 0.4);
  const x = linearScale(days, [names, width - 14], { steps: (width - names) / 70 });
  const [top, pitch] = [legend.bottom + 44, Math.max(18, 5 * series.length + 5)];
  const middle = (/** @type {number} */ index) => top + (index + 0.5) * pitch;
  const bottom = top + rows.length * pitch;

  const links = (/** @type {number} */ index, stroke = "var(--axis)") =>
    rows[index].parents.map((parent) => {
      const [from, to] = [parent, index].map((at) => x.at(firstDay(rows[at])));
      const bend = (middle(parent) + middle(index)) / 2;
      const d = `M${from} ${middle(parent)}C${from} ${bend} ${to} ${bend} ${to} ${middle(index)}`;
      return svg("path", { d, stroke, fill: "none" });
    });
  const drawRow = (/** @type {TreeRow} */ row, /** @type {number} */ index) => {
    const [start, y] = [x.at(row.from), middle(index)];
    const open = { x: start, y: y - pitch / 2 + 2, width: x.at(days[1]) - start, height: pitch - 4 };
    return svg(
      "g",
      {},
      label(shorten(row.label, names - 8), names - 8, y + 4, { ...END, ...INK }),
      svg("rect", { ...open, rx: 2, ...INK, opacity: 0.06 }),
      ...row.spans.flatMap((span, at) => {
        const [level, was] = [y + 5 * (at - (series.length - 1) / 2), row.was?.[at]];
        const pin = { stroke: seriesColour(at), "stroke-width": 1.5, "stroke-dasharray": "3 2" };
        return [
          span && drawSpan(span, x, level, at),
          was !== undefined &&
            was <= days[1] &&
            svg("path", { d: `M${x.at(was)} ${level - 6.5}v13`, ...pin }),
        ];
      }),
    );
  };
  /** @type {Drawing["probe"]} */
  const probe = (_, y) => {
    const index = Math.floor((y - top) / pitch);
    const row = rows[index];
    if (!row) return undefined;
    const needs = row.parents.map((parent) => rows[parent].label).join(", ");
    const finishes = row.spans.map((span, at) => ({
      name: series[at],
      value:
        (span ? `day ${span[0][1]}, in ${Math.round(100 * span[1])}%` : "never") +
        (row.was?.[at] === undefined ? "" : `; was day ${row.was[at]}`),
      colour: seriesColour(at),
    }));
    const band = svg("rect", { y: top + index * pitch, width, height: pitch, rx: 4, ...INK, opacity: 0.06 });
    return {
      title: `${row.label}, ${row.detail}`,
      rows: [...finishes, ...(needs ? [{ name: "after", value: needs, isMinor: true }] : [])],
      highlight: [band, ...links(index, "var(--ink)")],
    };
  };
  const ticks = x.ticks.flatMap((day) =>
    [top - 6, bottom + 16].map((y) => label(`${day}`, x.at(day), y, MIDDLE)),
  );
  const nodes = [
    legend.node,
    svg("g", {}, ...ticks, label("day", names - 20, top - 6, END), ...drawMarks(tree, x, top, bottom)),
    svg("g", { opacity: 0.7 }, ...rows.flatMap((_, index) => links(index))),
    svg("g", {}, ...rows.map(drawRow)),
  ];
  const stops = rows.map((_, index) => /** @type {[number, number]} */ ([width / 2, middle(index)]));
  return { nodes, height: bottom + 22, probe, stops };
}

/**
 * Where a row's links meet: at its earliest median, or else where it opens.
 * @param {TreeRow} row
 */
function firstDay(row) {
  const medians = row.spans.flatMap((span) => (span ? [span[0][1]] : []));
  return medians.length > 0 ? Math.min(...medians) : row.from;
}

/**
 * A hollow dot is one that fewer than half of the cases reach.
 * @param {[number[], number]} span @param {Scale} x @param {number} y @param {number} series
 */
function drawSpan([[early, median, late], share], x, y, series) {
  const stroke = seriesColour(series);
  return svg(
    "g",
    { stroke, "stroke-width": 1.5 },
    svg("path", { d: `M${x.at(early)} ${y}H${x.at(late)}`, opacity: 0.6 }),
    svg("circle", { cx: x.at(median), cy: y, r: 3, fill: share < 0.5 ? "var(--card)" : stroke }),
  );
}

/** @param {TimeTree} tree @param {Scale} x @param {number} top @param {number} bottom */
function drawMarks({ marks, days }, x, top, bottom) {
  const places = marks.map((mark) => x.at(mark.x?.[0] ?? 0));
  return marks.flatMap((mark, at) => {
    const room = (places[at + 1] ?? x.at(days[1])) - places[at] - 6;
    const line = svg("path", {
      d: `M${places[at]} ${top}V${bottom}`,
      stroke: "var(--axis)",
      "stroke-dasharray": "3 3",
    });
    const text = label(shorten(mark.label, room), places[at], top - 24, { ...HALO, ...INK });
    return room > textWidth("ab…") ? [line, text] : [line];
  });
}
