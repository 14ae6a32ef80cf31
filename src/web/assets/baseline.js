// The pinned baseline: its curves under the present ones, and the paired difference from it.

import { html, prose } from "../../render/html/assets/dom.js";
import { drawCard, drawTable, drawWarning } from "../../render/html/assets/page.js";

/** @import { Chart, Page } from "../../render/html/assets/types.js" */

/**
 * Gives each curve of `page` its twin from the chart of the same title in `baseline`.
 * @param {Page} page
 * @param {Page | undefined} baseline
 */
export function overlayBaseline(page, baseline) {
  for (const { title, body } of page.sections) {
    if (body.kind !== "chart" || body.data.stacked) continue;
    const twin = baseline?.sections.find((section) => section.title === title)?.body;
    for (const series of body.data.series) {
      series.baseline = twin?.kind === "chart" ? valuesAt(twin.data, series.name, body.data.xs) : undefined;
    }
  }
}

/** @param {Chart} chart @param {string} name @param {number[]} xs */
function valuesAt(chart, name, xs) {
  const values = chart.series.find((series) => series.name === name)?.values;
  const byPlace = new Map(chart.xs.map((x, at) => [x, values?.[at]]));
  return values && xs.map((x) => byPlace.get(x) ?? null);
}

/** @param {Page | undefined} comparison @param {boolean} isStale */
export function comparisonCard(comparison, isStale) {
  const lead = comparison?.lead ?? [
    isStale ? "Comparing…" : "Change something to see how it differs from the baseline.",
  ];
  const table = comparison?.sections.find(({ body }) => body.kind === "table");
  const content = html(
    "div",
    { class: isStale ? "comparison stale" : "comparison" },
    ...lead.map((text) => html("p", {}, ...prose(text))),
    ...(comparison?.warnings ?? []).map(drawWarning),
    table?.body.kind === "table" && drawTable(table.body.data),
  );
  const caption = [table?.caption, comparison?.notes.at(-1)].filter(Boolean).join(" ");
  return drawCard("Against the pinned baseline", caption, content, []);
}
