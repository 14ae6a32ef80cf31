// A tab that answers a form with a page: the selector lab and the battle odds.

import { html } from "../../render/html/assets/dom.js";
import { drawPage } from "../../render/html/assets/page.js";
import { address } from "./address.js";
import { Latest, ask } from "./api.js";
import { control, controlGroup } from "./controls.js";
import { Panel } from "./panel.js";

/** @import { Field } from "./controls.js" */
/**
 * @typedef {object} Form
 * @property {string} prefix What its fields' names start with in the address.
 * @property {Field[]} fields
 * @property {Field[]} rules Fields that are folded away at first.
 */

export class CalculatorTab extends Panel {
  /**
   * @param {string} name Also the route that answers.
   * @param {() => Form} form
   * @param {{ mode?: Field, context?: () => object }} options A field that changes the form, and what else to send.
   */
  constructor(name, form, { mode, context }) {
    super(name);
    this.form = form;
    this.fields = html("div");
    const answer = async (/** @type {AbortSignal} */ signal) => {
      const { prefix, fields, rules } = form();
      const values = [...fields, ...rules].map((field) => [
        field.name,
        address.get(prefix + field.name) ?? field.initial,
      ]);
      if (mode) values.push([mode.name, address.get(mode.name) ?? mode.initial]);
      const response = await ask(name, { ...context?.(), fields: Object.fromEntries(values) }, signal);
      drawPage(this.page, await response.json());
      this.showError();
      this.showStatus("", this.asker.isStale ? 0 : 1);
    };
    /** @type {Latest} */
    this.asker = new Latest(answer, (error) => this.showError(error));
    if (mode)
      this.controls.append(
        html(
          "div",
          { class: "controls mode" },
          this.bind("", mode, () => this.open()),
        ),
      );
    this.controls.append(this.fields);
  }

  open() {
    const { prefix, fields, rules } = this.form();
    const bound = (/** @type {Field} */ field) => this.bind(prefix, field, () => this.recalculate());
    const isChanged = rules.some(({ name }) => address.get(prefix + name) !== undefined);
    this.fields.replaceChildren(html("div", { class: "controls" }, ...fields.map(bound)));
    if (rules.length > 0)
      this.fields.append(controlGroup("Rules", rules.map(bound), isChanged || innerWidth > 800));
    this.recalculate();
  }

  recalculate() {
    this.showStatus("", 0);
    this.asker.request();
  }

  /** @param {string} prefix @param {Field} field @param {() => void} changed */
  bind(prefix, field, changed) {
    return control(field, address.get(prefix + field.name), (value) => {
      address.set(prefix + field.name, value);
      changed();
    });
  }
}
