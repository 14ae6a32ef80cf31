// The scenario that the address chooses. The controls, every request and the command line follow from this.

import { address } from "./address.js";

/**
 * @typedef {{ preset?: string, revision?: string, player?: string, difficulty?: string,
 *   set?: Record<string, string> }} Choice
 */

export const SET = "set.";
export const BASES = ["preset", "player", "difficulty"];

/**
 * Where the address keeps a key. Each has one place, however it was named.
 * @param {string} key
 */
export function placeOf(key) {
  const plain = { "player.extends": "player", extends: "preset" }[key] ?? key;
  return BASES.includes(plain) ? plain : SET + plain;
}

/** @returns {Choice & { set: Record<string, string> }} */
export function chosenScenario() {
  for (const [key, value] of Object.entries(address.under(SET))) {
    if (placeOf(key) === SET + key) continue;
    address.set(SET + key, undefined);
    address.set(placeOf(key), value);
  }
  const [preset, player, difficulty] = BASES.map((name) => address.get(name));
  return { preset, player, difficulty, set: address.under(SET) };
}

/**
 * Takes `KEY=VALUE` as `--set` does. An edit that is there already is joined with the new one.
 * @param {string} assignment
 */
export function assign(assignment) {
  const [, name, sign, text] = /^\s*([^=\s]+?)\s*([-+*/]?)=(.*)$/s.exec(assignment) ?? [];
  if (!name) return false;
  const [place, value] = [placeOf(name + sign), text.trim()];
  const [before, now] = [Number(address.get(place)), Number(value)];
  const joined = "+-".includes(sign) ? before + now : before * now;
  address.set(place, undefined);
  address.set(place, sign && Number.isFinite(joined) ? `${Number(joined.toPrecision(12))}` : value);
  return true;
}

/** Every change that the page has made, in the order in which they apply. */
export function changes() {
  const { set } = chosenScenario();
  const bases = BASES.flatMap((name) => (address.get(name) === undefined ? [] : [[name, address.get(name)]]));
  return [...bases, ...Object.entries(set)].map(([key = "", value]) => ({
    place: placeOf(key),
    text: `${key}=${value}`,
  }));
}
