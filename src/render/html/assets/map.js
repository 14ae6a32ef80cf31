// The world: where missions fall, and what the radars cover.

import { svg } from "./dom.js";
import { figure } from "./format.js";
import { END, INK, MIDDLE, areaSample, drawLegend, label } from "./labels.js";
import { seriesColour } from "./scale.js";

/** @import { Drawing, Figure, MapCell, MapRadar, Pair, Tip, WorldMap } from "./types.js" */
/** @typedef {{ at: (latitude: number, longitude: number) => Pair, degree: number }} Projection */

const RADIAN = Math.PI / 180;
const NO_NATION = "no nation";
const COVER = { fill: "var(--ink)", "fill-opacity": 0.1, stroke: "var(--ink)", "stroke-width": 1.25 };

/**
 * @param {WorldMap} map
 * @param {string[][]} legends The names in each chart of the page. A nation keeps the colour that it has there.
 * @returns {Figure}
 */
export function mapFigure(map, legends) {
  const named = [...new Set(map.cells.map((cell) => cell.nation))].filter((name) => name !== NO_NATION);
  const nations = legends.find((names) => named.every((name) => names.includes(name))) ?? named.sort();
  return {
    draw: (width) => drawWorld(map, nations, width),
    rows: () => [
      ["south", "west", "nation", "land", "share of sites", "radars in range"],
      ...map.cells.map((cell) => [
        cell.south,
        cell.west,
        cell.nation,
        cell.land,
        cell.share,
        radarsOver(map, cell).length,
      ]),
    ],
  };
}

/** @param {WorldMap} map @param {string[]} nations @param {number} width @returns {Drawing} */
function drawWorld(map, nations, width) {
  const left = 36;
  const degree = (width - left - 1) / 360;
  /** @type {Projection} */
  const view = {
    degree,
    at: (latitude, longitude) => [left + (longitude + 180) * degree, 1 + (90 - latitude) * degree],
  };
  const paintOf = (/** @type {string} */ name) =>
    nations.includes(name)
      ? { fill: seriesColour(nations.indexOf(name)) }
      : { fill: "none", stroke: "var(--axis)" };
  const entries = [...nations, NO_NATION].map((name) => ({
    name,
    sample: svg("circle", { cx: 9, cy: -4, r: 5, ...paintOf(name) }),
  }));
  entries.push({ name: "land", sample: areaSample("var(--land)") });
  if (map.radars.length > 0)
    entries.push({ name: "radar cover", sample: svg("circle", { cx: 9, cy: -4, r: 6, ...COVER }) });
  const legend = drawLegend(entries, 180 * degree + 26, width);

  const tile = (/** @type {MapCell} */ cell) => {
    const [x, y] = view.at(cell.south + map.cell_degrees, cell.west);
    return { x, y, width: map.cell_degrees * degree, height: map.cell_degrees * degree };
  };
  const centre = (/** @type {MapCell} */ cell) => view.at(...cellCentre(map, cell));
  const most = map.cells.reduce((share, cell) => Math.max(share, cell.share), Number.MIN_VALUE);
  const [land, sites] = [svg("g", { fill: "var(--land)", "shape-rendering": "crispEdges" }), svg("g")];
  for (const cell of map.cells) {
    const [cx, cy] = centre(cell);
    const r = Math.sqrt(cell.share / most) * map.cell_degrees * degree * 0.52;
    if (cell.land > 0) land.append(svg("rect", { ...tile(cell), opacity: Math.min(1, cell.land * 1.3) }));
    sites.append(svg("circle", { cx, cy, r, ...paintOf(cell.nation) }));
  }

  /** @type {Drawing["probe"]} */
  const probe = (x, y) => {
    const reach = (map.cell_degrees * degree) / 2;
    const cell = map.cells.find((cell) =>
      centre(cell).every((at, axis) => Math.abs(at - [x, y][axis]) <= reach),
    );
    const outline = cell && svg("rect", { ...tile(cell), fill: "none", stroke: "var(--ink)" });
    return cell && outline && { ...describeCell(map, cell), highlight: [outline] };
  };
  const nodes = [
    drawGraticule(view),
    land,
    sites,
    ...map.radars.map((radar) => drawRadar(radar, view)),
    legend.node,
  ];
  return { nodes, height: legend.bottom + 2, probe, stops: map.cells.map(centre) };
}

/** @param {WorldMap} map @param {MapCell} cell @returns {Pair} */
function cellCentre(map, cell) {
  return [cell.south + map.cell_degrees / 2, cell.west + map.cell_degrees / 2];
}

/** @param {number} degrees @param {string} letters Those for a negative angle and a positive one. */
function compass(degrees, letters) {
  return `${Math.abs(degrees)}°${degrees === 0 ? "" : letters[Number(degrees > 0)]}`;
}

/** @param {WorldMap} map @param {MapCell} cell @returns {Omit<Tip, "highlight">} */
function describeCell(map, cell) {
  const [latitude, longitude] = cellCentre(map, cell);
  const radars = radarsOver(map, cell).map((radar) => radar.name);
  return {
    title: `${compass(latitude, "SN")} ${compass(longitude, "WE")}`,
    rows: [
      { name: "nation", value: cell.nation },
      { name: "share of sites", value: figure(cell.share, { percent: true }) },
      { name: "radar", value: radars.join(", ") || "none" },
    ],
  };
}

/**
 * How far a radar reaches east and west along a parallel, in degrees. NaN if it does not reach it.
 * @param {MapRadar} radar @param {number} latitude
 */
function reachAlong(radar, latitude) {
  const [here, there] = [radar.latitude * RADIAN, latitude * RADIAN];
  const range = Math.min(radar.range, 180) * RADIAN;
  const cosine = (Math.cos(range) - Math.sin(here) * Math.sin(there)) / (Math.cos(here) * Math.cos(there));
  return Math.acos(Math.max(cosine, -1)) / RADIAN;
}

/** @param {WorldMap} map @param {MapCell} cell */
function radarsOver(map, cell) {
  const [latitude, longitude] = cellCentre(map, cell);
  const apart = (/** @type {MapRadar} */ radar) =>
    Math.abs(((longitude - radar.longitude + 540) % 360) - 180);
  return map.radars.filter((radar) => apart(radar) <= reachAlong(radar, latitude));
}

/** @param {MapRadar} radar @param {Projection} view */
function drawRadar(radar, view) {
  const [south, north] = [
    Math.max(radar.latitude - radar.range, -90),
    Math.min(radar.latitude + radar.range, 90),
  ];
  // Parallels crowd towards the ends, where the outline turns fastest.
  const parallels = Array.from(
    { length: 49 },
    (_, step) => south + ((north - south) * (1 - Math.cos((step * Math.PI) / 48))) / 2,
  );
  const edge = (/** @type {number} */ side) =>
    parallels.map((latitude) => [latitude, radar.longitude + side * (reachAlong(radar, latitude) || 0)]);
  const outline = [...edge(-1), ...edge(1).reverse()];
  // Cover that crosses the date line comes in again at the other edge.
  const turns = [-360, 0, 360].filter((turn) =>
    outline.some(([, longitude]) => Math.abs(longitude + turn) < 180),
  );
  const copies = turns.map((turn) => {
    const points = outline.map(([latitude, longitude]) =>
      view.at(latitude, Math.max(-180, Math.min(180, longitude + turn))),
    );
    return `M${points.map((point) => point.map((at) => at.toFixed(1))).join(" ")}z`;
  });
  const [x, y] = view.at(radar.latitude, radar.longitude);
  return svg(
    "g",
    { class: "radar" },
    svg("path", { d: copies.join(""), ...COVER, "stroke-opacity": radar.range < 180 ? 0.7 : 0 }),
    radar.range < 180 && svg("path", { d: `M${x - 5} ${y}l5 -5l5 5l-5 5z`, ...INK, stroke: "var(--card)" }),
  );
}

/** @param {Projection} view */
function drawGraticule({ at, degree }) {
  const [[left, top], [right, bottom]] = [at(90, -180), at(-90, 180)];
  const [parallels, meridians] = [
    [-60, -30, 0, 30, 60],
    [-120, -60, 0, 60, 120],
  ];
  const lines = [
    ...parallels.map((latitude) => `M${at(latitude, -180)}H${right}`),
    ...meridians.map((longitude) => `M${at(90, longitude)}V${bottom}`),
  ];
  return svg(
    "g",
    { "font-size": 11 },
    svg("rect", { x: left, y: top, width: 360 * degree, height: 180 * degree, rx: 6, fill: "var(--sea)" }),
    svg("path", { d: lines.join(""), stroke: "var(--grid)" }),
    ...parallels.map((latitude) => label(compass(latitude, "SN"), left - 6, at(latitude, 0)[1] + 4, END)),
    ...meridians.map((longitude) =>
      label(compass(longitude, "WE"), at(0, longitude)[0], bottom + 15, MIDDLE),
    ),
  );
}
