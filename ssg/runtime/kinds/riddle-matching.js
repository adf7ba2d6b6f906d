import { hooks } from "../engine/registry.js";
import { asTyped } from "../text/keyboard.js";
import { decimalsIn, numbersIn } from "../text/numbers.js";
import { sameWords } from "../text/words.js";

/**
 * @typedef {{text: string, exact?: boolean, number?: number, within: number, percent?: boolean, units?: string[]}} Expected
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
  return hooks.hasWrongUnit?.(typed, answers) ? { correct: false, reply: misses.length } : { correct: false };
}

/**
 * Whether typed text counts as an answer. Without `respellings`, ssg/kinds/riddle/matching.py is its twin.
 * @param {string} typed
 * @param {Expected} expected
 * @param {string[]} articles
 * @param {Respellings} [respellings] With these, numbers too are read in any notation.
 */
export function matchesAnswer(typed, expected, articles, respellings) {
  const { text, exact, number, within } = expected;
  if (number !== undefined) {
    const read = respellings ? numbersIn : decimalsIn;
    return (
      hooks.isQuantity?.(typed, { ...expected, number }, read) ??
      read(typed).some((one) => +Math.abs(one - number).toFixed(9) <= within)
    );
  }
  return exact ? asTyped(typed) === asTyped(text) : sameWords(typed, text, articles, respellings);
}
