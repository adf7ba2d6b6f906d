import { hooks } from "./registry.js";

export const LARGEST = 1e15;

/**
 * Numbers count to 9 decimals, so that 0.1 + 0.2 is 0.3.
 * @param {number} number
 */
export function tidy(number) {
  // Adding 0 turns -0 into 0.
  return (Number.isInteger(number) ? number : Number(number.toFixed(9))) + 0;
}

/**
 * A value as a variable would hold it, or undefined if it cannot.
 * @param {Variable} variable
 * @param {unknown} value
 * @returns {Value | undefined}
 */
export function fitValue({ type, options, min = -LARGEST, max = LARGEST }, value) {
  if (type === "yesno") return typeof value === "boolean" ? value : undefined;
  if (type === "text" || options) {
    return typeof value === "string" && (options?.includes(value) ?? true) ? value : undefined;
  }
  if (typeof value !== "number") return;
  const held = Math.max(min, Math.min(max, tidy(value)));
  return type === "age" ? Math.floor(held) : held;
}

hooks.fit = fitValue;
