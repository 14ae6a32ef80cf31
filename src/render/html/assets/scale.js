// From values to pixels and colours.

/** @import { Pair, Value } from "./types.js" */
/** @typedef {{ domain: Pair, step: number, ticks: number[], at: (value: number) => number }} Scale */

const FARTHEST = 1e300;
const COLOURS = 8;
const DASHES = [undefined, "7 3", "2 3", "9 3 2 3"];

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {(Value | undefined)[]} values
 * @returns {Pair | undefined} The least and the greatest.
 */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (typeof value === "number") [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low <= high ? [clamp(low, -FARTHEST, FARTHEST), clamp(high, -FARTHEST, FARTHEST)] : undefined;
}

/**
 * @param {Pair} domain
 * @param {Pair} pixels
 * @param {{ steps: number, toTicks?: boolean, leastStep?: number }} options
 * @returns {Scale}
 */
export function linearScale([low, high], [from, to], { steps, toTicks = false, leastStep = 0 }) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low <= Math.max(size * 1e-9, 1e-290)) {
    const margin = size < 1e-280 ? 1 : size / 2;
    [low, high] = [low === 0 ? 0 : low - margin, high + margin];
  }
  const least = Math.max((high - low) / Math.max(steps, 2), leastStep);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 5].find((factor) => factor * power >= least * (1 - 1e-9)) ?? 10) * power;
  if (toTicks) [low, high] = [Math.floor(low / step + 1e-6) * step, Math.ceil(high / step - 1e-6) * step];
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.floor(high / step + 1e-6) - first + 1;
  return {
    domain: [low, high],
    step,
    ticks: Array.from({ length }, (_, index) => (first + index) * step),
    at: (value) => Math.round(10 * (from + clamp((value - low) / (high - low), 0, 1) * (to - from))) / 10,
  };
}

/** @param {number} index */
export function seriesColour(index) {
  return `var(--series-${index % COLOURS})`;
}

/**
 * Tells a series from an earlier one of the same colour.
 * @param {number} index
 */
export function seriesDashes(index) {
  return DASHES[Math.floor(index / COLOURS) % DASHES.length];
}

/** @param {number[]} places @param {number} place */
export function nearestIndex(places, place) {
  const distance = (/** @type {number} */ index) => Math.abs(places[index] - place);
  return places.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
}
