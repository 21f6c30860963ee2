// Numbers and values as text for reading. The editor shows a value exactly as the game sent it, and uses none of this.

/** @import { Value } from "./protocol.js" */

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} number */
export function count(number) {
  return GROUPED.format(number);
}

/** @param {number} number @param {string} one @param {string} many */
export function counted(number, one, many = `${one}s`) {
  return `${count(number)} ${number === 1 ? one : many}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  const amount = seconds * scale;
  return `${amount.toFixed(amount < 10 ? 2 : amount < 100 ? 1 : 0)} ${unit}`;
}

/** @param {number} number @param {number} digits */
export function rounded(number, digits = 5) {
  const near = Number(Number(number).toPrecision(digits));
  return Math.abs(near) >= 1e12 ? near.toExponential() : String(near);
}

/**
 * A value on one line, with only the first items of a long list.
 * @param {Value | undefined} value @returns {string}
 */
export function brief(value) {
  if (Array.isArray(value)) {
    return `[${[...value.slice(0, 8).map(brief), ...(value.length > 8 ? ["…"] : [])].join(", ")}]`;
  }
  if (value && typeof value === "object") {
    const fields = Object.entries(value).map(([name, part]) => `${name}: ${brief(part)}`);
    return `{${fields.join(", ")}}`;
  }
  return value === undefined ? "absent" : value === "" ? '""' : String(value ?? "none");
}

/**
 * About `wanted` round numbers for an axis.
 * @param {number} least @param {number} most @param {number} wanted @param {number} smallestStep
 */
export function ticks(least, most, wanted, smallestStep = 0) {
  const rough = Math.max((most - least) / wanted, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => 1.5 * factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  const length = Math.min(Math.floor(most / step) - first + 1, 2 * wanted) || 0;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** @param {number} number @param {number} least @param {number} most */
export function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * share).toFixed(3)}%`;
}
