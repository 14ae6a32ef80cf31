// The controls of a scenario: what it starts from, the usual constants, and a search for any other key.

import { html, prose } from "../../render/html/assets/dom.js";
import { address } from "./address.js";
import { control, controlGroup, sliderRange } from "./controls.js";

/** @import { Field } from "./controls.js" */
/**
 * @typedef {object} Key
 * @property {string} name
 * @property {"whole" | "real" | "switch" | "text" | "list"} kind
 * @property {string} value
 * @property {string} description
 * @property {[number, number]} range
 * @property {string[]} choices
 *
 * @typedef {object} Outline What a scenario holds before the page changes any of its keys.
 * @property {string} served
 * @property {string} revision
 * @property {string[]} presets
 * @property {string[]} players
 * @property {string[]} levels
 * @property {string} player
 * @property {string} difficulty
 * @property {Key[]} keys
 *
 * @typedef {{ preset?: string, revision?: string, player?: string, difficulty?: string,
 *   set?: Record<string, string> }} Choice
 */

export const SET = "set.";
const GROUPS = {
  spawn: "Spawning",
  interest: "Interest",
  selector: "Selector",
  happiness: "Happiness",
  quirks: "Quirks",
};
const GENERAL = ["runs", "months", "seed"];
const MOST_FOUND = 12;

/** @returns {Choice} */
export function chosenScenario() {
  const [preset, player, difficulty] = ["preset", "player", "difficulty"].map((name) => address.get(name));
  return { preset, player, difficulty, set: address.under(SET) };
}

/** @param {Key} key @param {string} label @returns {Field} */
function keyField({ name, kind, value, description, range, choices }, label) {
  const common = { name, label, initial: value, help: `${name}\n${description}` };
  if (kind === "switch") return { ...common, kind };
  if (choices.length > 0) return { ...common, kind: "choice", choices };
  if (kind === "text" || kind === "list") return { ...common, kind: "text" };
  const slider = GENERAL.includes(name) ? undefined : sliderRange(Number(value), range, kind === "whole");
  return { ...common, kind: "number", slider };
}

export class Settings {
  /** @param {() => void} keyChanged @param {() => void} baseChanged */
  constructor(keyChanged, baseChanged) {
    this.keyChanged = keyChanged;
    this.baseChanged = baseChanged;
    /** @type {Key[]} */
    this.keys = [];
    this.base = html("div", { class: "controls" });
    this.search = html("input", {
      type: "search",
      placeholder: "Find any key, or type KEY=VALUE",
      "aria-label": "Find a key",
    });
    this.found = html("div", { class: "controls found" });
    this.groups = Object.entries(GROUPS).map(([table, title]) => ({
      table,
      element: controlGroup(title, []),
    }));
    this.elements = [this.base, this.search, this.found, ...this.groups.map(({ element }) => element)];
    this.search.addEventListener("input", () => this.drawKeys());
    this.search.addEventListener("keydown", (event) => event.key === "Enter" && this.assign());
  }

  /** @param {Outline} outline */
  draw({ served, presets, players, levels, player, difficulty, keys }) {
    this.keys = keys;
    const choose = (
      /** @type {string} */ name,
      /** @type {string} */ initial,
      /** @type {string[]} */ others,
    ) =>
      control(
        { name, label: name, kind: "choice", initial, choices: [...new Set([initial, ...others])] },
        address.get(name),
        (value) => {
          address.set(name, value);
          this.baseChanged();
        },
      );
    const focused = this.base.querySelector(":focus")?.getAttribute("name");
    this.base.replaceChildren(
      choose("preset", served, presets),
      choose("player", player, players),
      choose("difficulty", difficulty, levels),
      ...keys.filter(({ name }) => GENERAL.includes(name)).map((key) => this.keyControl(key, key.name)),
    );
    for (const entry of this.base.querySelectorAll("select")) if (entry.name === focused) entry.focus();
    this.drawKeys();
  }

  /** The keys that match the search, or else the usual groups under any other key that is changed. */
  drawKeys() {
    const words = this.search.value.toLowerCase().split("=")[0].match(/\S+/g) ?? [];
    const grouped = new Set(GENERAL);
    for (const { table, element } of this.groups) {
      const isUsual = (/** @type {Key} */ { name, kind }) => name.startsWith(`${table}.`) && kind !== "list";
      const keys = words.length > 0 ? [] : this.keys.filter(isUsual);
      const label = (/** @type {Key} */ { name }) => name.slice(table.length + 1).replaceAll("_", " ");
      element.lastElementChild?.replaceChildren(...keys.map((key) => this.keyControl(key, label(key))));
      element.hidden = keys.length === 0;
      for (const { name } of keys) grouped.add(name);
    }
    const others = Object.keys(address.under(SET)).filter((name) => !grouped.has(name));
    this.found.replaceChildren(
      ...(words.length > 0
        ? this.matches(words)
        : others.map((name) => this.keyControl(this.keyNamed(name), name))),
    );
  }

  /** @param {string[]} words */
  matches(words) {
    const within = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    const byName = this.keys.filter(({ name }) => within(name));
    const all = [
      ...new Set([...byName, ...this.keys.filter((key) => within(`${key.name} ${key.description}`))]),
    ];
    const rows = all
      .slice(0, MOST_FOUND)
      .flatMap((key) => [this.keyControl(key, key.name), html("p", {}, ...prose(key.description))]);
    if (all.length > MOST_FOUND)
      rows.push(html("p", {}, `${all.length - MOST_FOUND} more match. Add a word.`));
    if (all.length === 0)
      rows.push(html("p", {}, "No key matches. To add one, type KEY=VALUE and press Enter."));
    return rows;
  }

  /** @param {string} name @returns {Key} */
  keyNamed(name) {
    const known = this.keys.find((key) => key.name === name);
    return known ?? { name, kind: "text", value: "", description: "", range: [0, 0], choices: [] };
  }

  /** @param {Key} key @param {string} label */
  keyControl(key, label) {
    return control(keyField(key, label), address.get(SET + key.name), (value) => {
      address.set(SET + key.name, value);
      this.keyChanged();
    });
  }

  assign() {
    const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/.exec(this.search.value) ?? [];
    if (!name) return;
    address.set(SET + name, value.trim());
    this.search.value = "";
    this.baseChanged();
  }
}
