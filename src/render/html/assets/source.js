// What a saved picture or a copied table says of where it came from.

/** @import { Page } from "./types.js" */

/** The subtitle has these, or they change no figure. */
const TOLD_ELSEWHERE = ["runs", "months", "seed", "difficulty", "description", "goals", "player.name"];

/**
 * Keys with their values, and the mods and saves that the scenario was read from.
 * @param {Page["provenance"]} provenance
 */
export function changesIn(provenance) {
  const keys = provenance?.changed.filter(([key]) => !TOLD_ELSEWHERE.includes(key)) ?? [];
  const flags = [...(provenance?.command.matchAll(/ --(mod|from-save)[ =]('[^']*'|\S+)/g) ?? [])];
  const fileName = (/** @type {string} */ path) => path.match(/[^/\\']+/g)?.at(-1);
  return [
    ...flags.map(([, flag, path]) => `${flag === "mod" ? "mod" : "save"} ${fileName(path)}`),
    ...keys.map(([key, value]) => `${key} = ${value}`),
  ];
}

/** @param {Page} page @returns {string[]} */
export function sourceOf({ title, subtitle, provenance, pinned }) {
  const changes = changesIn(provenance);
  return [
    [title, subtitle].filter(Boolean).join(" · "),
    changes.length > 0 ? `With ${changes.join(", ")}` : "",
    pinned ? `Pinned baseline: ${pinned}` : "",
  ].filter(Boolean);
}
