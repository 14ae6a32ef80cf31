// A tab that shows a command's page for the chosen scenario, with a form made from the command's own flags.

import { overlayBaseline } from "../../render/html/assets/baseline.js";
import { html } from "../../render/html/assets/dom.js";
import { drawPage } from "../../render/html/assets/page.js";
import { address } from "./address.js";
import { ask, runCommand } from "./api.js";
import { BenchTab } from "./bench.js";
import { chosenScenario } from "./choice.js";
import { controlGroup, keepingFocus } from "./controls.js";
import { pinned } from "./pin.js";
import { remembered } from "./server.js";

/** @import { Page } from "../../render/html/assets/types.js" */
/** @import { Field } from "./controls.js" */
/** @typedef {{ name: string, about: string, has_report: boolean, fields: Field[] }} Form */
/**
 * @typedef {object} Plan
 * @property {(forms: Form[]) => string[]} commands Those that the tab offers, the first at first.
 * @property {Record<string, string>} [initial] Values that differ from the command line's.
 * @property {string[]} [leading] If given, the other fields are folded away.
 * @property {string[]} [hidden]
 * @property {boolean} [followsPin]
 * @property {boolean} [needsAnswer] Whether `draw` needs the command's JSON.
 */

/** @type {Record<string, string | undefined>} */
const HINTS = { players: "novice,expert or humans", difficulties: "easy,hard or all", metric: "ufos,lost" };

/** @type {(_: undefined) => Promise<Form[]>} */
const loadForms = remembered(async () => (await ask("forms", {})).json());

export class CommandTab extends BenchTab {
  /** @param {string} name @param {Plan} plan */
  constructor(name, plan) {
    super(name);
    this.plan = plan;
    /** @type {Form | undefined} */
    this.form = undefined;
    this.fields = html("div");
    this.report = this.saver("Report", "report.html", async () => [
      `file/${this.form?.name}`,
      { scenario: chosenScenario(), fields: this.values(), file: "report.html" },
    ]);
    this.actions = html("div", { class: "actions" }, this.report);
    this.own.append(this.fields, this.actions);
    this.playBaseline = remembered((/** @type {[string, object]} */ [command, question]) =>
      runCommand(command, question),
    );
  }

  /** @param {string} field */
  placeOfField(field) {
    const isOwn = this.element.id === "more";
    return `${isOwn ? this.form?.name : this.element.id}.${field}`;
  }

  /** @returns {Record<string, string>} */
  values() {
    const entries = (this.form?.fields ?? []).map(({ name }) => [
      name,
      address.get(this.placeOfField(name)) ?? this.plan.initial?.[name] ?? "",
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== ""));
  }

  /** @param {Form[]} forms */
  chooseForm(forms) {
    const [names, place] = [this.plan.commands(forms), `${this.element.id}.command`];
    const wanted = names.find((name) => name === address.get(place)) ?? names[0];
    const form = forms.find(({ name }) => name === wanted);
    if (!form) throw new Error(`This server has no command \`${wanted}\`.`);
    if (form === this.form) return form;
    this.form = form;
    this.page.replaceChildren();
    this.report.hidden = !form.has_report;
    const bound = (/** @type {Field} */ field) =>
      this.bind(
        {
          ...field,
          placeholder: HINTS[field.name] ?? field.placeholder,
          initial: this.plan.initial?.[field.name] ?? field.initial,
        },
        this.placeOfField(field.name),
      );
    const isLeading = (/** @type {Field} */ { name }) => this.plan.leading?.includes(name) ?? true;
    const others = form.fields.filter(
      (field) => !isLeading(field) && !this.plan.hidden?.includes(field.name),
    );
    const isChanged = others.some(({ name }) => address.get(this.placeOfField(name)) !== undefined);
    const mode = { name: "command", label: "command", initial: names[0], choices: names, help: form.about };
    const rows = [
      ...(names.length > 1
        ? [this.bind({ ...mode, kind: "choice" }, place), html("p", { class: "hint" }, `${form.about}.`)]
        : []),
      ...form.fields.filter(isLeading).map(bound),
      ...(others.length > 0 ? [controlGroup("More options", others.map(bound), isChanged)] : []),
    ];
    keepingFocus(this.fields, () => this.fields.replaceChildren(...rows));
    return form;
  }

  /** @type {BenchTab["play"]} */
  async play(scenario, signal, shown) {
    const { name } = this.chooseForm(await loadForms(undefined));
    const fields = this.values();
    this.page.classList.add("stale");
    const question = { scenario, fields, json: this.plan.needsAnswer };
    const { page, answer } = await runCommand(name, question, signal, ({ progress = 0, preview }) => {
      this.showStatus(`${Math.floor(100 * progress)}%`, Math.min(progress, 0.99));
      if (preview) this.draw(preview);
    });
    this.draw(page, answer);
    shown();
    const baseline = this.plan.followsPin && (await this.baseline());
    if (baseline) {
      const twin = await this.playBaseline([name, { scenario: baseline, fields }]);
      signal.throwIfAborted();
      overlayBaseline(page, { ...twin.page, pinned: pinned()?.label }, true);
      page.notes.push(`Dashed lines, and figures after "was", are the pinned baseline's: ${page.pinned}.`);
      this.draw(page, answer);
    }
    this.finish("");
  }

  /** @type {(page: Page, answer?: any) => void} */
  draw(page) {
    this.showError();
    drawPage(this.page, page);
  }
}
