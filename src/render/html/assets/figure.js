// A figure on the page: drawn to the width that it has, with values under the pointer or the arrow keys.

import { html, svg } from "./dom.js";
import { LETTERING } from "./save.js";
import { clamp } from "./scale.js";

/** @import { Drawing, Figure, Pair, Tip } from "./types.js" */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {WeakMap<Element, FigureView>} */
const views = new WeakMap();

export class FigureView {
  /**
   * @param {Figure} figure
   * @param {string} title
   * @param {(x: number, y: number) => void} [choose] Called for a click or Enter.
   */
  constructor(figure, title, choose) {
    this.figure = figure;
    this.picture = svg("svg", { role: "img", "aria-label": title, tabindex: 0, ...LETTERING });
    this.highlight = svg("g", { "pointer-events": "none" });
    this.tip = html("div", { class: "tip", role: "status", hidden: true });
    this.element = html("div", { class: "figure" }, this.picture, this.tip);
    this.width = 0;
    this.stop = -1;
    /** @type {Drawing | undefined} */
    this.drawing = undefined;
    views.set(this.element, this);

    const under = (/** @type {MouseEvent} */ event) => {
      const { left, top } = this.picture.getBoundingClientRect();
      return /** @type {Pair} */ ([event.clientX - left, event.clientY - top]);
    };
    this.picture.addEventListener("pointermove", (event) => this.point(under(event)));
    this.picture.addEventListener("pointerdown", (event) => this.point(under(event)));
    // A finger leaves as soon as it lifts, and the values should outlast it.
    this.picture.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.point());
    this.picture.addEventListener("blur", () => this.point());
    this.picture.addEventListener("click", (event) => choose?.(...under(event)));
    this.picture.addEventListener("keydown", (event) => {
      const stops = this.drawing?.stops ?? [];
      if (event.key === "Enter" && choose && stops[this.stop]) {
        // Otherwise the same press would also work whatever gets the focus next.
        event.preventDefault();
        choose(...stops[this.stop]);
      }
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.stop = clamp(this.stop + step, 0, stops.length - 1);
      this.point(stops[this.stop]);
    });
  }

  /** @param {number} width */
  fit(width) {
    if (width === this.width || width === 0) return;
    this.width = width;
    this.drawing = this.figure.draw(Math.max(width, 200));
    this.picture.setAttribute("height", `${this.drawing.height}`);
    this.picture.replaceChildren(...this.drawing.nodes, this.highlight);
    this.point();
  }

  /** @param {Pair} [place] */
  point(place) {
    const found = place && this.drawing?.probe(...place);
    this.highlight.replaceChildren(...(found?.highlight ?? []));
    this.tip.hidden = !found;
    if (!place || !found) return;
    this.tip.replaceChildren(html("strong", {}, found.title), ...found.rows.map(tipRow));
    const [[x, y], { offsetWidth, offsetHeight }] = [place, this.tip];
    const left = x > this.width / 2 ? x - 16 - offsetWidth : x + 16;
    this.tip.style.left = `${clamp(left, 0, this.width - offsetWidth)}px`;
    this.tip.style.top = `${clamp(y - offsetHeight / 2, -30, (this.drawing?.height ?? 0) - offsetHeight)}px`;
  }
}

/** @param {Tip["rows"][0]} row */
function tipRow({ name, value, colour, isMinor }) {
  const swatch = html("i");
  swatch.style.background = colour ?? "";
  const cells = [(colour || isMinor) && swatch, html("span", {}, name), html("b", {}, value)];
  return html("div", { class: isMinor && "minor" }, ...cells);
}

/**
 * Draws every figure within `root` whose width has changed.
 * @param {ParentNode} root
 */
export function fitFigures(root) {
  // All are measured before any is drawn, so that the browser lays the page out once.
  const measured = [...root.querySelectorAll(".figure")].map((element) => ({
    element,
    width: element.clientWidth,
  }));
  for (const { element, width } of measured) views.get(element)?.fit(width);
}

new ResizeObserver(() => requestAnimationFrame(() => fitFigures(document))).observe(document.documentElement);
addEventListener("beforeprint", () => fitFigures(document));
