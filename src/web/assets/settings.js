// The controls of a scenario, which all tabs that play one share.

import { button, html, prose } from "../../render/html/assets/dom.js";
import { address } from "./address.js";
import { ask } from "./api.js";
import { BASES, SET, assign, changes, chosenScenario, placeOf } from "./choice.js";
import { control, controlGroup, keepingFocus, showValue, sliderRange } from "./controls.js";
import { remembered, server } from "./server.js";

/** @import { Choice } from "./choice.js" */
/** @import { Field } from "./controls.js" */
/**
 * @typedef {object} Key
 * @property {string} name
 * @property {"whole" | "real" | "switch" | "text" | "list"} kind
 * @property {string} value
 * @property {string} description
 * @property {[number, number]} range
 * @property {string[]} choices
 * @property {string} reach
 * @property {string} reach_described
 *
 * @typedef {object} Outline
 * @property {string} served
 * @property {string[]} presets
 * @property {string[]} players
 * @property {string[]} levels
 * @property {string} player
 * @property {string} difficulty
 * @property {string[]} goals
 * @property {Key[]} keys
 */

const OPEN_GROUPS = ["spawn", "interest", "selector", "happiness", "quirks"];
const GENERAL = ["runs", "months", "seed"];
const MOST_FOUND = 12;
const MOST_IN_GROUP = 40;

/** @param {Choice} choice @returns {Promise<Outline>} */
const fetchOutline = async (choice) => (await ask("outline", choice)).json();
const [baseOutline, editedOutline] = [remembered(fetchOutline), remembered(fetchOutline)];

/** @param {Key} key @param {string} label @returns {Field} */
function keyField({ name, kind, value, description, range, choices, reach, reach_described }, label) {
  const badge = GENERAL.includes(name) ? undefined : reach;
  const common = {
    name,
    label,
    badge,
    initial: value,
    help: `${name}\n${description}\nReach: ${reach_described}`,
  };
  if (kind === "switch") return { ...common, kind };
  if (choices.length > 0) return { ...common, kind: "choice", choices };
  if (kind === "text" || kind === "list") return { ...common, kind: "text" };
  const hasSlider = !GENERAL.includes(name) && value !== "";
  return {
    ...common,
    kind: "number",
    slider: hasSlider ? sliderRange(Number(value), range, kind === "whole") : undefined,
  };
}

/** @param {string} a @param {string | undefined} b */
function isSameValue(a, b) {
  return a === b || (a !== "" && b !== "" && Number(a) === Number(b));
}

export class Settings {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.loaded = () => {};
    /** @type {Outline | undefined} The scenario before the page sets any key. */
    this.outline = undefined;
    /** @type {Map<string, Key>} */
    this.keys = new Map();
    /** @type {Map<string, Key>} The keys as edits and whole tables leave them, if the page has set any. */
    this.edited = new Map();
    this.version = "";
    this.openGroups = new Set(OPEN_GROUPS);
    this.base = html("div", { class: "controls base" });
    this.list = html("ul", { class: "changes", "aria-label": "Your changes" });
    this.search = html("input", {
      type: "search",
      placeholder: "Find any key, or type KEY=VALUE",
      "aria-label": "Find a key",
    });
    const only = { name: "only", label: "Only what a mod can change", initial: "false" };
    this.only = control({ ...only, kind: "switch" }, undefined, (value) => {
      address.set("only", value && "mod");
      this.drawKeys();
    });
    this.found = html("div", { class: "found" });
    this.element = html("div", {}, this.base, this.list, this.search, this.only, this.found);
    this.drawnFor = "";
    this.search.addEventListener("input", () => this.drawKeys());
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !assign(this.search.value)) return;
      this.search.value = "";
      this.drawKeys();
      changed();
    });
  }

  /** Brings the controls into step with the address and the server, and gives the scenario that they show. */
  async load() {
    this.drawChanges();
    const { set, ...base } = chosenScenario();
    const outline = await baseOutline(base);
    const isNew = outline !== this.outline;
    if (isNew) [this.outline, this.keys] = [outline, new Map(outline.keys.map((key) => [key.name, key]))];
    const settings = Object.entries(set);
    const indirect = settings.slice(0, settings.findLastIndex(([name]) => !this.keys.has(name)) + 1);
    // A setting that is wrong is reported by the play that follows.
    const edited =
      indirect.length > 0 &&
      (await editedOutline({ ...base, set: Object.fromEntries(indirect) }).catch(() => undefined));
    const known = this.edited.size;
    this.edited = new Map(edited ? edited.keys.map((key) => [key.name, key]) : []);
    // A setting that the file has come to share would otherwise outlast the file's next change.
    if (this.version && this.version !== server.version && indirect.length === 0) {
      for (const [name, value] of settings) {
        if (isSameValue(value, this.keys.get(name)?.value)) address.set(SET + name, undefined);
      }
    }
    this.version = server.version;
    keepingFocus(this.element, () => {
      if (isNew) this.drawBase(outline);
      if (isNew || known !== this.edited.size || this.drawnFor !== `${address.get("only")}`) this.drawKeys();
    });
    this.showValues();
    this.loaded();
    return chosenScenario();
  }

  /**
   * The text of a key as it is played, if the page has changed it.
   * @param {string} name
   */
  changedValue(name) {
    const [own, edited] = [address.get(placeOf(name)), this.edited.get(name)?.value];
    const names = Object.keys(address.under(SET));
    const isLast = names.indexOf(name) > names.findLastIndex((other) => !this.keys.has(other));
    if (edited === undefined || isLast || isSameValue(edited, own)) return own;
    return own === undefined && edited === this.keys.get(name)?.value ? undefined : edited;
  }

  /** @param {string} name */
  playedValue(name) {
    return this.changedValue(name) ?? this.keys.get(name)?.value ?? "";
  }

  showValues() {
    this.drawChanges();
    for (const row of this.element.querySelectorAll(".control")) {
      const name = row.getAttribute("data-name") ?? "";
      showValue(row, row === this.only ? address.get("only") && "true" : this.changedValue(name));
    }
  }

  drawChanges() {
    const item = (/** @type {{ place: string, text: string }} */ { place, text }) => {
      const undo = () => {
        address.set(place, undefined);
        this.search.focus({ preventScroll: true });
        this.changed();
      };
      const shown = html("code", { title: text }, place === `${SET}goals` ? "goals" : text);
      return html("li", {}, shown, button("✕", undo, { "aria-label": `Undo ${text}` }));
    };
    const all = changes();
    if (JSON.stringify(all) !== this.list.dataset.shown) this.list.replaceChildren(...all.map(item));
    this.list.dataset.shown = JSON.stringify(all);
  }

  /** @param {Outline} outline */
  drawBase({ served, presets, players, levels, player, difficulty }) {
    const options = [
      [served, ...presets],
      [player, ...players],
      [difficulty, ...levels],
    ];
    const bases = BASES.map((name, at) => {
      const field = { name, label: name, initial: options[at][0], choices: [...new Set(options[at])] };
      return control({ ...field, kind: "choice" }, address.get(name), (value) => {
        address.set(name, value);
        this.changed();
      });
    });
    const general = GENERAL.flatMap((name) => this.keys.get(name) ?? []);
    this.base.replaceChildren(...bases, ...general.map((key) => this.keyControl(key, key.name)));
  }

  /** The keys that match the search, or else all of them by table. */
  drawKeys() {
    this.drawnFor = `${address.get("only")}`;
    const words = this.search.value.toLowerCase().split("=")[0].match(/\S+/g) ?? [];
    const added = [...this.edited.values()].filter(({ name }) => !this.keys.has(name));
    const keys = [...added.map((key) => ({ ...key, value: "" })), ...this.keys.values()].filter(
      ({ name, reach }) => ![...GENERAL, "goals"].includes(name) && (!address.get("only") || reach === "mod"),
    );
    this.found.replaceChildren(...(words.length > 0 ? this.matches(keys, words) : this.groups(keys)));
  }

  /** @param {Key[]} keys */
  groups(keys) {
    const usual = keys.filter(({ name, kind }) => name.includes(".") && kind !== "list");
    const tables = Map.groupBy(usual, ({ name }) => name.split(".")[0]);
    const names = new Set([...OPEN_GROUPS.filter((table) => tables.has(table)), ...tables.keys()]);
    return [...names].map((table) => {
      const [own, group] = [
        tables.get(table) ?? [],
        controlGroup(table.replaceAll("_", " "), [], this.openGroups.has(table)),
      ];
      const label = (/** @type {Key} */ { name }) =>
        name
          .slice(table.length + 1)
          .replaceAll("_", " ")
          .replaceAll(".", ": ");
      const fill = () => {
        this.openGroups[group.open ? "add" : "delete"](table);
        if (!group.open || group.lastElementChild?.hasChildNodes()) return;
        const rest =
          own.length > MOST_IN_GROUP
            ? [html("p", {}, `Search for the other ${own.length - MOST_IN_GROUP}.`)]
            : [];
        group.lastElementChild?.append(
          ...own.slice(0, MOST_IN_GROUP).map((key) => this.keyControl(key, label(key))),
          ...rest,
        );
      };
      group.addEventListener("toggle", fill);
      fill();
      return group;
    });
  }

  /** @param {Key[]} keys @param {string[]} words */
  matches(keys, words) {
    const within = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    const byName = keys.filter(({ name }) => within(name));
    const all = [...new Set([...byName, ...keys.filter((key) => within(`${key.name} ${key.description}`))])];
    const rows = all
      .slice(0, MOST_FOUND)
      .flatMap((key) => [this.keyControl(key, key.name), html("p", {}, ...prose(key.description))]);
    if (all.length > MOST_FOUND)
      rows.push(html("p", {}, `${all.length - MOST_FOUND} more match. Add a word.`));
    if (all.length === 0)
      rows.push(html("p", {}, "No key matches. To set one, type KEY=VALUE and press Enter."));
    return rows;
  }

  /** @param {Key} key @param {string} label */
  keyControl(key, label) {
    return control(keyField(key, label), this.changedValue(key.name), (value) => {
      // Where an edit has moved the key, only a setting can bring it back.
      const isEdited = key.value !== "" && (this.edited.get(key.name) ?? key).value !== key.value;
      address.set(SET + key.name, value ?? (isEdited ? key.value : undefined));
      this.changed();
    });
  }
}
