// Numbers as they are shown to people.

/** @import { Axis, Value } from "./types.js" */

/** @type {Map<number, Intl.NumberFormat>} */
const formats = new Map();

/** @param {number} value @param {number} decimals */
export function fixed(value, decimals) {
  const format =
    formats.get(decimals) ??
    new Intl.NumberFormat("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  formats.set(decimals, format);
  return format
    .format(value)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

/**
 * A value to about three figures, and never cut short before the point.
 * @param {Value | undefined} value
 * @param {Pick<Axis, "percent">} axis
 * @returns {string}
 */
export function figure(value, axis = { percent: false }) {
  if (value === null || value === undefined) return "–";
  if (axis.percent) return value < 1 && value > 0.9995 ? ">99.9%" : `${figure(value * 100)}%`;
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  if (Math.abs(value - Math.round(value)) < 1e-9) return fixed(value, 0);
  return fixed(value, Math.max(0, 2 - Math.floor(Math.log10(size))));
}

/** @param {number} value @param {number} step The distance between ticks. @param {Axis} axis */
export function tickLabel(value, step, axis) {
  const large = value !== 0 && step >= 1e4 && Math.abs(value) < 1e12;
  /** @type {[number, string]} */
  let [factor, unit] = axis.percent ? [100, "%"] : [1, ""];
  if (large && !axis.percent) [factor, unit] = Math.abs(value) >= 1e6 ? [1e-6, "M"] : [1e-3, "k"];
  const decimals = Math.max(0, Math.ceil(-Math.log10(step * factor) - 1e-9));
  if (value === 0) return `0${unit}`;
  if (decimals > 8 || Math.abs(value) >= 1e12) return (value * factor).toExponential(2) + unit;
  return fixed(value * factor, decimals) + unit;
}
