import { asTyped } from "../text/keyboard.js";
import { decimalsIn, numbersIn } from "../text/numbers.js";
import { sameWords } from "../text/words.js";

/**
 * @typedef {{text: string, exact?: boolean, number?: number, within: number}} Expected
 * @typedef {import("../text/case.js").Respellings} Respellings
 * @typedef {{answers: Expected[], misses: Expected[][], articles: string[], respellings: Respellings}} Riddle
 */

/**
 * Another notation or spelling of the answer counts only if it is no near miss, so that an author can
 * accept 0.5 and still reply to 1/2.
 * @param {string} typed
 * @param {Riddle} riddle
 */
export function judgeRiddle(typed, { answers, misses, articles, respellings }) {
  if (!asTyped(typed)) return;
  for (const leniency of [undefined, respellings]) {
    /** @param {Expected[]} all */
    const isAmong = (all) => all.some((expected) => matchesAnswer(typed, expected, articles, leniency));
    if (isAmong(answers)) return { correct: true };
    const reply = misses.findIndex(isAmong);
    if (reply >= 0) return { correct: false, reply };
  }
  return { correct: false };
}

/**
 * Whether typed text counts as an answer. Without `respellings`, ssg/kinds/riddle/matching.py is its twin.
 * @param {string} typed
 * @param {Expected} expected
 * @param {string[]} articles
 * @param {Respellings} [respellings] With these, numbers too are read in any notation.
 */
export function matchesAnswer(typed, { text, exact, number, within }, articles, respellings) {
  if (number !== undefined) {
    const numbers = respellings ? numbersIn(typed) : decimalsIn(typed);
    return numbers.some((read) => +Math.abs(read - number).toFixed(9) <= within);
  }
  return exact ? asTyped(typed) === asTyped(text) : sameWords(typed, text, articles, respellings);
}
