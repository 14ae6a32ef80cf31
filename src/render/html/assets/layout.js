// What is decided for a page as a whole: which cards stand side by side, and which colour a name has.

/** @import { Body, Section, Table } from "./types.js" */

/** The characters of a table or of code that fit in half the page's width. */
const HALF_WIDTH_TEXT = 68;
/** A chart is about as tall as a table of this many rows. */
const CHART_ROWS = 11;

/**
 * Which sections span the page. The others stand in pairs, so that no row has a hole.
 * @param {Section[]} sections
 */
export function chooseWide(sections) {
  const bodies = sections.map(({ body }) => body);
  const wide = bodies.map((body, index) => needsFullWidth(body) || (index === 0 && body.kind === "chart"));
  for (let index = 0; index < wide.length; index++) {
    if (!wide[index] && wide[index + 1] === false && makeAPair(bodies.slice(index, index + 3))) index++;
    else wide[index] = true;
  }
  return wide;
}

/**
 * Whether the first two are of a like height, and the second is not better off beside the third.
 * @param {Body[]} bodies
 */
function makeAPair([first, second, third]) {
  if (first.kind !== "chart" && second.kind === "chart" && third?.kind === "chart") return false;
  return Math.abs(rowsOf(first) - rowsOf(second)) <= CHART_ROWS / 2;
}

/** @param {Body} body */
function rowsOf({ kind, data }) {
  if (kind === "table") return Math.min(data.rows.length + 1, CHART_ROWS + 4);
  if (kind === "code") return data.split("\n").length;
  return kind === "bars" ? data.length : CHART_ROWS;
}

/** @param {Table} table */
export function longestCells({ columns, rows }) {
  return columns.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.text.length ?? 0), 0));
}

/** @param {Body} body */
function needsFullWidth({ kind, data }) {
  if (kind === "code") return data.split("\n").some((line) => line.length > HALF_WIDTH_TEXT);
  if (kind !== "table") return ["world_map", "time_tree", "tracks", "paragraphs"].includes(kind);
  const widths = longestCells(data).map((length, at) =>
    Math.max(length, Math.min(data.columns[at].title.length, 10)),
  );
  return widths.reduce((sum, width) => sum + width + 3, 0) > HALF_WIDTH_TEXT;
}

/**
 * Lets a chart whose names all stand in an earlier one keep their colours.
 * @param {Section[]} sections
 * @returns {string[][]} The names in each chart.
 */
export function shareColours(sections) {
  const charts = sections.flatMap(({ body }) => (body.kind === "chart" ? [body.data] : []));
  const legends = charts.map(({ series }) => series.map(({ name }) => name));
  charts.forEach(({ series }, index) => {
    const own = legends[index];
    if (new Set(own).size < own.length) return;
    const first = legends.find((names) => own.every((name) => names.includes(name))) ?? own;
    for (const one of series) one.hue = first.indexOf(one.name);
  });
  return legends;
}
