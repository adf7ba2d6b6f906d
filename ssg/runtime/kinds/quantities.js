// Numbers with units, with a margin in per cent, or far from 1. Only stories that have such answers get this.

import { hooks } from "../engine/registry.js";
import { asTyped } from "../text/keyboard.js";

/** What stands before the number, the number with any power of ten, and what follows. */
const QUANTITY =
  /^([-+]?) ?(\D*?) ?([-+]?[.,]?\d(?:[\d.,' /]*\d)?(?: ?(?:e|\^|[x×*·⋅] ?10 ?\^) ?\(?[-+]?\d+\)?)?)(.*?)\.?$/i;

/** Writes m² as m^2. @param {string} text */
const withCarets = (text) =>
  asTyped(
    asTyped(text)
      .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
      .replace(/[º˚]/g, "°")
      .normalize("NFKC"),
  );

/** Capitals count, since mA is not MA. @param {string} unit */
const plainUnit = (unit) =>
  withCarets(unit)
    .replace(/[ ^*·⋅.]/g, "")
    .replace(/μ/g, "u");

/** @param {string} typed */
function figuresAndUnit(typed) {
  const [, sign, before, figures, after] = withCarets(typed).match(QUANTITY) ?? ["", "", "", typed, ""];
  return [sign + figures, plainUnit(before + after)];
}

hooks.isQuantity = (typed, { number, within, percent, units }, read) => {
  const [figures, unit] = units ? figuresAndUnit(typed) : [typed];
  if (unit && !units?.map(plainUnit).includes(unit)) return false;
  const size = Math.abs(number);
  // Numbers count to 9 decimals, which says nothing of very small or very large ones.
  const slack = (size && size < 1e-7) || size > 1e15 ? size * 1e-10 : Math.max(5e-10, size * 4e-16);
  return read(figures).some(
    (one) => Math.abs(one - number) <= (percent ? (size * within) / 100 : within) + slack,
  );
};

hooks.hasWrongUnit = (typed, answers) => {
  const [known, [, unit]] = [answers.flatMap(({ units = [] }) => units), figuresAndUnit(typed)];
  return !!unit && known.length > 0 && !known.map(plainUnit).includes(unit);
};
