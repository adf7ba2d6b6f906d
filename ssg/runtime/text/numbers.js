import { asTyped } from "./keyboard.js";

/** A currency, percent or degree sign, before the number or after it. */
const UNIT = /^([-+]?) ?(?:[A-Z]{0,2}\p{Sc}|%) ?| ?(?:\p{Sc}|[%円元원℃℉]|[°º˚] ?[CF]?)\.?$/iu;

/**
 * Each number that typed text could mean, in any notation. 25% is 25 or 0.25.
 * @param {string} text
 * @returns {number[]}
 */
export function numbersIn(text) {
  const typed = asTyped(text);
  const bare = typed.replace(UNIT, "$1");
  const numbers = [...decimalsIn(bare), ...fractionIn(bare), ...standardFormIn(bare)].filter(Number.isFinite);
  return typed.includes("%") ? [...numbers, ...numbers.map((number) => number / 100)] : numbers;
}

/**
 * What digits and separators alone could mean: with a decimal point, and then with a decimal comma.
 * ssg/puzzles/typed_text.py is its twin.
 * @param {string} text
 */
export function decimalsIn(text) {
  const plain = withPlainFigures(text);
  return [".,", ",."].flatMap(([point, comma]) => {
    const whole = `\\d*|[1-9]\\d{0,2}(?:[${comma}' ]\\d{2,3})*[${comma}' ]\\d{3}`;
    const found = plain.match(`^([-+]?) ?(${whole})(?:[${point}](\\d+))?[.。]?$`);
    return found?.[2] || found?.[3]
      ? Number(`${found[1]}0${found[2].replace(/\D/g, "")}.${found[3] ?? 0}`)
      : [];
  });
}

/**
 * Writes 1½ as 1 1/2. The space keeps it from being 11/2, and 10² from being 102.
 * @param {string} text
 */
export function withPlainFigures(text) {
  const spaced = text.replace(/(\p{Nd})(\p{No})/gu, "$1 $2");
  return asTyped(spaced.normalize("NFKC")).replace(/(\d) ?[/⁄∕] ?(?=\d)/g, "$1/");
}

/** @param {string} text */
function fractionIn(text) {
  const found = withPlainFigures(text).match(/^([-+]?) ?(?:(\d+)[- ])?(\d+)[/](\d+)[.。]?$/);
  if (!found) return [];
  const [, sign, whole = 0, above, below] = found;
  return [(sign === "-" ? -1 : 1) * (Number(whole) + Number(above) / Number(below))];
}

/** 6.02e23, 6.02×10^23, 6.02 x 10²³ or 10^23. @param {string} text */
function standardFormIn(text) {
  const plain = withPlainFigures(text.replace(/10(?=[⁺⁻⁰¹²³⁴-⁹])/, "10^"));
  const found = plain.replace(/^10\^/, "1e").match(/^(.*\d) ?(?:e|[x×*·⋅] ?10 ?\^) ?\(?([-+]?\d+)\)?$/i);
  return found ? decimalsIn(found[1]).map((number) => Number(`${number}e${found[2]}`)) : [];
}
