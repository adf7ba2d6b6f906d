import { canRoll } from "../runtime/engine/dice.js";
import { traitsOf } from "../runtime/engine/footprints.js";
import { LARGEST } from "../runtime/engine/variables.js";

/**
 * Bounds on every number in a story, to tell which assignments can never fail. Only those may be
 * forgotten when nothing reads their result.
 * @typedef {[number, number]} Range
 */

/** A total that only grows by steps is taken to stay within this many of them. */
const LONGEST_ROUTE = 1e7;

/** @param {number[]} numbers @returns {Range} */
const hull = (...numbers) => [Math.min(...numbers), Math.max(...numbers)];

const YES_OR_NO = /^(=|!=|<=?|>=?|not|and|or|EXISTS|VISITED|SOLVED|FAILED)$/;

/** @type {Record<string, (...operands: Range[]) => Range | undefined>} undefined where it can fail */
const RANGE_OF = {
  "+": (a, b) => [a[0] + b[0], a[1] + b[1]],
  "-": (a, b) => [a[0] - b[1], a[1] - b[0]],
  "*": (a, b) => hull(...a.flatMap((x) => b.map((y) => x * y))),
  "/": (a, b) => (b[0] <= 0 && b[1] >= 0 ? undefined : hull(...a.flatMap((x) => b.map((y) => x / y)))),
  MOD: (_, b) => (b[0] <= 0 && b[1] >= 0 ? undefined : hull(0, ...b)),
  MIN: (...all) => [Math.min(...all.map((one) => one[0])), Math.min(...all.map((one) => one[1]))],
  MAX: (...all) => [Math.max(...all.map((one) => one[0])), Math.max(...all.map((one) => one[1]))],
  COUNT: (...all) => [0, all.length],
  ABS: (a) => hull(0, ...a.map(Math.abs)),
  FLOOR: (a) => [Math.floor(a[0]), Math.ceil(a[1])],
  CEIL: (a) => [Math.floor(a[0]), Math.ceil(a[1])],
  // To the left of the point, rounding can double a number.
  ROUND: (a, places = [0, 0]) =>
    places[0] < 0 ? hull(0, a[0] * 2, a[1] * 2) : [Math.floor(a[0]), Math.ceil(a[1])],
  IF: (_, a, b) => hull(...a, ...b),
  IFERROR: (a, b) => hull(...a, ...b),
  DICE: ([count, most], [sides, largest]) =>
    count === most && sides === largest && canRoll(count, sides) ? [count, count * sides] : undefined,
  RANDOM: (low, high) =>
    Math.ceil(low[1]) <= Math.floor(high[0]) ? [Math.floor(low[0]), Math.ceil(high[1])] : undefined,
};

/**
 * What a formula can come to, or undefined if its arithmetic might fail.
 * @param {Formula} formula
 * @param {Map<string, Range>} ranges by fact
 * @returns {Range | undefined}
 */
export function rangeOf(formula, ranges) {
  if (!Array.isArray(formula)) return typeof formula === "number" ? [formula, formula] : [0, 1];
  const [name, ...operands] = formula;
  if (name === "get") return ranges.get(operands[0]) ?? [0, 1];
  const inner = operands.map((operand) => rangeOf(operand, ranges));
  if (inner.includes(undefined)) return;
  // An operation that is not known here counts as one that might fail.
  const range = YES_OR_NO.test(name) ? hull(0, 1) : RANGE_OF[name]?.(.../** @type {Range[]} */ (inner));
  return range?.every((end) => Math.abs(end) <= LARGEST) ? range : undefined;
}

/** @param {Story} story @param {Assignment} assignment @param {Map<string, Range>} ranges */
export function mayFail(story, { value }, ranges) {
  /** @param {string} fact */
  const mayBeMissing = (fact) => fact in story.variables && story.variables[fact].start === undefined;
  return !rangeOf(value, ranges) || traitsOf(story, value).reads.some(mayBeMissing);
}

/**
 * @param {Story} story
 * @param {Assignment[]} assignments all of the story's
 * @returns {Map<string, Range>} for each numeric variable
 */
export function variableRanges(story, assignments) {
  /** @type {Map<string, Range>} */
  const ranges = new Map();
  const numeric = Object.entries(story.variables).filter(([, { type }]) => /number|percent|age/.test(type));
  /** @param {Variable} variable @param {Range} range @returns {Range} */
  const held = ({ min = -LARGEST, max = LARGEST, type }, [low, high]) =>
    hull(
      ...[type === "age" ? Math.floor(low) : low - 1e-9, high + 1e-9].map((end) =>
        Math.max(min, Math.min(max, end)),
      ),
    );
  for (const [fact, variable] of numeric) ranges.set(fact, held(variable, [-LARGEST, LARGEST]));
  // Every round starts from true bounds and gives true bounds, tighter where the last round helped.
  for (let round = 0; round < 4; round++) {
    for (const [fact, variable] of numeric) {
      if (variable.isAsked) continue;
      const own = assignments.filter((assignment) => assignment.fact === fact);
      const range = totalRange(fact, variable, own, ranges);
      if (range) ranges.set(fact, held(variable, range));
    }
  }
  return ranges;
}

/**
 * @param {string} fact
 * @param {Variable} variable
 * @param {Assignment[]} assignments to it
 * @param {Map<string, Range>} ranges
 * @returns {Range | undefined}
 */
function totalRange(fact, { start, min, max, type }, assignments, ranges) {
  const values = typeof start === "number" ? [start] : [];
  // Rounding down moves an age too, and so does being held at a bound, below.
  const steps = type === "age" ? [0, -1] : [0];
  const atZero = new Map(ranges).set(fact, [0, 0]);
  let keepsDirection = true;
  for (const { value } of assignments) {
    const isStep = isStepOf(value, fact);
    const range = rangeOf(value, isStep ? atZero : ranges);
    if (!range) return;
    (isStep ? steps : values).push(...range);
    const isPlainSum = Array.isArray(value) && /^[+-]$/.test(value[0]) && `${value[1]}` === `get,${fact}`;
    if (isStep && !isPlainSum) keepsDirection = false;
  }
  if (values.length) values.push(...values.map((end) => Math.max(min ?? end, Math.min(max ?? end, end))));
  const [[low, high], [down, up]] = [values.length ? hull(...values) : [0, 0], hull(...steps)];
  if (keepsDirection) return [low + down * LONGEST_ROUTE, high + up * LONGEST_ROUTE];
  const furthest = Math.max(-low, high) + Math.max(-down, up) * LONGEST_ROUTE;
  return [-furthest, furthest];
}

/**
 * Whether a formula reads a variable once, and only through operations that cannot magnify it. Its
 * result is then no further from zero than the variable is, plus what the formula gives for zero.
 * @param {Formula} formula
 * @param {string} fact
 * @returns {boolean}
 */
function isStepOf(formula, fact) {
  if (!Array.isArray(formula)) return false;
  const [name, ...operands] = formula;
  if (name === "get") return operands[0] === fact;
  const reading = operands.filter((operand) => JSON.stringify(operand).includes(JSON.stringify(fact)));
  return ["+", "-", "MIN", "MAX", "ABS"].includes(name) && reading.length === 1 && isStepOf(reading[0], fact);
}
