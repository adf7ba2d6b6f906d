import { label } from "./page.js";

/** @param {Value | undefined} value */
export function valueText(value) {
  if (typeof value === "boolean") return value ? label("Yes") : label("No");
  // Very small numbers would otherwise show with an exponent.
  if (typeof value === "number" && value && Math.abs(value) < 1e-6)
    return value.toFixed(9).replace(/0+$/, "");
  return `${value ?? ""}`;
}
