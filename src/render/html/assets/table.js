// Tables: on the page, and as text for a forum.

import { html } from "./dom.js";
import { longestCells } from "./layout.js";

/** @import { Cell, Table } from "./types.js" */

/** A longer table scrolls within its card. */
const LONG_TABLE = 16;
/** A column of text no longer than this is not wrapped. */
const SHORT_CELL = 18;

/** @param {Cell | undefined} cell */
function content(cell) {
  return [cell?.text, cell?.was !== undefined && html("small", { class: "was" }, `was ${cell.was || "–"}`)];
}

/** @param {Table} table @param {string} title */
export function drawTable({ columns, rows }, title = "Table") {
  if (isHeadline({ columns, rows })) {
    const facts = rows[0].map((cell, at) =>
      html("div", {}, html("dt", {}, columns[at]?.title), html("dd", { class: cell.tone }, ...content(cell))),
    );
    return html("dl", { class: "facts" }, ...facts);
  }
  const lengths = longestCells({ columns, rows });
  const kinds = columns.map(({ numeric }) => (numeric ? "number" : "text"));
  const titles = columns.map(({ title }, at) =>
    title ? html("th", { class: kinds[at], scope: "col" }, title) : html("td"),
  );
  const cells = (/** @type {Cell[]} */ row) =>
    kinds.map((kind, at) => {
      const classes = `${kind} ${row[at]?.tone ?? ""} ${lengths[at] <= SHORT_CELL ? "short" : ""}`;
      return html("td", { class: classes }, ...content(row[at]));
    });
  const table = html(
    "table",
    {},
    columns.some(({ title }) => title) && html("thead", {}, html("tr", {}, ...titles)),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...cells(row)))),
  );
  const classes = rows.length > LONG_TABLE ? "scroller long" : "scroller";
  return html("div", { class: classes, tabindex: 0, role: "group", "aria-label": title || "Table" }, table);
}

/**
 * One short row of figures is set large.
 * @param {Table} table
 */
function isHeadline({ columns, rows }) {
  const isShort = columns.length <= 5 && rows[0]?.every(({ text }) => text.length < 20);
  return rows.length === 1 && columns[0]?.numeric && isShort;
}

/** @param {Table} table */
function textsOf({ columns, rows }) {
  const text = (/** @type {Cell | undefined} */ cell) =>
    cell?.was === undefined ? (cell?.text ?? "") : `${cell.text} (was ${cell.was})`;
  return [columns.map(({ title }) => title), ...rows.map((row) => columns.map((_, at) => text(row[at])))];
}

/** @param {Table} table @param {string} title @param {string[]} source */
export function asMarkdown(table, title, source) {
  const inert = (/** @type {string} */ text) =>
    text.replace(/[\\`*|<[\]~&]|(?<!\w)_|_(?!\w)/g, "\\$&").replace(/\s+/g, " ");
  const [head, ...body] = textsOf(table).map((row) => row.map(inert));
  const rule = table.columns.map(({ numeric }) => (numeric ? "---:" : "---"));
  const lines = [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`);
  return [title && `**${inert(title)}**`, lines.join("\n"), ...source.map(inert)]
    .filter(Boolean)
    .join("\n\n");
}

/** @param {Table} table @param {string} title @param {string[]} source */
export function asBbcode(table, title, source) {
  // Forums have no common way to escape a tag, but none reads one that starts with an invisible space.
  const inert = (/** @type {string} */ text) => text.replace(/\[(?=[a-z/*])/gi, "[\u200b");
  const cell = (/** @type {string} */ text, /** @type {boolean} */ isTitle) =>
    `[td]${isTitle && text ? `[b]${inert(text)}[/b]` : inert(text)}[/td]`;
  const rows = textsOf(table).map(
    (row, at) => `[tr]${row.map((text) => cell(text, at === 0)).join("")}[/tr]`,
  );
  return [title && `[b]${inert(title)}[/b]`, "[table]", ...rows, "[/table]", ...source.map(inert)]
    .filter(Boolean)
    .join("\n");
}
