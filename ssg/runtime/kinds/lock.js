import { bindField } from "../dom/field.js";
import { kinds } from "../parts/puzzle.js";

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
  start: () => "",
  move: (_typed, text) => text,
  fits: (typed) => typeof typed === "string",
  judge: (typed, code) => (typed.trim() ? { correct: asCode(typed) === asCode(code) } : undefined),
  solution: (code) => code,
  mount: (board, _code, act) => bindField(board, act),
};

kinds.lock = lockKind;
