// One campaign's story, in a dialog that the address opens and closes.

import { button, byId, html, prose } from "../../render/html/assets/dom.js";
import { drawPage } from "../../render/html/assets/page.js";
import { address } from "./address.js";
import { Latest, runCommand } from "./api.js";
import { chosenScenario } from "./choice.js";
import { control, showValue } from "./controls.js";

/** @import { Field } from "./controls.js" */

const FILTER = "trace.";
/** @type {Field[]} */
const FIELDS = [
  { name: "run", label: "campaign", kind: "text", initial: "" },
  { name: "events", label: "events", kind: "choice", initial: "highlights", choices: ["highlights", "all"] },
  { name: "find", label: "with the words", kind: "text", initial: "", placeholder: "shot down" },
  { name: "days", label: "days", kind: "text", initial: "", placeholder: "30..60" },
  { name: "category", label: "categories", kind: "text", initial: "", placeholder: "terror,harvest" },
  { name: "mission", label: "missions", kind: "text", initial: "", placeholder: "12,40" },
];

const placeOf = (/** @type {string} */ name) => (name === "run" ? "trace" : FILTER + name);
const dialog = /** @type {HTMLDialogElement} */ (byId("trace"));
const [page, alert] = [
  html("div", { class: "page" }),
  html("pre", { class: "error", role: "alert", hidden: true }),
];
const rows = FIELDS.map((field) =>
  control(field, undefined, (value) => {
    if (value !== undefined || field.name !== "run") address.set(placeOf(field.name), value);
    showTrace();
  }),
);

const asker = new Latest(
  async (signal) => {
    const { events, ...filters } = address.under(FILTER);
    // Whoever asks for a mission or a word wants all there is of it.
    const brief = events !== "all" && !filters.find && !filters.mission;
    const fields = { ...filters, brief, run: address.get("trace") };
    drawPage(page, (await runCommand("trace", { scenario: chosenScenario(), fields }, signal)).page);
    alert.hidden = true;
    page.classList.remove("stale");
  },
  (error) => {
    alert.hidden = false;
    alert.replaceChildren(...prose(error.message));
  },
);

/** Brings the dialog into step with the address. */
export function showTrace() {
  if (address.get("trace") === undefined) {
    asker.cancel();
    page.replaceChildren();
    return dialog.close();
  }
  FIELDS.forEach(({ name }, at) => showValue(rows[at], address.get(placeOf(name))));
  rows[1].hidden = ["find", "mission"].some((name) => address.get(FILTER + name));
  if (!dialog.open) dialog.showModal();
  page.classList.add("stale");
  asker.request();
}

/** @param {string | undefined} run Nothing closes it. */
export function openTrace(run) {
  address.set("trace", run);
  address.replaceUnder(FILTER, {});
  showTrace();
}

const close = button("Close", () => openTrace(undefined), { autofocus: true });
dialog.append(html("div", {}, html("div", { class: "filters" }, ...rows, close), alert, page));
dialog.addEventListener("close", () => dialog.open || openTrace(undefined));
dialog.addEventListener("click", (event) => event.target === dialog && openTrace(undefined));
dialog.addEventListener("retry", showTrace);
