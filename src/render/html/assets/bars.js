// Horizontal bars from zero, with their intervals.

import { svg } from "./dom.js";
import { figure } from "./format.js";
import { END, INK, label, nothingToDraw, shorten, textWidth, widest } from "./labels.js";
import { extent, linearScale, seriesColour } from "./scale.js";

/** @import { Scale } from "./scale.js" */
/** @import { Bar, Drawing, Figure } from "./types.js" */

/** @param {Bar[]} bars @returns {Figure} */
export function barsFigure(bars) {
  return {
    draw: (width) => drawBars(bars, width),
    rows: () => [
      ["name", "value", "low", "high", "as shown"],
      ...bars.map((bar) => [bar.label, bar.value, bar.interval?.[0], bar.interval?.[1], bar.text]),
    ],
  };
}

/** @param {Bar[]} bars @param {number} width @returns {Drawing} */
function drawBars(bars, width) {
  const domain = extent(bars.flatMap((bar) => [0, bar.value, ...(bar.interval ?? [])]));
  if (!domain) return nothingToDraw();
  const names = widest(bars.map((bar) => bar.label)) + 12;
  const texts = widest(bars.map((bar) => bar.text)) + 12;
  // Where words would crowd the bars out, they go on a line above them.
  const isTall = names + texts > width * 0.62;
  // And where they would crowd each other, each gets a line.
  const drop = bars.some((bar) => textWidth(bar.label + bar.text) + 12 > width) ? 15 : 0;
  const pitch = isTall ? 40 + drop : 26;
  const x = linearScale(domain, isTall ? [1, width - 1] : [names, width - texts], { steps: 2 });

  const rows = bars.map((bar, index) => {
    const [top, baseline] = [index * pitch, index * pitch + (isTall ? 13 : 17)];
    return svg(
      "g",
      {},
      label(shorten(bar.label, width), 0, baseline, INK),
      label(bar.text, width, baseline + drop, { ...END, ...INK }),
      ...drawBar(bar, x, top + pitch - 13),
    );
  });
  /** @type {Drawing["probe"]} */
  const probe = (_, y) => {
    const index = Math.floor(y / pitch);
    const bar = bars[index];
    if (!bar) return undefined;
    const interval = bar.interval?.map((end) => figure(end)).join(" to ");
    return {
      title: bar.label,
      rows: [
        { name: "value", value: bar.text },
        ...(interval ? [{ name: "interval", value: interval }] : []),
      ],
      highlight: [svg("rect", { y: index * pitch, width, height: pitch, rx: 4, ...INK, opacity: 0.06 })],
    };
  };
  const stops = bars.map((_, index) => /** @type {[number, number]} */ ([width / 2, (index + 0.5) * pitch]));
  return { nodes: [svg("g", {}, ...rows)], height: bars.length * pitch, probe, stops };
}

/** @param {Bar} bar @param {Scale} x @param {number} middle */
function drawBar({ value, interval }, x, middle) {
  const [zero, end] = [x.at(0), x.at(value ?? 0)];
  const fill = seriesColour((value ?? 0) < 0 ? 1 : 0);
  const [low, high] = (interval ?? []).map((limit) => x.at(limit ?? value ?? 0));
  const whisker = `M${low} ${middle - 4}v8m0 -4H${high}m0 -4v8`;
  return [
    svg("rect", {
      x: Math.min(zero, end),
      y: middle - 7,
      width: Math.abs(end - zero),
      height: 14,
      rx: 2,
      fill,
    }),
    svg("path", { d: `M${zero} ${middle - 10}v20`, stroke: "var(--axis)" }),
    interval && svg("path", { d: whisker, stroke: "var(--ink)", "stroke-width": 1.5, fill: "none" }),
  ];
}
