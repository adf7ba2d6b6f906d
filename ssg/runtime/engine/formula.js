import { asTyped } from "../text/keyboard.js";
import { hooks } from "./registry.js";
import { CannotCalculate } from "./step.js";
import { fitValue, LARGEST, tidy } from "./variables.js";

/**
 * Operations on values. The build has checked their types. Rarer ones are added by their own modules.
 * @type {Record<string, (...operands: any[]) => Value>}
 */
export const EAGER = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "="(a, b) {
    if (typeof a === "number") return tidy(a) === tidy(b);
    return a === b || (typeof a === "string" && asTyped(a) === asTyped(b));
  },
  "!=": (a, b) => !EAGER["="](a, b),
  "<": (a, b) => tidy(a) < tidy(b),
  "<=": (a, b) => tidy(a) <= tidy(b),
  ">": (a, b) => tidy(a) > tidy(b),
  ">=": (a, b) => tidy(a) >= tidy(b),
  not: (a) => !a,
  MIN: Math.min,
  MAX: Math.max,
  ABS: Math.abs,
  FLOOR: (a) => Math.floor(tidy(a)),
  CEIL: (a) => Math.ceil(tidy(a)),
};

/**
 * Operations that look at the game, or evaluate only the operands that they need.
 * @type {Record<string, (at: Situation, ...operands: any[]) => Value>}
 */
export const LAZY = {
  get: (at, fact) => at.state.facts[fact] ?? fail(at, `${fact} has no value yet`),
  EXISTS: (at, fact) => fact in at.state.facts,
  VISITED: (at, chapter) => `visited:${chapter}` in at.state.facts,
  SOLVED: (at, id) => at.state.facts[resultFact(at.story, id)]?.solved === true,
  FAILED: (at, id) => at.state.facts[resultFact(at.story, id)]?.solved === false,
  and: (at, a, b) => evaluate(at, a) && evaluate(at, b),
  or: (at, a, b) => evaluate(at, a) || evaluate(at, b),
  IF: (at, condition, a, b) => evaluate(at, evaluate(at, condition) ? a : b),
  IFERROR: (at, a, b) => tryEvaluate(at, a) ?? evaluate(at, b),
};

/**
 * @param {Situation} at
 * @param {Formula} formula
 * @returns {Value}
 * @throws {CannotCalculate}
 */
export function evaluate(at, formula) {
  if (!Array.isArray(formula)) return formula;
  const [name, ...operands] = formula;
  if (name in LAZY) return LAZY[name](at, ...operands);
  const values = operands.map((operand) => evaluate(at, operand));
  if ((name === "/" || name === "MOD") && values[1] === 0) fail(at, "it divides by zero");
  const result = EAGER[name](...values);
  return typeof result === "number" && !(Math.abs(result) <= LARGEST)
    ? fail(at, "the result is beyond ±10^15")
    : result;
}

/**
 * A condition that cannot be calculated is false, and one left out is true.
 * @param {Situation} at
 * @param {Formula} condition
 */
export function holds(at, condition = true) {
  return at.standIn?.holds(at, condition) ?? tryEvaluate(at, condition) === true;
}

/**
 * @param {Story} story
 * @param {string} id a puzzle's
 */
export function resultFact(story, id) {
  return `result:${story.puzzles.find(([name]) => name === id)?.[1]}`;
}

/**
 * @param {Situation} at
 * @param {Formula} formula
 */
export function tryEvaluate(at, formula) {
  try {
    return evaluate(at, formula);
  } catch (error) {
    if (!(error instanceof CannotCalculate)) throw error;
  }
}

/**
 * @param {Situation} at
 * @param {string} reason for the author
 * @returns {never}
 */
export function fail(at, reason) {
  throw new CannotCalculate(reason, { cause: at.assignment });
}

hooks.holds = holds;

hooks.assign = (turn, assignment) => {
  const { fact, value } = assignment;
  turn.state.facts[fact] = fitValue(turn.story.variables[fact], evaluate({ ...turn, assignment }, value));
};
