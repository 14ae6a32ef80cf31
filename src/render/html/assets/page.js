// A whole page: the answer, the warnings, a card for each section, and how to get it again.

import { barsFigure } from "./bars.js";
import { treeFigure } from "./tree.js";
import { chartFigure } from "./chart.js";
import { button, html, prose } from "./dom.js";
import { FigureView, fitFigures } from "./figure.js";
import { heatFigure } from "./heat.js";
import { chooseWide, shareColours } from "./layout.js";
import { mapFigure } from "./map.js";
import { copyButton, saveCsv, savePng, saveSvg } from "./save.js";
import { sourceOf } from "./source.js";
import { asBbcode, asMarkdown, drawTable } from "./table.js";
import { tracksFigure } from "./tracks.js";

/** @import { Figure, Page, Provenance, Section, Table, Warning } from "./types.js" */

/**
 * Replaces what `root` shows.
 * @param {HTMLElement} root
 * @param {Page} page
 * @param {HTMLElement[]} extras Full-width cards to go after the page's first.
 * @param {boolean} isSketch A sketch is soon drawn over, so the cards out of sight are left as they were.
 */
export function drawPage(root, page, extras = [], isSketch = false) {
  const source = sourceOf(page);
  const wide = chooseWide(page.sections);
  const legends = shareColours(page.sections);
  const drawers = page.sections.map((section, index) => () => {
    const card = drawSection(section, drawBody(section, legends), source);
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
    title && html("h1", {}, ...prose(title)),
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

/** @param {Section} section @param {string[][]} legends @returns {Figure | HTMLElement} */
function drawBody({ title, body: { kind, data } }, legends) {
  switch (kind) {
    case "paragraphs":
      return html("div", { class: "paragraphs" }, ...data.map((text) => html("p", {}, ...prose(text))));
    case "code":
      return drawCode(data);
    case "table":
      return drawTable(data, title);
    case "chart":
      return chartFigure(data);
    case "tracks":
      return tracksFigure(data);
    case "time_tree":
      return treeFigure(data);
    case "bars":
      return barsFigure(data);
    case "heat_map":
      return heatFigure(data);
    case "world_map":
      return mapFigure(data, legends);
  }
}

/** @param {Section} section @param {Figure | HTMLElement} content @param {string[]} source */
function drawSection({ title, caption, body }, content, source) {
  if (content instanceof HTMLElement) {
    return drawCard(
      title,
      caption,
      content,
      body.kind === "table" ? tableTools(body.data, title, source) : [],
    );
  }
  return drawCard(title, caption, new FigureView(content, title).element, [
    button("PNG", () => savePng(content, title, source), { title: "Save this chart as a picture to post" }),
    button("SVG", () => saveSvg(content, title, source), {
      title: "Save this chart as a picture that scales",
    }),
    button("CSV", () => saveCsv(content, title), { title: "Save this chart's figures" }),
  ]);
}

/** @param {Table} table @param {string} title @param {string[]} source */
export function tableTools(table, title, source) {
  return [
    copyButton("Markdown", () => asMarkdown(table, title, source), { title: "Copy this table as Markdown" }),
    copyButton("BBCode", () => asBbcode(table, title, source), { title: "Copy this table as BBCode" }),
  ];
}

/** @param {string} title @param {string} caption @param {HTMLElement} content @param {HTMLElement[]} tools */
export function drawCard(title, caption, content, tools) {
  const heading = html(
    "div",
    { class: "heading" },
    title && html("h2", {}, ...prose(title)),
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

/** @param {string} text */
function drawCode(text) {
  return html(
    "div",
    { class: "code" },
    html("pre", { tabindex: 0 }, text),
    copyButton("Copy", () => text),
  );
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
