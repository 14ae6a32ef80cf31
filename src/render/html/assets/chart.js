// Curves with their bands, and stacked areas.

import { svg } from "./dom.js";
import { figure, tickLabel } from "./format.js";
import {
  END,
  MIDDLE,
  areaSample,
  drawLegend,
  label,
  lineSample,
  nothingToDraw,
  shorten,
  textWidth,
  widest,
} from "./labels.js";
import { drawMarks } from "./marks.js";
import { clamp, extent, linearScale, nearestIndex, seriesColour, seriesDashes } from "./scale.js";

/** @import { LegendEntry } from "./labels.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Chart, Drawing, Figure, Tip, TipRow, Value } from "./types.js" */
/**
 * @typedef {object} Plot
 * @property {Chart} chart
 * @property {Value[][]} heights By series: its values, or in a stack the top of its area.
 * @property {Scale} x
 * @property {Scale} y
 * @property {{ left: number, right: number, top: number, bottom: number }} box
 */

const BAND_OPACITY = 0.17;
const BASELINE = { "stroke-dasharray": "4 4", "stroke-width": 1.5 };
const MOST_BORDERS = 3;
const MOST_TIP_ROWS = 14;

/** @param {Chart} chart @returns {Figure} */
export function chartFigure(chart) {
  return { draw: (width) => drawChart(chart, width), rows: () => chartRows(chart) };
}

/** @param {Chart} chart */
function chartRows(chart) {
  /** @type {[string, Value[]][]} */
  const columns = [[chart.x.label, chart.xs]];
  for (const { name, values, bands, baseline } of chart.series) {
    columns.push([name || chart.y.label, values]);
    for (const band of bands) {
      columns.push([`${name}, ${band.name}: low`, band.low], [`${name}, ${band.name}: high`, band.high]);
    }
    if (baseline) columns.push([`${name}, baseline`, baseline]);
  }
  return [columns.map(([name]) => name), ...chart.xs.map((_, at) => columns.map(([, values]) => values[at]))];
}

/** @param {Chart} chart @param {number} width @returns {Drawing} */
function drawChart(chart, width) {
  const plot = layOutPlot(chart, width);
  if (!plot) return nothingToDraw();
  const layers = chart.series.map((_, index) => (chart.stacked ? drawLayer : drawCurve)(plot, index));
  const legend = drawLegend(legendEntries(chart, layers), plot.box.bottom + 42, width);
  const places = chart.xs.map(plot.x.at);
  const dashed = stackBaselines(chart).map((tops) =>
    svg("path", {
      class: "baseline",
      d: linePath(plot, tops),
      fill: "none",
      stroke: "var(--ink)",
      ...BASELINE,
    }),
  );
  return {
    nodes: [
      drawAxes(plot, width),
      svg("g", {}, ...[...layers].reverse(), ...dashed),
      drawMarks(plot),
      legend.node,
    ],
    height: legend.bottom + 2,
    probe: (x, y) => (y <= plot.box.bottom + 20 ? chartTip(plot, nearestIndex(places, x), y) : undefined),
    stops: places.map((x) => [x, plot.box.top]),
  };
}

/** @param {Chart} chart @returns {Value[][]} */
function stackHeights({ xs, series, stacked }) {
  const floor = xs.map(() => 0);
  return series.map(({ values }) =>
    xs.map((_, at) => {
      const value = values[at] ?? null;
      return stacked && value !== null ? (floor[at] += value) : value;
    }),
  );
}

/**
 * The borders between a stack's areas as they were when pinned. Of many, only the top can be told apart.
 * @param {Chart} chart
 */
function stackBaselines(chart) {
  if (!chart.stacked || !chart.series.some(({ baseline }) => baseline)) return [];
  const series = chart.series.map((it) => ({ ...it, values: it.baseline ?? [] }));
  const borders = stackHeights({ ...chart, series });
  return borders.length > MOST_BORDERS ? borders.slice(-1) : borders;
}

/** @param {Chart} chart @param {number} width @returns {Plot | undefined} */
function layOutPlot(chart, width) {
  const heights = stackHeights(chart);
  const across = extent(chart.xs);
  const drawn = extent(heights.flat());
  if (!across || !drawn) return undefined;
  const around = chart.series.flatMap(({ bands, baseline }) => [
    ...bands.flatMap((band) => [...band.low, ...band.high]),
    ...(baseline ?? []),
  ]);
  around.push(...stackBaselines(chart).flat());
  let [low, high] = extent([...drawn, ...around, ...chart.marks.flatMap((mark) => mark.y ?? [])]) ?? drawn;
  if (low > 0 && (chart.stacked || low < high / 2 || low === high)) low = 0;
  // Rounded shares may add up to a hair over the whole.
  if (chart.y.percent && high > 1 && high < 1.001) high = 1;

  const [top, bottom, right] = [34, 34 + Math.round(clamp(width * 0.38, 180, 290)), width - 14];
  const y = linearScale([low, high], [bottom, top], { steps: 6, toTicks: true });
  const left = Math.ceil(widest(y.ticks.map((tick) => tickLabel(tick, y.step, chart.y)))) + 10;
  const leastStep = !chart.x.percent && chart.xs.every(Number.isInteger) ? 1 : 0;
  const steps = (right - left) / Math.max(38, widest(across.map((end) => figure(end, chart.x))) + 26);
  const x = linearScale(across, [left, right], { steps: Math.min(steps, 16), leastStep });
  return { chart, heights, x, y, box: { left, right, top, bottom } };
}

/** @param {Plot} plot @param {number} width */
function drawAxes({ chart, x, y, box }, width) {
  const gridLine = (/** @type {number} */ tick) => {
    const stroke = tick === 0 ? "var(--axis)" : "var(--grid)";
    return svg("path", { d: `M${box.left} ${Math.round(y.at(tick)) + 0.5}H${box.right}`, stroke });
  };
  const notches = x.ticks.map((tick) => `M${x.at(tick)} ${box.bottom}v5`).join("");
  const below = (/** @type {number} */ tick) => {
    const text = tickLabel(tick, x.step, chart.x);
    return label(text, Math.min(x.at(tick), width - textWidth(text) / 2), box.bottom + 18, MIDDLE);
  };
  return svg(
    "g",
    {},
    label(shorten(chart.y.label, width), 0, 12),
    ...y.ticks.map(gridLine),
    ...y.ticks.map((tick) => label(tickLabel(tick, y.step, chart.y), box.left - 8, y.at(tick) + 4, END)),
    svg("path", { d: notches, stroke: "var(--axis)" }),
    ...x.ticks.map(below),
    label(shorten(chart.x.label, box.right - box.left), (box.left + box.right) / 2, box.bottom + 36, MIDDLE),
  );
}

/**
 * The unbroken stretches between two curves, each place as its x and the two ys.
 * @param {Plot} plot @param {Value[]} first @param {Value[]} second
 */
function stretches({ chart, x, y }, first, second) {
  /** @type {number[][][]} */
  const found = [[]];
  chart.xs.forEach((place, at) => {
    const [a, b] = [first[at], second[at]];
    if (typeof a === "number" && typeof b === "number") found.at(-1)?.push([x.at(place), y.at(a), y.at(b)]);
    else found.push([]);
  });
  // A lone point is given some width, so that it shows.
  const widened = (/** @type {number[]} */ [at, ...ys]) => [-4, 4].map((shift) => [at + shift, ...ys]);
  return found.filter((run) => run.length > 0).map((run) => (run.length > 1 ? run : widened(run[0])));
}

/** @param {Plot} plot @param {Value[]} values */
function linePath(plot, values) {
  return stretches(plot, values, values)
    .map((run) => `M${run.map(([x, y]) => `${x},${y}`).join(" ")}`)
    .join("");
}

/** @param {Plot} plot @param {Value[]} low @param {Value[]} high */
function areaPath(plot, low, high) {
  return stretches(plot, low, high)
    .map((run) => [...run.map(([x, y]) => `${x},${y}`), ...run.map(([x, , y]) => `${x},${y}`).reverse()])
    .map((points) => `M${points.join(" ")}z`)
    .join("");
}

/** @param {Chart} chart @param {number} index */
function hueOf(chart, index) {
  return chart.series[index].hue ?? index;
}

/** @param {number} index */
function seriesStroke(index) {
  return { stroke: seriesColour(index), "stroke-dasharray": seriesDashes(index) };
}

/** @param {Plot} plot @param {number} index */
function drawCurve(plot, index) {
  const { chart } = plot;
  const { values, bands, baseline } = chart.series[index];
  const line = { fill: "none", "stroke-linejoin": "round", ...seriesStroke(hueOf(chart, index)) };
  const shade = { fill: seriesColour(hueOf(chart, index)), opacity: BAND_OPACITY };
  const weight = chart.series.length > 3 ? 1.75 : 2.5;
  return svg(
    "g",
    { class: "series" },
    ...bands.map((band) => svg("path", { d: areaPath(plot, band.low, band.high), ...shade })),
    baseline && svg("path", { class: "baseline", d: linePath(plot, baseline), ...line, ...BASELINE }),
    svg("path", { class: "curve", d: linePath(plot, values), ...line, "stroke-width": weight }),
  );
}

/**
 * Paler, where a stack has come round to a colour again.
 * @param {number} index
 */
function layerOpacity(index) {
  return seriesDashes(index) ? 0.5 : 0.9;
}

/** @param {Plot} plot @param {number} index */
function drawLayer(plot, index) {
  const tops = plot.heights[index];
  const { chart } = plot;
  const { values } = chart.series[index];
  const feet = tops.map((top, at) => (top === null ? null : top - (values[at] ?? 0)));
  const paint = {
    fill: seriesColour(hueOf(chart, index)),
    "fill-opacity": layerOpacity(hueOf(chart, index)),
    stroke: "var(--card)",
  };
  return svg("path", { class: "series", d: areaPath(plot, feet, tops), ...paint, "stroke-width": 0.75 });
}

/** @param {Chart} chart @param {SVGElement[]} layers @returns {LegendEntry[]} */
function legendEntries(chart, layers) {
  const { series, stacked, y } = chart;
  /** @type {LegendEntry[]} */
  const entries = series.map(({ name }, index) => ({
    name,
    sample: stacked
      ? areaSample(seriesColour(hueOf(chart, index)), layerOpacity(hueOf(chart, index)))
      : lineSample(seriesStroke(hueOf(chart, index))),
    spotlight: (isOn) => layers.forEach((layer, at) => layer.classList.toggle("dim", isOn && at !== index)),
  }));
  const shared = series.length === 1 ? seriesColour(hueOf(chart, 0)) : "var(--muted)";
  series
    .find(({ bands }) => bands.length > 0)
    ?.bands.forEach(({ name }, depth) => {
      entries.push({ name, sample: areaSample(shared, 1 - (1 - BAND_OPACITY) ** (depth + 1)) });
    });
  if (series.some(({ baseline }) => baseline)) {
    entries.push({ name: "pinned baseline", sample: lineSample({ stroke: shared, ...BASELINE }) });
  }
  return entries.length === 1 && entries[0].name === y.label ? [] : entries;
}

/** @param {Plot} plot @param {number} at @param {number} pointerY @returns {Tip} */
function chartTip({ chart, heights, x, y, box }, at, pointerY) {
  const cx = x.at(chart.xs[at]);
  const points = heights.flatMap(({ [at]: height }, index) =>
    height === null ? [] : [{ index, cy: y.at(height) }],
  );
  const shown = points
    .sort((a, b) => Math.abs(a.cy - pointerY) - Math.abs(b.cy - pointerY))
    .slice(0, MOST_TIP_ROWS)
    .sort((a, b) => a.cy - b.cy || b.index - a.index);
  const dot = { cx, r: 4, stroke: "var(--card)", "stroke-width": 1.5 };
  return {
    title: `${chart.x.label}: ${chart.x.percent ? figure(chart.xs[at], chart.x) : chart.xs[at]}`,
    rows: shown.flatMap(({ index }) => seriesTipRows(chart, index, at)),
    highlight: [
      svg("path", { d: `M${cx} ${box.top}V${box.bottom}`, stroke: "var(--muted)" }),
      ...shown.map(({ index, cy }) => svg("circle", { ...dot, cy, fill: seriesColour(hueOf(chart, index)) })),
    ],
  };
}

/** @param {Chart} chart @param {number} index @param {number} at @returns {TipRow[]} */
function seriesTipRows(chart, index, at) {
  const { name, values, bands, baseline } = chart.series[index];
  const shown = (/** @type {Value[]} */ curve) => figure(curve[at], chart.y);
  const details = bands.map((band) => ({
    name: band.name,
    value: `${shown(band.low)} to ${shown(band.high)}`,
  }));
  if (baseline) details.push({ name: "baseline", value: shown(baseline) });
  const isCrowded = chart.series.length > 4;
  const value = shown(values) + (isCrowded && baseline ? ` (was ${shown(baseline)})` : "");
  return [
    { name: name || chart.y.label, value, colour: seriesColour(hueOf(chart, index)) },
    ...(isCrowded ? [] : details.map((row) => ({ ...row, isMinor: true }))),
  ];
}
