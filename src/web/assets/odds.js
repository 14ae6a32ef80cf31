// The battle odds tab. Its fields are the flags of `ufosim odds`, with armies and ships taken apart.

import { drawPage } from "../../render/html/assets/page.js";
import { runCommand } from "./api.js";
import { CalculatorTab, fieldsOf } from "./calculator.js";

/** @import { Entry } from "./calculator.js" */

/** @type {Record<string, { label: string, command: string, files: string[], hasShips?: boolean }>} */
const GAMES = {
  warlight: { label: "WarLight (Warzone)", command: "warlight", files: [] },
  risk: { label: "Risk, Risk Legacy: one battle", command: "risk", files: ["outcomes.csv"] },
  invasion: {
    label: "Risk, Risk Legacy: invasion",
    command: "invasion",
    files: ["losses.csv", "territories.csv"],
  },
  "star-wars": {
    label: "Star Wars Risk: one battle",
    command: "risk",
    files: ["outcomes.csv"],
    hasShips: true,
  },
  "star-wars-invasion": {
    label: "Star Wars Risk: invasion",
    command: "invasion",
    files: ["losses.csv", "territories.csv"],
    hasShips: true,
  },
  ships: { label: "Star Wars Risk: ships to build", command: "ships", files: ["order.csv"], hasShips: true },
  "death-star": {
    label: "Star Wars Risk: Death Star",
    command: "death-star",
    files: ["totals.csv"],
    hasShips: true,
  },
};

/** @param {string} name @param {Record<string, string>} labels @returns {Entry} */
function choice(name, labels) {
  const choices = Object.keys(labels);
  return { name, label: name, kind: "choice", initial: choices[0], choices, labels };
}

const GAME = {
  ...choice("game", Object.fromEntries(Object.entries(GAMES).map(([id, { label }]) => [id, label]))),
  place: "game",
};
/** One army is found or none, so no field is ever ignored. */
const FIND = choice("find", { chance: "chance", need: "attackers", hold: "defenders" });
const SHIPS = ["fighters", "bombers", "capital ships"];
const DICE = { kind: "choice", choices: ["1", "2", "3"] };
const LEADING = ["armies", "need", "hold", "through", "attack", "defence", "total"];
const OF_THE_TERMINAL = ["prompt", "graph", "range"];

/**
 * Where the page words a flag otherwise, or needs a value to start with. `COMMAND.` limits a name to one command.
 * @type {Record<string, object>}
 */
const WORDING = {
  need: { label: "to win with, %", initial: "80", slider: undefined },
  hold: { label: "to hold with, %", initial: "80", slider: undefined },
  through: { label: "then through", kind: "number", placeholder: "2, 1" },
  attack: { label: "attack dice", initial: "3", ...DICE },
  defence: { label: "defence dice", initial: "2", ...DICE },
  "defence-dice": { initial: "2", ...DICE },
  "warlight.offence": { label: "offence kills, %" },
  "warlight.defence": { label: "defence kills, %" },
  luck: { label: "luck, %" },
  total: { kind: "number", initial: "15" },
  ties: { label: "ties go to" },
  "attack-top": { label: "attack top die ±" },
  "defence-top": { label: "defence top die ±" },
  also: { label: "other attacks", placeholder: "4v2, one on each line" },
  terms: { label: "show the working" },
  full: { label: "full figures" },
};

/** @param {Entry} field @param {string} command @returns {Entry[]} */
function entriesFor(field, command) {
  /** @type {(name: string, initial: string) => Entry} */
  const part = (label, initial) => {
    const name = label.replaceAll(" ", "-");
    return { name, label, initial, kind: "number", flag: field.name, help: field.help };
  };
  if (field.name === "armies") {
    const [attackers, defenders] = command === "warlight" ? ["7", "4"] : ["10", "10"];
    return [FIND, part("attackers", attackers), part("defenders", defenders)];
  }
  if (field.placeholder === "F,B,C")
    return SHIPS.map((kind) => part(field.label.replace("ships", kind), "0"));
  const entry = { ...field, placeholder: "" };
  if (field.placeholder === "N") entry.kind = "number";
  if (field.placeholder === "PERCENT") {
    const slider = { min: 0, max: 100, step: 1 };
    Object.assign(entry, { kind: "number", initial: field.initial.replace("%", ""), slider });
  }
  return [{ ...entry, ...(WORDING[`${command}.${field.name}`] ?? WORDING[field.name]) }];
}

export class OddsTab extends CalculatorTab {
  /** @type {CalculatorTab["answer"]} */
  async answer(signal) {
    const id = this.valueOf(GAME) in GAMES ? this.valueOf(GAME) : GAME.initial;
    const { command, files, hasShips } = GAMES[id];
    const flags = await fieldsOf(`odds/${command}`);
    signal.throwIfAborted();
    this.prefix = `${id}.`;
    const find = this.valueOf(FIND);
    const hidden = [
      ...OF_THE_TERMINAL,
      ...(find === "need" ? ["attackers", "hold"] : []),
      ...(find === "hold" ? ["defenders", "through", "need"] : []),
      ...(find === "need" || find === "hold" ? [] : ["need", "hold"]),
      ...(command === "invasion" ? [] : ["defence-dice"]),
    ];
    const all = flags
      .flatMap((flag) => entriesFor(flag, command))
      .filter(({ name }) => !hidden.includes(name));
    const isShip = (/** @type {Entry} */ { flag }) => flag?.endsWith("ships") ?? false;
    const isRate = (/** @type {Entry} */ { slider }) => slider !== undefined;
    const isLeading = (/** @type {Entry} */ entry) =>
      entry === FIND || (LEADING.includes(entry.flag ?? entry.name) && !isRate(entry));
    const rules = all.filter((entry) => !isLeading(entry) && !isShip(entry));
    const isExtra = (/** @type {Entry} */ { name }) =>
      ["full", "terms", "times", "also", "rolls"].includes(name);
    this.layOut([
      { entries: [GAME] },
      { entries: all.filter(isLeading) },
      ...(hasShips ? [{ title: "Ships", entries: all.filter(isShip) }] : []),
      { title: "Rules and more", entries: [...rules.filter((it) => !isExtra(it)), ...rules.filter(isExtra)] },
    ]);

    const fields = { ...this.fields(), ...(command === "warlight" && { graph: "both" }) };
    const { page } = await runCommand(`odds/${command}`, { fields }, signal);
    drawPage(this.page, page);
    this.offer(`odds/${command}`, { fields }, files);
  }

  /** The form's values, put together again as the command's fields. */
  fields() {
    /** @type {Record<string, string[]>} */
    const fields = {};
    for (const entry of this.entries.filter((entry) => entry !== GAME && entry !== FIND)) {
      const value = this.valueOf(entry).trim();
      if (value === "" && entry.initial !== "") throw new Error(`${entry.name}: a number is needed`);
      (fields[entry.flag ?? entry.name] ??= []).push(value);
    }
    // The defenders are those of the chain's first territory.
    if (fields.through?.[0]) fields.through = [`${fields.armies.pop()}, ${fields.through}`];
    const joined = (/** @type {[string, string[]]} */ [name, parts]) => [
      name,
      name === "armies" ? parts : parts.join(),
    ];
    return Object.fromEntries(Object.entries(fields).map(joined));
  }
}
