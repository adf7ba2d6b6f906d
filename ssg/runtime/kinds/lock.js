import { kinds } from "../parts/puzzle.js";
import { judgeLock } from "./lock-matching.js";
import { typedAnswer } from "./typed.js";

/** @type {Kind<import("./lock-matching.js").Lock, string, string>} */
const lockKind = { ...typedAnswer, judge: judgeLock, solution: ({ code }) => code };

kinds.lock = lockKind;
