// Saving a figure as a file.

import { html, svg } from "./dom.js";
import { FONT, INK, label, shorten } from "./labels.js";

/** @import { Figure } from "./types.js" */

const SAVED_WIDTH = 800;
const SAVED_MARGIN = 24;

/** What every drawing's text inherits. */
export const LETTERING = { "font-family": FONT, "font-size": 12, fill: "var(--muted)" };

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} title @param {string} extension */
function fileName(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  return `${words.join("-").slice(0, 60)}.${extension}`;
}

/**
 * A spreadsheet runs text that starts with one of these signs, unless an apostrophe comes first.
 * @param {string | number | null | undefined} cell
 */
function csvCell(cell) {
  if (typeof cell !== "string") return `${cell ?? ""}`;
  const text = /^\s*[=+\-@]/.test(cell) && !Number.isFinite(Number(cell)) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Figure} figure @param {string} title */
export function saveCsv(figure, title) {
  const lines = figure.rows().map((row) => `${row.map(csvCell).join(",")}\n`);
  download(fileName(title, "csv"), new Blob(lines, { type: "text/csv" }));
}

/**
 * The picture stands alone, with its title, what it came from, and the colours now in use.
 * @param {Figure} figure @param {string} title @param {string} source
 */
export function saveSvg(figure, title, source) {
  const room = SAVED_WIDTH - 2 * SAVED_MARGIN;
  const drawing = figure.draw(room);
  const height = drawing.height + 68 + SAVED_MARGIN;
  const picture = svg(
    "svg",
    { width: SAVED_WIDTH, height, viewBox: `0 0 ${SAVED_WIDTH} ${height}`, ...LETTERING },
    svg("title", {}, title),
    svg("rect", { width: SAVED_WIDTH, height, fill: "var(--card)" }),
    label(shorten(title, room / 1.6), SAVED_MARGIN, 32, { ...INK, "font-size": 17, "font-weight": 600 }),
    label(shorten(source, room), SAVED_MARGIN, 51),
    svg("g", { transform: `translate(${SAVED_MARGIN} 68)` }, ...drawing.nodes),
  );
  const theme = getComputedStyle(document.documentElement);
  const text = new XMLSerializer()
    .serializeToString(picture)
    .replace(/(?<= (?:fill|stroke)=")var\((--[\w-]+)\)/g, (_, name) => theme.getPropertyValue(name).trim())
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  download(fileName(title, "svg"), new Blob([text], { type: "image/svg+xml" }));
}
