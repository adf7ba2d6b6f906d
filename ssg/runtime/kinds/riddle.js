import { kinds } from "../parts/puzzle.js";
import { judgeRiddle } from "./riddle-matching.js";
import { typedAnswer } from "./typed.js";

/** @type {Kind<import("./riddle-matching.js").Riddle, string, string>} */
const riddleKind = {
  ...typedAnswer,
  judge: judgeRiddle,
  solution: ({ answers: [first] }) => `${first.number ?? first.text}`,
};

kinds.riddle = riddleKind;
