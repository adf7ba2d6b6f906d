/**
 * Finds the numbers whose values fall into a few classes that no formula can tell apart. A counter that
 * only rises is one: once it is past all that it is compared with, only its remainders can matter.
 */

import { traitsOf } from "../runtime/engine/footprints.js";
import { LARGEST } from "../runtime/engine/variables.js";
import { rangeOf } from "./ranges.js";

/** @param {string} fact */
const isCopy = (fact) => fact.startsWith("before:");

const COMPARISON = /^(=|!=|[<>]=?)$/;
/** A wider range than this comes from a number that has no bound. */
const LARGEST_KNOWN_RANGE = 1e6;

/**
 * @typedef {object} Counter
 * @property {((value: number) => number) | undefined} fold gives the value that stands for its class
 * @property {number} scale about the largest value at which a formula could treat it differently
 */

/**
 * @param {Story} story
 * @param {Use[]} uses all that matter
 * @param {Map<string, import("./ranges.js").Range>} ranges by numeric variable
 * @returns {Map<string, Counter>}
 */
export function countersIn(story, uses, ranges) {
  const notes = new Map(
    [...ranges.keys()].map((fact) => {
      /** @type {{marks: number[], steps: number[], period: number, scale: number, isExact: boolean}} */
      const note = { marks: [], steps: [], period: 0, scale: 1, isExact: !!story.variables[fact].isExact };
      return [fact, note];
    }),
  );
  // What BEFORE gives is a copy of a variable, so the two have the same classes.
  for (const fact of [...notes.keys()].filter(isCopy)) {
    const original = notes.get(`game:${fact.split(":").at(-1)}`);
    if (original) notes.set(fact, original);
  }
  /** @param {Formula} formula */
  const noteOn = (formula) =>
    Array.isArray(formula) && formula[0] === "get" ? notes.get(formula[1]) : undefined;

  /** A counter with a constant added, or just the counter. @param {Formula} formula */
  const shifted = (formula) => {
    const isShift = Array.isArray(formula) && /^[+-]$/.test(formula[0]) && typeof formula[2] === "number";
    return isShift
      ? { note: noteOn(formula[1]), by: Math.abs(formula[2]) }
      : { note: noteOn(formula), by: 0 };
  };

  /** @param {Formula | undefined} formula */
  const study = (formula) => {
    if (!Array.isArray(formula)) return;
    const [name, ...operands] = formula;
    const whole = noteOn(formula);
    if (whole) whole.isExact = true;
    operands.forEach((operand, side) => {
      const { note, by } = shifted(operand);
      const other = operands[1 - side];
      const range = note && COMPARISON.test(name) && rangeOf(other, ranges);
      if (note && range) note.marks.push(range[0] - by, range[1] + by);
      else if (note && name === "MOD" && !side && Number.isInteger(other) && other > 0)
        note.period = leastMultiple(note.period || 1, other);
      else study(operand);
    });
  };

  for (const { reads = [], tests = [], assigns = [] } of uses) {
    for (const fact of reads) study(["get", fact]);
    tests.forEach(study);
    for (const formula of [
      ...tests,
      ...assigns.map(({ fact, value }) => /** @type {Formula} */ (["=", ["get", fact], value])),
    ]) {
      for (const fact of traitsOf(story, formula).reads) {
        const note = notes.get(fact);
        if (note) note.scale = Math.max(note.scale, largestIn(formula));
      }
    }
    for (const { fact, value } of assigns.filter((one) => !isCopy(one.fact))) {
      const note = notes.get(fact);
      const isStep = note && Array.isArray(value) && /^[+-]$/.test(value[0]) && noteOn(value[1]) === note;
      const range = isStep && rangeOf(value, ranges) && rangeOf(value[2], ranges);
      if (range) note.steps.push(...range.map((end) => (value[0] === "+" ? end : -end)));
      study(range ? value[2] : value);
    }
  }

  return new Map(
    [...notes].map(([fact, { marks, steps, period, scale, isExact }]) => {
      const { min, max } = story.variables[fact];
      // A value that the variable can really hold, since a stand-in is calculated with as any other is.
      const anyValue = Math.max(min ?? -LARGEST, Math.min(max ?? LARGEST, 0));
      const start = Number(story.variables[fact].start ?? anyValue);
      /** @param {number} sign 1 for a counter that rises, -1 for one that falls */
      const folding = (sign) => {
        if (steps.some((step) => sign * step < 0) || (period && (sign > 0 ? max : min) !== undefined)) return;
        const past = Math.floor(marks.reduce((most, mark) => Math.max(most, sign * mark), sign * start)) + 2;
        return (/** @type {number} */ value) => {
          if (sign * value <= past || (period && !Number.isInteger(value))) return value;
          return sign * (past + (period && (sign * value - past) % period));
        };
      };
      const fold = marks.length || period ? (folding(1) ?? folding(-1)) : () => anyValue;
      // In any other formula, such as x / 100 < 50, the constants can multiply.
      const sizes = [isExact ? scale ** 2 : scale, start, ...marks].map(Math.abs);
      const known = sizes.filter((size, at) => !at || size < LARGEST_KNOWN_RANGE);
      return [fact, { fold: isExact ? undefined : fold, scale: known.reduce((a, b) => Math.max(a, b)) }];
    }),
  );
}

/** @param {Formula | undefined} formula @returns {number} */
function largestIn(formula) {
  if (Array.isArray(formula)) return Math.max(...formula.map(largestIn));
  return typeof formula === "number" ? Math.abs(formula) : 0;
}

/** @param {number} a @param {number} b */
function leastMultiple(a, b) {
  let [divisor, rest] = [a, b];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  return (a / divisor) * b;
}
