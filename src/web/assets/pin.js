// The pinned baseline: a whole scenario as it was, which no later edit or restart can change.

import { address } from "./address.js";
import { ask } from "./api.js";
import { changes, chosenScenario } from "./choice.js";
import { remembered } from "./server.js";

/** @import { Choice } from "./choice.js" */
/** @typedef {{ revision: string, label: string, from: Choice }} Pin */

const STORE = "pins";
/** Back or a bookmark may return to an earlier pin. */
const MOST_STORED = 8;

/** @returns {Pin | undefined} */
export function pinned() {
  try {
    const pin = JSON.parse(address.get("pin") ?? "");
    return typeof pin.revision === "string" ? pin : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {[string, string][]} Each pinned scenario's revision and text. */
function stored() {
  return JSON.parse(localStorage.getItem(STORE) ?? "[]");
}

export async function togglePin() {
  if (address.get("pin") !== undefined) return address.set("pin", undefined);
  const [from, own] = [
    chosenScenario(),
    changes().filter(({ place }) => /^set\.(?!(runs|seed|goals)$)/.test(place)),
  ];
  const { revision, toml, name, player, difficulty } = await (await ask("pin", { scenario: from })).json();
  const label = [name, `${player} on ${difficulty}`, ...own.map(({ text }) => text)].join(", ");
  address.set("pin", JSON.stringify({ revision, label, from }));
  try {
    const others = stored().filter(([known]) => known !== revision);
    localStorage.setItem(STORE, JSON.stringify([[revision, toml], ...others].slice(0, MOST_STORED)));
  } catch {
    // With no storage the pin lasts while the server does, or while its files stay as they are.
  }
}

/** A server that has restarted is given the scenario again. */
const restore = remembered(async (/** @type {Pin} */ { revision, from }) => {
  const toml = await Promise.resolve()
    .then(() => stored().find(([known]) => known === revision)?.[1])
    .catch(() => undefined);
  await ask("pin", { scenario: from, revision, toml });
});

/**
 * The pinned scenario, to be played on as many campaigns and the same luck as `page` rests on.
 * @param {{ runs: string, seed: string }} luck
 * @returns {Promise<Choice | undefined>}
 */
export async function baselineChoice(luck) {
  const pin = pinned();
  if (pin) await restore(pin);
  return pin && { revision: pin.revision, set: luck };
}
