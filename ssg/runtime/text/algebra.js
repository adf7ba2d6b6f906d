import { withoutAccents } from "./accents.js";
import { withoutCase } from "./case.js";
import { asTyped } from "./keyboard.js";
import { withPlainFigures } from "./numbers.js";

/** A minus or a slash counts only where it is no hyphen in a name, a word or a date. */
const SIGNS_OF_ALGEBRA = [
  /[+^=<>×÷√]|\*.|\d ?·|[a-z][⁻⁰¹²³⁴-⁹]/,
  /[\p{L}\d)']\(|\)[\p{L}\d]|[-/] ?\(|\) ?[-/]/u,
  /(^|\P{L})[a-z]{1,2} ?[-/] ?\d|\d ?[-/] ?[a-z]{1,2}(\P{L}|$)/u,
  /(^ ?|(^|\P{L})[a-z] ?)[-/] ?[a-z](\P{L}|$)/u,
  /^\/ ?\d|(^|\D)\d{1,3} - \d|\d\/\d+-\d/,
];

/**
 * Whether its operators and brackets count. ssg/kinds/riddle/algebra.py is the twin of this file.
 * @param {string} text
 */
function readsAsAlgebra(text) {
  const plain = asTyped(text).replace(/[α-ω]/g, "x");
  const hasWords = /\p{L}{4}|\*$/u.test(plain.replace(/sqrt/gi, "√"));
  return !hasWords && SIGNS_OF_ALGEBRA.some((sign) => sign.test(plain));
}

/**
 * Its letters, digits, operators and brackets.
 * @param {string} text
 * @param {string} power what to write before raised digits
 */
function termsOf(text, power) {
  const flat = withPlainFigures(text.replace(/[⁻⁰¹²³⁴-⁹]+/g, (raised) => power + raised.normalize("NFKC")));
  return withoutAccents(withoutCase(flat))
    .replace(/[×·⋅∙∗]/g, "*")
    .replace(/÷/g, "/")
    .replace(/(?![-*/()[\]{}%!'])[\p{P}\p{Z}\p{C}]/gu, "");
}

/**
 * @param {string} typed
 * @param {string} answer
 * @returns {boolean | undefined} undefined if they are not to be compared as algebra
 */
export function sameAlgebra(typed, answer) {
  // An answer such as x or 2ab has no operator, but is no less wrong with one.
  const isTerm = /^\d*[a-z]{1,2}$/.test(asTyped(answer));
  if (!readsAsAlgebra(answer) && !(isTerm && readsAsAlgebra(typed))) return;
  // A raised digit is a power, or the digit that a keyboard would give.
  return ["^", ""].some((power) => termsOf(answer, power) === termsOf(typed, power));
}
