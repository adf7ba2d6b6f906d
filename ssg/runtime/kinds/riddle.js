import { kinds } from "../parts/puzzle.js";
import { matchesAnswer } from "./riddle-matching.js";
import { typedAnswer } from "./typed.js";

/**
 * @typedef {import("./riddle-matching.js").Expected[]} Spellings
 * @type {Kind<{answers: Spellings, misses: Spellings[], articles: string[]}, string, string>}
 */
const riddleKind = {
  ...typedAnswer,

  judge(typed, { answers, misses, articles }) {
    if (!typed.trim()) return;
    /** @param {Spellings} spellings */
    const isAmong = (spellings) => spellings.some((expected) => matchesAnswer(typed, expected, articles));
    return isAmong(answers) ? { correct: true } : { correct: false, reply: misses.findIndex(isAmong) };
  },

  solution: ({ answers: [first] }) => `${first.number ?? first.text}`,
};

kinds.riddle = riddleKind;
