// The ways to a campaign's story: as a dot among the first, as a notable one, or by its number.

import { button, html, svg } from "../../render/html/assets/dom.js";
import { FigureView } from "../../render/html/assets/figure.js";
import { fixed } from "../../render/html/assets/format.js";
import { MIDDLE, drawLegend, label, nothingToDraw } from "../../render/html/assets/labels.js";
import { drawCard } from "../../render/html/assets/page.js";
import { extent, linearScale, seriesColour } from "../../render/html/assets/scale.js";
import { openTrace } from "./trace.js";

/** @import { Drawing, Pair } from "../../render/html/assets/types.js" */
/** @typedef {{ run: number, outcome: string, end_day: number, ufos: number }} Campaign */
/** @typedef {{ name: string, run: number, detail: string }} Notable */
/** @typedef {{ campaign: Campaign, x: number, y: number }} Dot */

/** Shapes as well as colours tell the outcomes apart. */
const OUTCOMES = {
  survived: "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0 -11 0",
  lost: "m-6 -5h12l-6 11z",
  won: "m-5 -5h10v10h-10z",
};
const DOT_PITCH = 14;
const TALLEST_PILE = 112;

/** @param {string} outcome @param {number} x @param {number} y */
function drawDot(outcome, x, y) {
  const index = Object.keys(OUTCOMES).indexOf(outcome);
  return svg("path", {
    d: `M${x} ${y}${Object.values(OUTCOMES)[index]}`,
    fill: seriesColour(index),
    class: "dot",
  });
}

/** @param {Campaign[]} campaigns @param {Notable[]} notable */
export function pickerCard(campaigns, notable) {
  /** @type {Dot[]} */
  const dots = [];
  const choose = (/** @type {number} */ x, /** @type {number} */ y) => {
    const dot = dotNear(dots, x, y);
    if (dot) openTrace(`${dot.campaign.run}`);
  };
  const view = new FigureView(
    { draw: (width) => drawPiles(campaigns, dots, width), rows: () => [] },
    "Campaigns",
    choose,
  );
  const caption = `Each dot is one of the first ${campaigns.length} campaigns. Click one to read its trace.`;
  const number = html("input", {
    type: "text",
    name: "campaign",
    inputmode: "numeric",
    placeholder: "number",
    "aria-label": "Open a campaign by its number",
  });
  const form = html("form", {}, number, html("button", {}, "Open"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (number.value.trim()) openTrace(number.value.trim());
  });
  const openers = notable.map(({ name, run, detail }) =>
    button(`${name[0].toUpperCase()}${name.slice(1)}: ${detail}`, () => openTrace(`${run}`)),
  );
  return drawCard(
    "Campaigns",
    caption,
    html("div", {}, html("div", { class: "openers" }, ...openers, form), view.element),
    [],
  );
}

/** @param {Dot[]} dots @param {number} x @param {number} y */
function dotNear(dots, x, y) {
  const distance = (/** @type {Dot} */ dot) => Math.hypot(dot.x - x, dot.y - y);
  return dots.filter((dot) => distance(dot) < 1.5 * DOT_PITCH).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Piles the campaigns up by their UFOs.
 * @param {Campaign[]} campaigns @param {Dot[]} dots Filled with where each went. @param {number} width
 * @returns {Drawing}
 */
function drawPiles(campaigns, dots, width) {
  const domain = extent(campaigns.map(({ ufos }) => ufos));
  if (!domain) return nothingToDraw();
  const scale = linearScale(domain, [16, width - 16], { steps: width / 70, toTicks: true, leastStep: 1 });
  /** @type {Map<number, Campaign[]>} */
  const piles = new Map();
  for (const campaign of [...campaigns].sort((a, b) => a.outcome.localeCompare(b.outcome))) {
    const x = Math.round(scale.at(campaign.ufos) / DOT_PITCH) * DOT_PITCH;
    piles.set(x, [...(piles.get(x) ?? []), campaign]);
  }
  const pitch = Math.min(
    DOT_PITCH,
    TALLEST_PILE / Math.max(...[...piles.values()].map((pile) => pile.length)),
  );
  const floor = TALLEST_PILE + 4;
  const placed = [...piles].flatMap(([x, pile]) =>
    pile.map((campaign, at) => ({ campaign, x, y: floor - 8 - at * pitch })),
  );
  dots.splice(0, dots.length, ...placed.sort((a, b) => a.x - b.x));

  const met = Object.keys(OUTCOMES).filter((outcome) =>
    campaigns.some((campaign) => campaign.outcome === outcome),
  );
  const legend = drawLegend(
    met.map((name) => ({ name, sample: drawDot(name, 9, -4) })),
    floor + 38,
    width,
  );
  const nodes = [
    svg("path", { d: `M0 ${floor + 0.5}H${width}`, stroke: "var(--axis)" }),
    ...scale.ticks.map((tick) => label(fixed(tick, 0), scale.at(tick), floor + 17, MIDDLE)),
    label("UFOs in the whole campaign", width / 2, floor + 35, MIDDLE),
    ...dots.map(({ campaign, x, y }) => drawDot(campaign.outcome, x, y)),
    legend.node,
  ];
  const stops = dots.map(({ x, y }) => /** @type {Pair} */ ([x, y]));
  return { nodes, height: legend.bottom + 2, stops, probe: (x, y) => describeDot(dotNear(dots, x, y)) };
}

/** @param {Dot | undefined} dot */
function describeDot(dot) {
  if (!dot) return undefined;
  const { run, outcome, end_day, ufos } = dot.campaign;
  return {
    title: `Campaign ${run}`,
    rows: [
      { name: outcome, value: `day ${end_day}` },
      { name: "UFOs", value: fixed(ufos, 0) },
    ],
    highlight: [
      svg("circle", { cx: dot.x, cy: dot.y, r: 9, fill: "none", stroke: "var(--ink)", "stroke-width": 1.5 }),
    ],
  };
}
