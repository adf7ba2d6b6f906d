import { kinds } from "../parts/puzzle.js";
import { typedAnswer } from "./typed.js";

/**
 * Letter case aside, a code is exact. Phones add spaces, curl apostrophes and may widen digits.
 * @param {string} text
 */
const asCode = (text) => text.normalize("NFKC").trim().replace(/[‘’]/g, "'").toUpperCase().toLowerCase();

/**
 * The data is the code, and the work is what the reader has typed.
 * @type {Kind<string, string, string>}
 */
const lockKind = {
  ...typedAnswer,
  judge: (typed, code) => (typed.trim() ? { correct: asCode(typed) === asCode(code) } : undefined),
  solution: (code) => code,
};

kinds.lock = lockKind;
