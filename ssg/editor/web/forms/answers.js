// An answer: text, or else a number or a calculation, which may have a margin and a unit.

import { make } from "../dom.js";
import { isQuoted, QUOTED, quoted, unquoted } from "../language/tags.js";
import { textBox } from "./controls.js";

export const NUMBER = String.raw`-?(0|[1-9]\d*)?\.?\d+`;
const PARTS = new RegExp(
  String.raw`^(.*?)(?:\s+within\s+([\d.e+-]+\s*%?))?(?:\s+unit\s*(${QUOTED})(.*))?$`,
  "is",
);

/** With a leading zero it is a code. In braces, a variable is part of a text. @param {string} text */
const isQuantity = (text) =>
  new RegExp(String.raw`^(?!0\d)${NUMBER}(e-?\d+)?$|^[^{]*\bgame:\w[^{]*$`, "i").test(text.trim());

/** @type {import("./option-fields.js").MakeControl} */
export function answerControl(value, onChange, traits) {
  const [, written, within = "", firstUnit = "", otherUnits = ""] = isQuoted(value)
    ? ["", value]
    : (value.match(PARTS) ?? []);
  const given = { text: unquoted(written), margin: within, unit: unquoted(firstUnit) };
  // Digits that were in quotes stay a code, and a calculation without variables stays one.
  const [wasCode, wasQuantity] = [isQuoted(value) && isQuantity(given.text), !!value && !isQuoted(value)];
  const isNumber = () =>
    !wasCode &&
    (isQuantity(given.text) ||
      (wasQuantity && /^[-\d\s.+*/()]+$/.test(given.text)) ||
      (wasQuantity && given.text === written));
  /** @param {keyof typeof given} name @returns {(typed: string) => void} */
  const keep = (name) => (typed) => {
    given[name] = typed;
    extras.hidden = !isNumber();
    const { text, margin, unit } = given;
    const ending =
      (margin.trim() && ` within ${margin.trim()}`) +
      (unit.trim() && ` unit ${quoted(unit.trim())}${otherUnits}`);
    onChange(text && (isNumber() ? text.trim() + ending : quoted(text)));
  };
  /** @param {string} name @param {keyof typeof given} key @param {object} own */
  const extra = (name, key, own) =>
    make("label", { class: "help" }, `${name} `, textBox(given[key], keep(key), { class: "short", ...own }));
  const extras = make(
    "div",
    { class: "row", hidden: !isNumber() },
    extra("Margin", "margin", {
      placeholder: "0.1 or 2%",
      pattern: String.raw`\s*\d*\.?\d+(e-?\d+)?\s*%?\s*`,
    }),
    extra("Unit", "unit", { placeholder: "m" }),
  );
  return make("div", { class: "stack answer" }, textBox(given.text, keep("text"), traits), extras);
}
