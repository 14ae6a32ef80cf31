// Flights seen from above, to one scale in both directions.

import { svg } from "./dom.js";
import { fixed } from "./format.js";
import { HALO, INK, MIDDLE, drawLegend, label, lineSample, nothingToDraw } from "./labels.js";
import { clamp, extent, linearScale, seriesColour } from "./scale.js";

/** @import { Drawing, Figure, Pair, Tracks } from "./types.js" */

const MARGIN = 22;
const NEAR = 24;
/** @type {Record<string, string>} */
const SHAPES = {
  shot: "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0",
  hit: "m0 -5l5 5l-5 5l-5 -5z",
  down: "m-7 -4l3 -3l4 4l4 -4l3 3l-4 4l4 4l-3 3l-4 -4l-4 4l-3 -3l4 -4z",
  turn: "m-5 4h10l-5 -9z",
};

/** @param {Tracks} map @returns {Figure} */
export function tracksFigure(map) {
  const points = () => map.tracks.flatMap(({ name, points }) => points.map((point) => [name, ...point]));
  return { draw: (width) => drawTracks(map, width), rows: () => [["who", "east", "north"], ...points()] };
}

/** @param {Tracks} map @param {number} width @returns {Drawing} */
function drawTracks({ tracks, rings }, width) {
  const points = [[0, 0], ...tracks.flatMap((track) => track.points)];
  const [across, up] = [0, 1].map((axis) => extent(points.map((point) => point[axis])));
  if (!across || !up || tracks.length === 0) return nothingToDraw();
  const bottom = Math.round(clamp(width * 0.5, 260, 440));
  const room = [width - 2 * MARGIN, bottom - 3 * MARGIN];
  const scale = Math.min(...[across, up].map(([low, high], axis) => room[axis] / Math.max(high - low, 1)));
  const at = (/** @type {number[]} */ [east, north]) =>
    /** @type {Pair} */ ([
      Math.round(10 * (width / 2 + scale * (east - (across[0] + across[1]) / 2))) / 10,
      Math.round(10 * (bottom / 2 - scale * (north - (up[0] + up[1]) / 2))) / 10,
    ]);
  const [cx, cy] = at([0, 0]);
  const mark = (/** @type {string} */ kind, /** @type {Pair} */ [x, y], /** @type {string} */ fill) =>
    svg("path", { d: `M${x} ${y}${SHAPES[kind]}`, fill, stroke: "var(--card)", "stroke-width": 0.75 });
  const spots = tracks.flatMap((track, index) =>
    track.spots.map((spot) => ({ ...spot, place: at(spot.at), colour: seriesColour(index) })),
  );
  const line = (/** @type {number} */ index) => ({
    fill: "none",
    stroke: seriesColour(index),
    "stroke-width": 2,
  });
  const ring = { fill: "none", stroke: "var(--axis)", "stroke-dasharray": "4 4" };
  const unit = linearScale([0, width / scale], [0, 1], { steps: 8 }).step;
  const picture = svg(
    "svg",
    { width, height: bottom },
    svg("rect", { width, height: bottom, rx: 8, fill: "var(--sea)" }),
    ...rings.map(({ degrees }) => svg("circle", { cx, cy, r: degrees * scale, ...ring })),
    ...tracks.map(({ points }, index) => svg("path", { d: `M${points.map(at).join(" ")}`, ...line(index) })),
    svg("rect", { x: cx - 5, y: cy - 5, width: 10, height: 10, ...INK }),
    label("base", cx, cy + 19, { ...MIDDLE, ...INK, ...HALO }),
    ...spots.map(({ kind, place, colour }) => mark(kind, place, colour)),
    svg("path", { d: `M12 ${bottom - 16}v4h${unit * scale}v-4`, fill: "none", stroke: "var(--muted)" }),
    label(`${fixed(unit, unit < 1 ? 1 : 0)}°`, 18 + unit * scale, bottom - 10),
  );
  const kinds = { shot: "fires", hit: "is hit", turn: "turns", down: "goes down" };
  const legend = drawLegend(
    [
      ...tracks.map(({ name }, index) => ({ name, sample: lineSample(line(index)) })),
      ...rings.map(({ name }) => ({ name, sample: lineSample({ ...ring, "stroke-width": 1 }) })),
      ...Object.entries(kinds)
        .filter(([kind]) => spots.some((spot) => spot.kind === kind))
        .map(([kind, name]) => ({ name, sample: mark(kind, [9, -4], "var(--muted)") })),
    ],
    bottom + 4,
    width,
  );
  /** @type {Drawing["probe"]} */
  const probe = (x, y) => {
    const distance = (/** @type {(typeof spots)[0]} */ { place }) => Math.hypot(place[0] - x, place[1] - y);
    const [spot] = spots.filter((it) => distance(it) < NEAR).sort((a, b) => distance(a) - distance(b));
    const circle = spot && {
      cx: spot.place[0],
      cy: spot.place[1],
      r: 10,
      fill: "none",
      stroke: "var(--ink)",
    };
    return spot && { title: spot.text, rows: [], highlight: [svg("circle", circle)] };
  };
  return {
    nodes: [picture, legend.node],
    height: legend.bottom + 2,
    probe,
    stops: spots.map(({ place }) => place),
  };
}
