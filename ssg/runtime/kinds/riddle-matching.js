import { withoutAccents } from "./accents.js";

/** @typedef {{text: string, exact?: boolean, number?: number, within: number}} Expected */

/** @type {Record<string, string>} */
const PLAIN_FORMS = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L", Đ: "D", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };

/**
 * Whether typed text counts as an answer. ssg/kinds/riddle/matching.py is its twin.
 * @param {string} typed
 * @param {Expected} expected
 * @param {string[]} articles
 */
export function matchesAnswer(typed, { text, exact, number, within }, articles) {
  if (number !== undefined)
    return numbersIn(typed).some((read) => +Math.abs(read - number).toFixed(9) <= within);
  if (exact) return asTyped(typed) === asTyped(text);
  return formsOf(typed, articles).some((form) => formsOf(text, articles).includes(form));
}

/**
 * Even an exact answer forgives what a phone's keyboard does unasked.
 * @param {string} text
 */
function asTyped(text) {
  return text
    .trim()
    .normalize()
    .replace(/[‘’ʼ\x60´]/g, "'");
}

/**
 * The text without case, accents, spacing and punctuation; with its leading article and without.
 * @param {string} text
 * @param {string[]} articles
 */
function formsOf(text, articles) {
  const folded = withoutAccents(asTyped(text).normalize("NFKD").toLowerCase().toUpperCase())
    .replace(/./g, (letter) => PLAIN_FORMS[letter] ?? letter)
    .toLowerCase()
    .replace(/ς/g, "σ")
    .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60));
  const words = folded.match(/[^\p{P}\p{Z}\p{C}]+/gu);
  if (!words) return [folded.replace(/\s/g, "")];
  return [words.join(""), words.slice(words.length > 1 && articles.includes(words[0]) ? 1 : 0).join("")];
}

/**
 * Each number that the text could mean: with a decimal point, or with a decimal comma.
 * @param {string} text
 */
function numbersIn(text) {
  const plain = asTyped(text)
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[−–]/g, "-")
    .replace(/٫/g, ".")
    .replace(/٬/g, ",")
    .replace(/\.$/, "");
  return [".,", ",."].flatMap(([point, comma]) => {
    const whole = `\\d*|[1-9]\\d{0,2}(?:[${comma}' ]\\d{2,3})*[${comma}' ]\\d{3}`;
    const found = plain.match(`^([-+]?) ?(${whole})(?:[${point}](\\d+))?$`);
    return found?.[2] || found?.[3]
      ? Number(`${found[1]}0${found[2].replace(/\D/g, "")}.${found[3] ?? 0}`)
      : [];
  });
}

/**
 * Unicode lists each script's digits in a run from its zero.
 * @param {string} digit
 */
function digitValue(digit) {
  let count = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - count - 1))) count++;
  return `${count % 10}`;
}
