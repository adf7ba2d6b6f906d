import { asTyped } from "./keyboard.js";

/** @param {string} text */
const unseparated = (text) => asTyped(text.normalize("NFKC")).replace(/(\d)[-\s,.:;/_'·،、。・]+/g, "$1");

/**
 * Whether a code is only digits, perhaps in groups. A lone decimal mark or fraction bar is part of the code.
 * @param {string} code
 */
export function isDigitCode(code) {
  return /^\d+$/.test(unseparated(code)) && !/^\d+[.,/]\d+$|\D$/.test(asTyped(code));
}

/**
 * Separators do not count, and too few digits are no answer yet.
 * @param {string} typed
 * @param {string} code
 * @returns {{correct: boolean} | undefined}
 */
export function judgeDigits(typed, code) {
  const [given, wanted] = [typed, code].map(unseparated);
  return given.replace(/\D/g, "").length < wanted.length ? undefined : { correct: given === wanted };
}
