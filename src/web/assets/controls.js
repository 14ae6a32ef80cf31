// A labelled control for one setting. Every value is text, which the server reads as it would a flag.

import { button, html } from "../../render/html/assets/dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "number" | "switch" | "choice"} kind
 * @property {string} initial The value until the user changes it.
 * @property {string} [help]
 * @property {string} [placeholder]
 * @property {string[]} [choices]
 * @property {{ min: number, max: number, step: number }} [slider]
 */

const TYPING_PAUSE_MS = 250;

/**
 * @param {Field} field
 * @param {string | undefined} value
 * @param {(value: string | undefined) => void} change Gets nothing when the initial value is back.
 */
export function control(field, value, change) {
  const entry = entryFor(field);
  const slider = field.slider && html("input", { type: "range", "aria-label": field.name, ...field.slider });
  const undo = button("↺", () => commit(field.initial), {
    class: "undo",
    title: `Back to ${field.initial || "nothing"}`,
  });
  const name = html("span", {}, field.label);
  const row = html(
    "div",
    { class: `control ${field.kind}`, title: field.help, "data-name": field.name },
    html("label", {}, name, entry),
    undo,
    slider,
  );

  const show = (/** @type {string} */ text) => {
    if (field.kind === "switch") /** @type {HTMLInputElement} */ (entry).checked = text === "true";
    else if (entry.value !== text) entry.value = text;
    if (slider) slider.value = text;
    row.classList.toggle("changed", text !== field.initial);
  };
  let last = value ?? field.initial;
  const commit = (/** @type {string} */ text) => {
    show(text);
    if (text !== last) change((last = text) === field.initial ? undefined : text);
  };
  const read = () =>
    commit(field.kind === "switch" ? `${/** @type {HTMLInputElement} */ (entry).checked}` : entry.value);

  let pause = 0;
  entry.addEventListener("change", read);
  entry.addEventListener("input", () => {
    clearTimeout(pause);
    // An empty field is usually on its way to a new value.
    if (entry.value.trim() !== "" || field.initial === "") pause = setTimeout(read, TYPING_PAUSE_MS);
  });
  slider?.addEventListener("input", () => commit(slider.value));
  show(last);
  return row;
}

/** @param {Field} field */
function entryFor({ name, kind, choices = [], placeholder }) {
  if (kind === "choice")
    return html("select", { name }, ...choices.map((choice) => html("option", { value: choice }, choice)));
  if (kind === "switch") return html("input", { name, type: "checkbox", role: "switch" });
  return html("input", { name, type: "text", placeholder, autocomplete: "off", spellcheck: "false" });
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
