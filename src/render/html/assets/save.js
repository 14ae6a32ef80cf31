// Saving a figure as a file, and copying text.

import { button, html, svg } from "./dom.js";
import { FONT, INK, label, wrap } from "./labels.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Figure } from "./types.js" */

const SAVED_WIDTH = 800;
const SAVED_MARGIN = 24;
/** A PNG has this many pixels for each of the drawing's, to stay sharp on any screen. */
const SHARPNESS = 2;
const COPIED_MS = 1500;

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
 * @param {Figure} figure @param {string} title @param {string[]} source
 */
function standAlone(figure, title, source) {
  const room = SAVED_WIDTH - 2 * SAVED_MARGIN;
  const drawing = figure.draw(room);
  const [headings, lines] = [wrap(title, room / 1.6), source.flatMap((text) => wrap(text, room * 0.95))];
  const [below, heading] = [10 + 22 * headings.length, { ...INK, "font-size": 17, "font-weight": 600 }];
  const top = below + 17 * lines.length + 19;
  const height = top + drawing.height + SAVED_MARGIN;
  const picture = svg(
    "svg",
    { width: SAVED_WIDTH, height, viewBox: `0 0 ${SAVED_WIDTH} ${height}`, ...LETTERING },
    svg("title", {}, title),
    svg("rect", { width: SAVED_WIDTH, height, fill: "var(--card)" }),
    ...headings.map((text, at) => label(text, SAVED_MARGIN, 32 + 22 * at, heading)),
    ...lines.map((text, at) => label(text, SAVED_MARGIN, below + 19 + 17 * at)),
    svg("g", { transform: `translate(${SAVED_MARGIN} ${top})` }, ...drawing.nodes),
  );
  const theme = getComputedStyle(document.documentElement);
  return new XMLSerializer()
    .serializeToString(picture)
    .replace(/(?<= (?:fill|stroke)=")var\((--[\w-]+)\)/g, (_, name) => theme.getPropertyValue(name).trim())
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
}

/** @param {Figure} figure @param {string} title @param {string[]} source */
export function saveSvg(figure, title, source) {
  download(fileName(title, "svg"), new Blob([standAlone(figure, title, source)], { type: "image/svg+xml" }));
}

/** @param {Figure} figure @param {string} title @param {string[]} source */
export async function savePng(figure, title, source) {
  const image = html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(standAlone(figure, title, source))}`,
  });
  await image.decode();
  const canvas = html("canvas", { width: SHARPNESS * image.width, height: SHARPNESS * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((picture) => picture && download(fileName(title, "png"), picture));
}

/** @param {string} name @param {() => string} text @param {Attributes} attributes */
export function copyButton(name, text, attributes = {}) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = "Copied";
    } catch {
      // A browser may withhold the clipboard.
      download(fileName(name, "txt"), new Blob([text()], { type: "text/plain" }));
    }
    setTimeout(() => (element.textContent = name), COPIED_MS);
  };
  const element = button(name, copy, attributes);
  return element;
}
