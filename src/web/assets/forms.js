// The fields of the selector lab and of each game's odds. Their names are those of the commands' flags.

import { address } from "./address.js";

/** @import { Form } from "./calculator.js" */
/** @import { Field } from "./controls.js" */

/** @param {string} name @param {string} initial @param {Partial<Field>} more @returns {Field} */
function formField(name, initial, more = {}) {
  return {
    name,
    label: name.replaceAll("-", " "),
    kind: more.choices ? "choice" : "number",
    initial,
    ...more,
  };
}

const SHIPS = { help: "Fighters, bombers and capital ships, up to 3 of each" };
const DICE = { choices: ["1", "2", "3"] };
const CARD = { help: "What cards add to every die" };
const PERCENT = { slider: { min: 0, max: 100, step: 1 } };
const DICE_RULES = [
  formField("attack-ships", "0,0,0", SHIPS),
  formField("defence-ships", "0,0,0", SHIPS),
  formField("attack-card", "0", CARD),
  formField("defence-card", "0", CARD),
  formField("ties", "defender", { label: "ties go to", choices: ["defender", "attacker"] }),
];
const NEED = formField("need", "", {
  label: "or need, %",

  help: "Find the fewest attackers who win with this chance",
});
const BATTLE_DICE = [formField("attack-dice", "3", DICE), formField("defence-dice", "2", DICE)];

/** @type {Record<string, Omit<Form, "prefix">>} */
const GAMES = {
  warlight: {
    fields: [formField("attackers", "7"), formField("defenders", "4"), NEED],
    rules: [
      formField("offence", "60", { label: "offence kills, %", ...PERCENT }),
      formField("defence", "70", { label: "defence kills, %", ...PERCENT }),
      formField("luck", "75", { label: "luck, %", ...PERCENT }),
      formField("rounding", "weighted", { choices: ["weighted", "straight"] }),
    ],
  },
  risk: { fields: BATTLE_DICE, rules: DICE_RULES },
  invasion: {
    fields: [formField("attackers", "10"), formField("defenders", "10"), NEED],
    rules: [
      formField("defence-dice", "2", DICE),
      formField("stop-at", "0", { help: "Give up once the attacker has this many units or fewer" }),
      ...DICE_RULES,
    ],
  },
  ships: { fields: BATTLE_DICE, rules: DICE_RULES },
  "death-star": {
    fields: [formField("total", "15"), formField("ships", "0,0,0", SHIPS), formField("card", "0", CARD)],
    rules: [formField("one-in-a-million", "false", { kind: "switch" })],
  },
};

export const GAME = formField("game", "warlight", { choices: Object.keys(GAMES) });

/** @returns {Form} */
export function oddsForm() {
  const game = GAME.choices?.find((name) => name === address.get(GAME.name)) ?? GAME.initial;
  return { prefix: `${game}.`, ...GAMES[game] };
}

/** @returns {Form} */
export function selectorForm() {
  return {
    prefix: "lab.",
    fields: [
      formField("exponent", "0.85", {
        slider: { min: 0.05, max: 3, step: 0.01 },
        help: "Lower exponents favour the newest events",
      }),
      formField("floor", "0.3", {
        slider: { min: 0, max: 1, step: 0.01 },
        help: "The lowest pick, as a share of the interest",
      }),
      formField("interest", "100", {
        slider: { min: 1, max: 1000, step: 1 },
        help: "The category's interest, CI",
      }),
      formField("beside", "0.5, 1", { label: "beside the exponents", kind: "text" }),
      formField("formula", "", { label: "and the formula", kind: "text", placeholder: "CI*sqrt(0.7*R+0.3)" }),
      formField("historical", "false", { label: "and the historical selectors", kind: "switch" }),
      formField("top", "3, 10, 25", { label: "shares of picks in the top, %", kind: "text" }),
      formField("category", "", {
        label: "event table of the category",
        kind: "text",
        placeholder: "all of the scenario's",
      }),
    ],
    rules: [],
  };
}
