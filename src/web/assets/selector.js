// The selector lab's tab: the scenario's own selector beside others, and ladders to try where they fail.

import { button, html } from "../../render/html/assets/dom.js";
import { drawCard, drawPage } from "../../render/html/assets/page.js";
import { copyButton } from "../../render/html/assets/save.js";
import { address } from "./address.js";
import { runCommand } from "./api.js";
import { CalculatorTab, fieldsOf } from "./calculator.js";
import { SET, chosenScenario } from "./choice.js";

/** @import { Entry, Group } from "./calculator.js" */
/** @typedef {{ floor: number, exponent: number, categories: string[] }} Own */
/**
 * @typedef {object} Suggestion
 * @property {string} selector
 * @property {string} summary
 * @property {string} toml
 * @property {Record<string, string>} settings
 * @property {{ category: string, present: string, suggested: string }[]} tables
 */

/** The keys that trying a ladder may set. */
const TRIED = /^(selector\.\w+|categories\.[^.]+\.(ladder|events)|ufos\.[^.]+\.unlock)$/;

/**
 * The fields by group, each with how the page words it.
 * @param {Own} own @returns {[string | undefined, Record<string, Partial<Entry>>][]}
 */
function wording({ exponent, floor, categories }) {
  /** @type {(initial: number, min: number, max: number, step: number) => Partial<Entry>} */
  const sliding = (initial, min, max, step) => ({
    kind: "number",
    initial: `${initial}`,
    slider: { min, max, step },
  });
  return [
    [
      undefined,
      {
        exponent: { ...sliding(exponent, 0.05, 3, 0.01), help: "Lower exponents favour the newest events" },
        floor: sliding(floor, 0, 1, 0.01),
        category: { kind: "choice", choices: ["", ...categories], labels: { "": "all" } },
        interest: { ...sliding(100, 1, 1000, 1), label: "its interest" },
        overall: { kind: "number", label: "overall interest", placeholder: "final" },
      },
    ],
    [
      "Compare with",
      {
        beside: { label: "the exponents", initial: "0.5, 2", flag: "exponent" },
        formula: { kind: "text", label: "the formula", placeholder: "CI*sqrt(0.7*R+0.3)" },
        all: { label: "the historical selectors" },
        campaigns: { label: "play campaigns" },
      },
    ],
    [
      "Criteria",
      {
        newest: { kind: "number", label: "newest event, %", initial: "10..20" },
        nulls: { kind: "number", label: "null rate, %", initial: "5..20" },
        picks: { kind: "number", label: "repeats within, picks", initial: "10" },
        top: { kind: "text", label: "shares of picks in the top, %", initial: "3, 10, 30" },
      },
    ],
  ];
}

export class SelectorTab extends CalculatorTab {
  /** @param {string} name */
  constructor(name) {
    super(name);
    this.prefix = "lab.";
    /** @type {Own} What the scenario had when it was last read. */
    this.own = { exponent: 0.85, floor: 0.3, categories: [] };
    this.advice = html("div", { class: "advice wide" });
  }

  /** @type {CalculatorTab["answer"]} */
  async answer(signal, shown) {
    const flags = await fieldsOf("selector");
    const askNow = async () => {
      this.layOut(wording(this.own).map(([title, fields]) => group(title, fields, flags)));
      const question = { scenario: chosenScenario(), fields: this.fields(), json: true };
      return { question, ...(await runCommand("selector", question, signal)) };
    };
    let { question, page, answer } = await askNow();
    // The controls start from the scenario's selector, which only an answer tells.
    if (JSON.stringify(answer.own) !== JSON.stringify(this.own)) {
      this.own = answer.own;
      ({ question, page, answer } = await askNow());
    }
    const hasTables = this.own.categories.length > 0;
    this.advice.classList.add("stale");
    drawPage(this.page, page, [...this.triedCard(hasTables), this.advice]);
    // What is wrong comes before its cure.
    const cards = [...this.page.querySelectorAll(".card")];
    cards.find((card) => card.querySelector("h2")?.textContent?.includes("never picked"))?.after(this.advice);
    this.offer("selector", question, hasTables ? ["events.csv"] : []);
    shown();

    const fields = { ...question.fields, suggest: "true", campaigns: "false" };
    const suggested = hasTables ? await runCommand("selector", { ...question, fields }, signal) : undefined;
    /** @type {Suggestion[]} */
    const suggestions = suggested?.answer.suggestions ?? [];
    const formula = question.fields.exponent[0] ? undefined : answer.own.formula;
    const foremost = answer.selectors.find((/** @type {Record<string, unknown>} */ it) =>
      formula ? it.formula === formula : it.exponent === Number(question.fields.exponent[0]),
    )?.name;
    this.advice.replaceChildren(...suggestions.map((it) => this.adviceCard(it, it.selector === foremost)));
    this.advice.classList.remove("stale");
  }

  fields() {
    const { beside, exponent, ...fields } = this.values();
    const isMoved = ["exponent", "floor"].some((name) => address.get(this.prefix + name) !== undefined);
    // In a field for one number, a comma can only be a decimal one.
    return { ...fields, own: "true", exponent: [isMoved ? exponent.replace(",", ".") : "", beside] };
  }

  /** @param {Record<string, string | undefined>} settings Nothing clears one. */
  change(settings) {
    for (const [key, value] of Object.entries(settings)) address.set(SET + key, value);
    this.open();
  }

  /** @param {Suggestion} suggestion @param {boolean} isOpen */
  adviceCard({ selector, summary, toml, settings, tables }, isOpen) {
    const side = (/** @type {string} */ title, /** @type {string} */ text) =>
      html("div", {}, html("h3", {}, title), html("pre", { tabindex: 0 }, text));
    const changed = tables.filter(({ present, suggested }) => present !== suggested);
    const pairs = changed.flatMap(({ category, present, suggested }) => [
      side(`${category}, now`, present),
      side(`${category}, suggested`, suggested),
    ]);
    const content = html(
      "details",
      { open: isOpen },
      html("summary", {}, changed.map(({ category }) => category).join(", ") || "no ladder changes"),
      html("div", { class: "ladders" }, ...pairs),
    );
    const tryIt = () => {
      for (const name of ["exponent", "floor"]) address.set(this.prefix + name, undefined);
      this.change(settings);
    };
    const tools = [button("Try it", tryIt, { class: "primary" }), copyButton("Copy", () => toml)];
    return drawCard(`Ladders for ${selector}`, summary, content, tables.length > 0 ? tools : []);
  }

  /**
   * What the page has changed in the tables, to copy into a file or to undo.
   * @param {boolean} hasTables
   */
  triedCard(hasTables) {
    if (!hasTables) {
      const use = button("Use event tables", () => this.change({ "selector.choice": "table" }));
      return [drawCard("No event tables", "", html("p", {}, "Only the picks can be compared."), [use])];
    }
    const tried = Object.entries(chosenScenario().set).filter(([key]) => TRIED.test(key));
    if (tried.length === 0) return [];
    const toml = asToml(tried);
    const undo = button("Undo", () =>
      this.change(Object.fromEntries(tried.map(([key]) => [key, undefined]))),
    );
    const caption = "Every tab plays these. To keep them, copy them into the scenario's file.";
    const code = html("pre", { class: "tried", tabindex: 0 }, toml);
    return [drawCard("Tried on this page", caption, code, [copyButton("Copy", () => toml), undo])];
  }
}

/**
 * @param {string | undefined} title @param {Record<string, Partial<Entry>>} fields @param {Entry[]} flags
 * @returns {Group}
 */
function group(title, fields, flags) {
  /** @type {(entry: [string, Partial<Entry>]) => Entry} */
  const entry = ([name, worded]) => {
    const declared = flags.find((flag) => flag.name === name);
    return { name, label: name, kind: "text", initial: "", ...declared, placeholder: "", ...worded };
  };
  return { title, entries: Object.entries(fields).map(entry) };
}

/** @param {[string, string][]} settings */
function asToml(settings) {
  /** @type {Map<string, string>} */
  const tables = new Map();
  for (const [path, value] of settings) {
    const parts = path.split(".").map((part) => (/^[\w-]+$/.test(part) ? part : `"${part}"`));
    const isToml = /^["'[{]/.test(value) || (!path.endsWith("formula") && Number.isFinite(Number(value)));
    const line = `${parts.pop()} = ${isToml ? value : JSON.stringify(value)}\n`;
    tables.set(parts.join("."), (tables.get(parts.join(".")) ?? "") + line);
  }
  return [...tables].map(([table, lines]) => `[${table}]\n${lines}`).join("\n");
}
