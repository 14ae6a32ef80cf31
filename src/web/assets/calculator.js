// What the selector lab and the battle odds share: a form that follows the address, and a command's answer.

import { button, html } from "../../render/html/assets/dom.js";
import { download } from "../../render/html/assets/save.js";
import { address } from "./address.js";
import { Latest, ask } from "./api.js";
import { control, controlGroup, keepingFocus, showValue } from "./controls.js";
import { Panel } from "./panel.js";
import { remembered } from "./server.js";

/** @import { Field } from "./controls.js" */
/** @typedef {Field & { flag?: string, labels?: Record<string, string>, place?: string }} Entry `flag` is the command's field that it is a part of. */
/** @typedef {{ title?: string, entries: Entry[] }} Group One with a title is folded away in a narrow window. */

/** @type {(_: undefined) => Promise<{ name: string, fields: Field[] }[]>} */
const loadForms = remembered(async () => (await ask("forms", {})).json());

/**
 * A command's fields, as its flags declare them.
 * @param {string} command
 */
export async function fieldsOf(command) {
  return (await loadForms(undefined)).find(({ name }) => name === command)?.fields ?? [];
}

export class CalculatorTab extends Panel {
  /** @param {string} name */
  constructor(name) {
    super(name);
    /** What its fields' names start with in the address. */
    this.prefix = "";
    /** @type {Entry[]} */
    this.entries = [];
    /** @type {Record<string, string>} The values that were last answered. */
    this.answered = {};
    this.form = html("div");
    this.actions = html("div", { class: "actions" });
    this.controls.append(this.form, this.actions);
    this.asker = new Latest(
      async (signal, shown) => {
        await this.answer(signal, shown);
        if (!this.asker.isStale) this.showStatus("", 1);
      },
      (error) => this.blame(error),
    );
  }

  open() {
    this.showStatus("", 0);
    this.asker.request();
  }

  close() {
    this.asker.cancel();
  }

  /** @type {(signal: AbortSignal, shown: () => void) => Promise<void>} */
  async answer() {}

  /** @param {Entry} entry */
  placeOf({ name, place }) {
    return place ?? this.prefix + name;
  }

  /** @param {Entry} entry */
  valueOf(entry) {
    return address.get(this.placeOf(entry)) ?? entry.initial;
  }

  values() {
    return Object.fromEntries(this.entries.map((entry) => [entry.name, this.valueOf(entry)]));
  }

  /**
   * Shows these fields with the address's values. They are made anew only if they differ from those shown.
   * @param {Group[]} groups
   */
  layOut(groups) {
    this.entries = groups.flatMap(({ entries }) => entries);
    const signature = JSON.stringify([this.prefix, groups]);
    if (this.form.dataset.signature !== signature) {
      this.form.dataset.signature = signature;
      keepingFocus(this.form, () => this.form.replaceChildren(...groups.map((group) => this.draw(group))));
    }
    const rows = this.form.querySelectorAll(".control");
    this.entries.forEach((entry, at) => showValue(rows[at], address.get(this.placeOf(entry))));
  }

  /** @param {Group} group */
  draw({ title, entries }) {
    const rows = entries.map((entry) => {
      const place = this.placeOf(entry);
      const row = control(entry, address.get(place), (value) => {
        address.set(place, value);
        this.open();
      });
      for (const option of row.querySelectorAll("option"))
        option.textContent = entry.labels?.[option.value] ?? option.value;
      return row;
    });
    const isChanged = entries.some((entry) => address.get(this.placeOf(entry)) !== undefined);
    return title
      ? controlGroup(title, rows, isChanged || innerWidth > 800)
      : html("div", { class: "controls" }, ...rows);
  }

  /**
   * Shows an error under the label of its field, and marks that. Of several that make up one of the
   * command's fields, it is the one that was changed.
   * @param {Error} error
   */
  blame({ message }) {
    const [, flag, cause] = /^([\w-]+): (.*)$/s.exec(message) ?? [];
    const parts = this.entries.filter((entry) => entry.name === flag || entry.flag === flag);
    const changed = parts.filter((entry) => this.valueOf(entry) !== this.answered[entry.name]);
    const blamed = flag ? (changed.length > 0 ? changed : parts) : [];
    this.showError(
      new Error(blamed.length > 0 ? `${blamed.map(({ label }) => label).join(" or ")}: ${cause}` : message),
    );
    for (const { name } of blamed) {
      const field = this.form.querySelector(`[name="${name}"]`);
      field?.setAttribute("aria-invalid", "true");
      field?.closest("details")?.setAttribute("open", "");
    }
  }

  /**
   * Offers the files of the answer that is shown.
   * @param {string} command @param {object} question @param {string[]} names
   */
  offer(command, question, names) {
    this.answered = this.values();
    this.showError();
    const save = (/** @type {string} */ file) =>
      ask(`file/${command}`, { ...question, file })
        .then(async (response) => download(file, await response.blob()))
        .catch((error) => this.blame(error));
    const savers = [...names, "report.html"].map((file) => button(`↓ ${file}`, () => save(file)));
    this.actions.replaceChildren(...savers);
  }
}
