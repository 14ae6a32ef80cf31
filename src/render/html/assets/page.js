// A whole page: the answer, the warnings, a card for each section, and how to get it again.

import { barsFigure } from "./bars.js";
import { chartFigure } from "./chart.js";
import { button, html, prose } from "./dom.js";
import { FigureView, fitFigures } from "./figure.js";
import { heatFigure } from "./heat.js";
import { chooseWide, longestCells, shareColours } from "./layout.js";
import { mapFigure } from "./map.js";
import { saveCsv, saveSvg } from "./save.js";

/** @import { Body, Figure, Page, Provenance, Section, Table, Warning } from "./types.js" */

/** A longer table scrolls within its card. */
const LONG_TABLE = 16;
/** A column of text no longer than this is not wrapped. */
const SHORT_CELL = 18;

/**
 * Replaces what `root` shows.
 * @param {HTMLElement} root
 * @param {Page} page
 * @param {HTMLElement[]} extras Full-width cards to go after the page's first.
 * @param {boolean} isSketch A sketch is soon drawn over, so the cards out of sight are left as they were.
 */
export function drawPage(root, page, extras = [], isSketch = false) {
  const source = [page.title, page.subtitle].filter(Boolean).join(" · ");
  const wide = chooseWide(page.sections);
  const legends = shareColours(page.sections);
  const drawers = page.sections.map((section, index) => () => {
    const card = drawSection(section, drawBody(section.body, legends), source);
    card.classList.toggle("wide", wide[index]);
    return card;
  });
  drawers.splice(wide[0] ? 1 : 2, 0, ...extras.map((card) => () => card));
  const old = [...root.querySelectorAll(":scope > .cards > *")];
  // Cards are empty until their figures are drawn, which would lose the reader's place.
  root.style.minHeight = `${root.offsetHeight}px`;
  if (isSketch && old.length === drawers.length) {
    old.map(isInSight).forEach((isSeen, index) => isSeen && old[index].replaceWith(drawers[index]()));
    root.firstElementChild?.replaceWith(drawHeader(page));
  } else {
    root.replaceChildren(drawHeader(page), html("div", { class: "cards" }, ...drawers.map((draw) => draw())));
    if (page.provenance) root.append(drawProvenance(page.provenance));
  }
  fitFigures(root);
  root.style.minHeight = "";
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {Page} page */
function drawHeader({ title, subtitle, lead, warnings, notes }) {
  return html(
    "header",
    {},
    html("h1", {}, ...prose(title)),
    html("p", { class: "subtitle" }, ...prose(subtitle)),
    html("div", { class: "lead" }, ...lead.map((text) => html("p", {}, ...prose(text)))),
    ...warnings.map(drawWarning),
    ...notes.map((text) => html("p", { class: "note" }, ...prose(text))),
  );
}

/** @param {Warning} warning */
export function drawWarning({ message, advice }) {
  return html(
    "p",
    { class: "warning" },
    html("strong", {}, "Warning: "),
    ...prose(message),
    html("span", {}, ...prose(advice)),
  );
}

/** @param {Body} body @param {string[][]} legends @returns {Figure | HTMLElement} */
function drawBody({ kind, data }, legends) {
  switch (kind) {
    case "paragraphs":
      return html("div", { class: "paragraphs" }, ...data.map((text) => html("p", {}, ...prose(text))));
    case "code":
      return drawCode(data);
    case "table":
      return isOneShortRow(data) ? drawFacts(data) : drawTable(data);
    case "chart":
      return chartFigure(data);
    case "bars":
      return barsFigure(data);
    case "heat_map":
      return heatFigure(data);
    case "world_map":
      return mapFigure(data, legends);
  }
}

/** @param {Section} section @param {Figure | HTMLElement} content @param {string} source */
function drawSection({ title, caption }, content, source) {
  if (content instanceof HTMLElement) return drawCard(title, caption, content, []);
  return drawCard(title, caption, new FigureView(content, title).element, [
    button("SVG", () => saveSvg(content, title, source), { title: "Save this chart as a picture" }),
    button("CSV", () => saveCsv(content, title), { title: "Save this chart's figures" }),
  ]);
}

/** @param {string} title @param {string} caption @param {HTMLElement} content @param {HTMLElement[]} tools */
export function drawCard(title, caption, content, tools) {
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", {}, ...prose(title)),
    html("div", { class: "tools" }, ...tools),
  );
  return html(
    "section",
    { class: "card wide" },
    (title || tools.length > 0) && heading,
    content,
    caption && html("p", { class: "caption" }, ...prose(caption)),
  );
}

/** @param {Table} table */
function isOneShortRow({ columns, rows }) {
  return (
    rows.length === 1 &&
    columns[0]?.numeric &&
    columns.length <= 5 &&
    rows[0].every(({ text }) => text.length < 20)
  );
}

/**
 * A table of one row is a headline, and is set large.
 * @param {Table} table
 */
function drawFacts({ columns, rows: [cells] }) {
  const facts = cells.map(({ text, tone }, at) =>
    html("div", {}, html("dt", {}, columns[at]?.title), html("dd", { class: tone }, text)),
  );
  return html("dl", { class: "facts" }, ...facts);
}

/** @param {Table} table */
export function drawTable({ columns, rows }) {
  const lengths = longestCells({ columns, rows });
  const kinds = columns.map(({ numeric }) => (numeric ? "number" : "text"));
  const titles = columns.map(({ title }, at) => html("th", { class: kinds[at], scope: "col" }, title));
  const cells = (/** @type {Table["rows"][0]} */ row) =>
    kinds.map((kind, at) =>
      html(
        "td",
        { class: `${kind} ${row[at]?.tone ?? ""} ${lengths[at] <= SHORT_CELL ? "short" : ""}` },
        row[at]?.text,
      ),
    );
  const table = html(
    "table",
    {},
    columns.some(({ title }) => title) && html("thead", {}, html("tr", {}, ...titles)),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...cells(row)))),
  );
  return html("div", { class: rows.length > LONG_TABLE ? "scroller long" : "scroller" }, table);
}

/** @param {string} text */
function drawCode(text) {
  const code = html("pre", {}, text);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    // A browser may withhold the clipboard, which leaves the text selected.
    await navigator.clipboard?.writeText(text).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  return html("div", { class: "code" }, code, copy);
}

/** @param {Provenance} provenance */
function drawProvenance({ version, seed, changed, command }) {
  const fact = (/** @type {string} */ name, /** @type {(Node | string)[]} */ ...content) => [
    html("dt", {}, name),
    html("dd", {}, ...content),
  ];
  const keys = changed.map(([key, value]) => html("code", {}, `${key} = ${value}`));
  const facts = [
    fact("Version", `ufosim ${version}`),
    seed === null ? [] : fact("Seed", seed),
    fact("Changed keys", ...(keys.length > 0 ? keys : ["none"])),
    fact("Command", drawCode(command)),
  ];
  return html("footer", {}, html("h2", {}, "To get this result again"), html("dl", {}, ...facts.flat()));
}
