import { withoutCase } from "../text/case.js";
import { isDigitCode, judgeDigits } from "../text/digits.js";

/** @typedef {{code: string, respellings: import("../text/case.js").Respellings}} Lock */

/**
 * @param {string} typed
 * @param {Lock} lock
 */
export function judgeLock(typed, { code, respellings }) {
  if (isDigitCode(code)) return judgeDigits(typed, code);
  const given = withoutCase(typed, respellings);
  return given ? { correct: given === withoutCase(code, respellings) } : undefined;
}
