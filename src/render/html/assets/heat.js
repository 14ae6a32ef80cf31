// Heat maps, with each cell's figure where there is room.

import { svg } from "./dom.js";
import { figure } from "./format.js";
import { END, MIDDLE, label, nothingToDraw, shorten, widest } from "./labels.js";
import { clamp, extent } from "./scale.js";

/** @import { Drawing, Figure, HeatMap, Pair } from "./types.js" */
/** @typedef {{ left: number, top: number, wide: number, tall: number }} Grid */

/** Stops along viridis, which brightens steadily for every kind of colour vision. */
const RAMP = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];

/** @param {HeatMap} map @returns {Figure} */
export function heatFigure(map) {
  const cells = () =>
    map.rows.flatMap((row, r) => map.columns.map((column, c) => [column, row, map.values[r]?.[c]]));
  return {
    draw: (width) => drawHeatMap(map, width),
    rows: () => [[map.x.label, map.y.label, map.value.label], ...cells()],
  };
}

/** @param {number} fraction */
function heatColour(fraction) {
  const place = clamp(fraction, 0, 1) * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[index].map(
    (from, channel) => from + (RAMP[index + 1][channel] - from) * (place - index),
  );
  return `rgb(${mixed.map(Math.round).join(",")})`;
}

/** @param {HeatMap} map @param {number} width @returns {Drawing} */
function drawHeatMap(map, width) {
  const range = extent(map.values.flat());
  if (!range || map.rows.length === 0 || map.columns.length === 0) return nothingToDraw();
  const left = Math.min(widest(map.rows), width / 3) + 10;
  const tall = clamp(Math.floor(380 / map.rows.length), 4, 34);
  const grid = { left, top: 24, wide: (width - left) / map.columns.length, tall };
  const bottom = grid.top + tall * map.rows.length;

  /** @type {Drawing["probe"]} */
  const probe = (x, y) => {
    const [column, row] = [Math.floor((x - left) / grid.wide), Math.floor((y - grid.top) / tall)];
    const value = map.values[row]?.[column];
    if (value === undefined) return undefined;
    const outline = { fill: "none", stroke: "var(--ink)", "stroke-width": 2 };
    return {
      title: `${map.value.label}: ${figure(value, map.value)}`,
      rows: [
        { name: map.x.label, value: map.columns[column] },
        { name: map.y.label, value: map.rows[row] },
      ],
      highlight: [svg("rect", { ...heatCell(grid, row, column), ...outline })],
    };
  };
  /** @type {Pair[]} */
  const stops = map.rows.flatMap((_, row) =>
    map.columns.map(
      (_, column) => /** @type {Pair} */ ([left + (column + 0.5) * grid.wide, grid.top + (row + 0.5) * tall]),
    ),
  );
  const nodes = [
    drawHeatCells(map, grid, range),
    drawHeatAxes(map, grid, width),
    drawHeatKey(map, range, bottom + 60, width),
  ];
  return { nodes, height: bottom + 100, probe, stops };
}

/** @param {Grid} grid @param {number} row @param {number} column */
function heatCell({ left, top, wide, tall }, row, column) {
  const [x, next] = [column, column + 1].map((at) => Math.round(left + at * wide));
  const gap = Math.min(wide, tall) > 12 ? 1 : 0;
  return { x, y: top + row * tall, width: next - x - gap, height: tall - gap };
}

/** @param {HeatMap} map @param {Grid} grid @param {Pair} range */
function drawHeatCells(map, grid, [low, high]) {
  const cells = svg("g", MIDDLE);
  const hasRoom =
    grid.tall >= 16 && widest(map.values.flat().map((value) => figure(value, map.value))) + 6 < grid.wide;
  map.values.forEach((values, row) =>
    values.forEach((value, column) => {
      if (value === null) return;
      const fraction = high > low ? (value - low) / (high - low) : 0.5;
      const cell = heatCell(grid, row, column);
      cells.append(svg("rect", { ...cell, fill: heatColour(fraction) }));
      if (!hasRoom) return;
      const ink = { fill: fraction > 0.45 ? "#000" : "#fff" };
      cells.append(
        label(figure(value, map.value), cell.x + cell.width / 2, cell.y + cell.height / 2 + 4, ink),
      );
    }),
  );
  return cells;
}

/** @param {HeatMap} map @param {Grid} grid @param {number} width */
function drawHeatAxes(map, { left, top, wide, tall }, width) {
  const bottom = top + tall * map.rows.length;
  const room = Math.min(widest(map.columns), 120) + 10;
  const [across, down] = [Math.ceil(room / wide), Math.ceil(16 / tall)];
  const columnLabel = (/** @type {string} */ text, /** @type {number} */ at) => {
    const x = left + (at + 0.5) * wide;
    const fits = at % across === 0 && x + room / 2 - 5 <= width;
    return fits && label(shorten(text, across * wide - 4), x, bottom + 16, MIDDLE);
  };
  return svg(
    "g",
    {},
    label(shorten(map.y.label, width), 0, 12),
    ...map.rows.map(
      (text, at) =>
        at % down === 0 && label(shorten(text, left - 9), left - 8, top + (at + 0.5) * tall + 4, END),
    ),
    ...map.columns.map(columnLabel),
    label(shorten(map.x.label, width - left), (left + width) / 2, bottom + 34, MIDDLE),
  );
}

/** @param {HeatMap} map @param {Pair} range @param {number} top @param {number} width */
function drawHeatKey(map, [low, high], top, width) {
  const [steps, step] = [40, 5];
  const swatch = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    svg("rect", { x: at * step, y: top + 7, width: step, height: 10, fill: heatColour(at / (steps - 1)) });
  return svg(
    "g",
    { "shape-rendering": "crispEdges" },
    label(shorten(map.value.label, width), 0, top),
    ...Array.from({ length: steps }, swatch),
    label(figure(low, map.value), 0, top + 32),
    label(figure(high, map.value), steps * step, top + 32, END),
  );
}
