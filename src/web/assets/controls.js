// A labelled control for one setting. Every value is text, which the server reads as it would a flag.

import { button, html } from "../../render/html/assets/dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "number" | "switch" | "choice" | "lines"} kind
 * @property {string} initial The value until the user changes it.
 * @property {string} [help]
 * @property {string} [badge] A word beside the label.
 * @property {string} [placeholder]
 * @property {string[]} [choices]
 * @property {{ min: number, max: number, step: number }} [slider]
 */

const TYPING_PAUSE_MS = 250;
/** A line of a goal takes longer to write than a number. */
const WRITING_PAUSE_MS = 900;
/** @type {Record<string, number | undefined>} */
const NUDGES = { ArrowUp: 1, ArrowDown: -1 };

/** @type {WeakMap<Element, (value: string | undefined) => void>} */
const showers = new WeakMap();

/**
 * Tab goes from field to field, so there Escape undoes and the arrows move the slider.
 * @param {Field} field
 * @param {string | undefined} value
 * @param {(value: string | undefined) => void} change Gets nothing when the initial value is back.
 */
export function control(field, value, change) {
  const entry = entryFor(field);
  const slider =
    field.slider && html("input", { type: "range", "aria-label": field.name, tabindex: -1, ...field.slider });
  const back = `Back to ${field.initial || "nothing"}`;
  const undo = button("↺", () => commit(field.initial), {
    class: "undo",
    title: back,
    "aria-label": back,
    tabindex: -1,
  });
  // A long name breaks between its parts.
  const parts = field.label.split(/(?<=[._])/).flatMap((part) => [part, html("wbr")]);
  const name = html(
    "span",
    {},
    ...parts,
    field.badge && html("small", { class: `badge is-${field.badge}` }, field.badge),
  );
  const row = html(
    "div",
    { class: `control ${field.kind}`, title: field.help, "data-name": field.name },
    html("label", {}, name, entry),
    undo,
    slider,
  );

  let [last, pause] = [value, 0];
  const text = () =>
    field.kind === "switch" ? `${/** @type {HTMLInputElement} */ (entry).checked}` : entry.value;
  const show = () => {
    const shown = last ?? field.initial;
    if (entry instanceof HTMLSelectElement && ![...entry.options].some((option) => option.value === shown)) {
      entry.append(html("option", { value: shown }, shown));
    }
    if (field.kind === "switch") /** @type {HTMLInputElement} */ (entry).checked = shown === "true";
    else if (entry.value !== shown) entry.value = shown;
    if (slider) slider.value = shown;
    row.classList.toggle("changed", last !== undefined);
  };
  /** @param {string} text @returns {boolean} Whether that was a change. */
  const commit = (text) => {
    clearTimeout(pause);
    const before = last;
    last = text === field.initial ? undefined : text;
    show();
    if (last !== before) change(last);
    return last !== before;
  };

  entry.addEventListener("change", () => commit(text()));
  entry.addEventListener("input", () => {
    clearTimeout(pause);
    // An empty field is usually on its way to a new value.
    if (entry.value.trim() === "" && field.initial !== "") return;
    pause = setTimeout(() => commit(text()), field.kind === "lines" ? WRITING_PAUSE_MS : TYPING_PAUSE_MS);
  });
  row.addEventListener("keydown", (event) => {
    const nudge = event.target === entry && NUDGES[event.key];
    if (event.key === "Enter" && !commit(text())) row.dispatchEvent(new Event("retry", { bubbles: true }));
    if (event.key === "Escape" && field.kind !== "lines" && commit(field.initial)) event.preventDefault();
    if (!slider || !nudge) return;
    event.preventDefault();
    commit(`${Number((Number(entry.value) + nudge * Number(slider.step)).toPrecision(12))}`);
  });
  slider?.addEventListener("input", () => commit(slider.value));
  showers.set(row, (value) => {
    if (value === last) return;
    last = value;
    show();
  });
  show();
  return row;
}

/**
 * Makes a control show a value that came from elsewhere.
 * @param {Element} row @param {string | undefined} value
 */
export function showValue(row, value) {
  showers.get(row)?.(value);
}

/**
 * Lets `redraw` replace the field that is in use, and puts the caret back in its successor.
 * @param {Element} root @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const old = /** @type {HTMLInputElement | null} */ (root.querySelector("[name]:focus"));
  redraw();
  if (!old || document.activeElement === old) return;
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("[name]"));
  const successor = [...fields].find(({ name }) => name === old.name);
  successor?.focus({ preventScroll: true });
  if (typeof old.selectionStart === "number")
    successor?.setSelectionRange?.(old.selectionStart, old.selectionEnd);
}

/** @param {Field} field */
function entryFor({ name, kind, choices = [], placeholder }) {
  const typed = { name, placeholder, autocomplete: "off", spellcheck: "false" };
  if (kind === "choice")
    return html("select", { name }, ...choices.map((choice) => html("option", { value: choice }, choice)));
  if (kind === "switch") return html("input", { name, type: "checkbox", role: "switch" });
  return kind === "lines"
    ? html("textarea", { ...typed, rows: 3 })
    : html("input", { ...typed, type: "text" });
}

/** @param {string} title @param {HTMLElement[]} controls @param {boolean} isOpen */
export function controlGroup(title, controls, isOpen = true) {
  return html(
    "details",
    { open: isOpen },
    html("summary", {}, title),
    html("div", { class: "controls" }, ...controls),
  );
}

/**
 * A slider's travel: all that the key allows if that is little, or else a few times its value.
 * @param {number} value
 * @param {[number, number]} allowed
 * @param {boolean} isWhole
 */
export function sliderRange(value, [low, high], isWhole) {
  const isShare = high - low <= 1 && (value === 0 || Math.abs(value) >= 0.1);
  const wanted = isShare ? 1 : 3 * Math.abs(value) || (isWhole ? 200 : 0.1);
  const power = 10 ** Math.floor(Math.log10(wanted));
  const reach = Number((Math.ceil(wanted / power - 1e-9) * power).toPrecision(3));
  const step = Number((power / 100).toPrecision(1));
  return {
    min: Math.max(low, -reach),
    max: Math.min(high, reach),
    step: isWhole ? Math.max(1, Math.min(step, low || step)) : step,
  };
}
