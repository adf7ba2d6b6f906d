import { withoutCase } from "../text/case.js";
import { isDigitCode, judgeDigits } from "../text/digits.js";

/** @typedef {{code: string, misses?: string[][], respellings: import("../text/case.js").Respellings}} Lock */

/**
 * @param {string} typed
 * @param {Lock} lock
 */
export function judgeLock(typed, { code, misses = [], respellings }) {
  /** @param {string} wanted */
  const judge = (wanted) => {
    if (isDigitCode(wanted)) return judgeDigits(typed, wanted);
    const given = withoutCase(typed, respellings);
    return given ? { correct: given === withoutCase(wanted, respellings) } : undefined;
  };
  const verdict = judge(code);
  const reply = verdict?.correct
    ? -1
    : misses.findIndex((codes) => codes.some((miss) => judge(miss)?.correct));
  return reply < 0 ? verdict : { correct: false, reply };
}
