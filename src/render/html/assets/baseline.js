// A pinned baseline laid under a page: its curves as dashed lines, and its figures beside those that differ.

/** @import { Chart, Page, Table, TimeTree } from "./types.js" */

/**
 * Gives the charts and trees, and if asked the tables, their twins from the sections of the same titles in `baseline`.
 * @param {Page} page @param {Page | undefined} baseline @param {boolean} withTables
 */
export function overlayBaseline(page, baseline, withTables = false) {
  page.pinned = baseline?.pinned;
  for (const { title, body } of page.sections) {
    const twin = baseline?.sections.find((it) => it.title === title && it.body.kind === body.kind)?.body;
    if (body.kind === "chart") overlayChart(body.data, twin?.kind === "chart" ? twin.data : undefined);
    if (body.kind === "time_tree") overlayTree(body.data, twin?.kind === "time_tree" ? twin.data : undefined);
    if (body.kind === "table" && withTables)
      overlayTable(body.data, twin?.kind === "table" ? twin.data : undefined);
  }
}

/** @param {Chart} chart @param {Chart | undefined} twin */
function overlayChart(chart, twin) {
  const places = new Map(twin?.xs.map((x, at) => [x, at]));
  // The baseline's campaigns may last longer.
  const last = chart.xs.at(-1) ?? Infinity;
  chart.xs.push(...(twin?.xs.filter((x) => x > last) ?? []));
  for (const series of chart.series) {
    const values = twin?.series.find(({ name }) => name === series.name)?.values;
    series.baseline = values && chart.xs.map((x) => values[places.get(x) ?? -1] ?? null);
  }
}

/** @param {TimeTree} tree @param {TimeTree | undefined} twin */
function overlayTree(tree, twin) {
  const before = new Map(twin?.rows.map((row) => [row.label, row.spans]));
  const places = tree.series.map((name, at) => (tree.series.length === 1 ? at : twin?.series.indexOf(name)));
  for (const row of tree.rows) row.was = places.map((at) => before.get(row.label)?.[at ?? -1]?.[0][1]);
}

/** @param {Table} table @param {Table | undefined} twin */
function overlayTable(table, twin) {
  // A row is known by its first column of text, and by how many rows before it have the same there.
  const named = Math.max(
    0,
    table.columns.findIndex(({ numeric }) => !numeric),
  );
  const keys = (/** @type {Table["rows"]} */ rows) => {
    const seen = new Map();
    return rows.map(({ [named]: cell }) => {
      seen.set(cell?.text, (seen.get(cell?.text) ?? 0) + 1);
      return `${seen.get(cell?.text)} ${cell?.text}`;
    });
  };
  const before = new Map(keys(twin?.rows ?? []).map((key, at) => [key, twin?.rows[at]]));
  const columns = table.columns.map(({ title }) => twin?.columns.findIndex((it) => it.title === title) ?? -1);
  keys(table.rows).forEach((key, row) =>
    table.rows[row].forEach((cell, at) => {
      const was = before.get(key)?.[columns[at]]?.text;
      cell.was = was === cell.text ? undefined : was;
    }),
  );
}
