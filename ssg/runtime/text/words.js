import { withoutAccents } from "./accents.js";
import { sameAlgebra } from "./algebra.js";
import { withoutCase } from "./case.js";
import { withPlainFigures } from "./numbers.js";
import { signsAgree } from "./signs.js";

/** @type {Record<string, string>} */
const PLAIN_FORMS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };

/**
 * The third level of folding: also accents, spacing, a leading article, and punctuation that carries
 * no meaning. ssg/kinds/riddle/matching.py is its twin.
 * @param {string} typed
 * @param {string} answer
 * @param {string[]} articles
 * @param {import("./case.js").Respellings} [respellings]
 */
export function sameWords(typed, answer, articles, respellings) {
  const [given, wanted] = [typed, answer].map((text) =>
    withoutAccents(withoutCase(withPlainFigures(text), respellings))
      .replace(/./g, (letter) => PLAIN_FORMS[letter] ?? letter)
      // C# and F#m have a sharp, which is no punctuation. Room #5 has none.
      .replace(/(\p{L}) ?#(?![\p{L}\d])|((?:^|\P{L})\p{L})#/gu, "$1$2♯"),
  );
  const forms = formsOf(wanted, articles);
  const isSame = sameAlgebra(typed, answer) ?? formsOf(given, articles).some((form) => forms.includes(form));
  return isSame && signsAgree(given, wanted);
}

/**
 * The words run together, with their leading article and without.
 * @param {string} text
 * @param {string[]} articles
 */
function formsOf(text, articles) {
  const words = text.match(/[^\p{P}\p{Z}\p{C}]+/gu);
  if (!words) return [text.replace(/ /g, "")];
  return [words.join(""), words.slice(words.length > 1 && articles.includes(words[0]) ? 1 : 0).join("")];
}
