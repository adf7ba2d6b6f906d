/**
 * What follows from a reader's marks alone. The clues' logic never reaches the page.
 *
 * Marks are a string with one character for each cell: pair by pair of categories (0 and 1,
 * 0 and 2, …, 1 and 2, …), and within a pair, term by term of its first.
 *
 * @typedef {{categories: number, size: number}} Shape
 * @typedef {number[][][]} Candidates for categories a and b and a term of a, the terms of b that may be its, as bits
 */

export const BLANK = " ";
export const NO = "x";
export const YES = "o";

/** A search gives up after this many guesses; marks that loose are no answer. */
const MOST_GUESSES = 2000;

/**
 * Each cell, in the order of the marks, as [category, term, other category, other term].
 * @param {Shape} shape
 */
export function cellsOf({ categories, size }) {
  const cells = [];
  for (let a = 0; a < categories; a++) {
    for (let b = a + 1; b < categories; b++) {
      for (let cell = 0; cell < size * size; cell++) cells.push([a, Math.floor(cell / size), b, cell % size]);
    }
  }
  return cells;
}

/**
 * The marks with the rest of each yes's row and column crossed out.
 * @param {string} marks
 * @param {Shape} shape
 */
export function crossedOut(marks, { size }) {
  const helped = [...marks];
  helped.forEach((mark, cell) => {
    const block = cell - (cell % (size * size));
    for (let step = 0; mark === YES && step < size; step++) {
      for (const other of [cell - (cell % size) + step, block + step * size + (cell % size)]) {
        if (helped[other] === BLANK) helped[other] = NO;
      }
    }
  });
  return helped.join("");
}

/**
 * The marks with every direct inference added, or undefined if they contradict each other.
 * @param {string} marks
 * @param {Shape} shape
 */
export function inferred(marks, shape) {
  const candidates = candidatesFrom(marks, shape);
  return narrow(candidates) ? marksFrom(candidates, shape) : undefined;
}

/**
 * Up to two ways to finish the grid that agree with the marks.
 * @param {string} marks
 * @param {Shape} shape
 */
export function completions(marks, shape) {
  /** @type {string[]} */
  const found = [];
  const pending = [marks];
  for (let guesses = 0; pending.length && found.length < 2; guesses++) {
    if (guesses > MOST_GUESSES) return [marks, marks];
    const known = inferred(pending.pop() ?? "", shape);
    const open = known?.indexOf(BLANK) ?? -1;
    if (known && open < 0) found.push(known);
    else if (known) pending.push(...[NO, YES].map((mark) => withMark(known, open, mark)));
  }
  return found;
}

/**
 * Cells whose marks directly contradict each other, and would not if any one were rubbed out.
 * @param {string} marks
 * @param {Shape} shape
 * @returns {number[]} none if it takes a search to find the contradiction
 */
export function clashIn(marks, shape) {
  if (inferred(marks, shape)) return [];
  let needed = marks;
  // Rubbing out long runs first spares trying each cell of a large grid.
  for (const run of [256, 64, 16, 4, 1]) {
    for (let from = 0; from < marks.length; from += run) {
      const fewer =
        needed.slice(0, from).padEnd(Math.min(from + run, marks.length)) + needed.slice(from + run);
      if (fewer !== needed && !inferred(fewer, shape)) needed = fewer;
    }
  }
  return [...needed].flatMap((mark, cell) => (mark === BLANK ? [] : cell));
}

/**
 * @param {string} marks
 * @param {number} cell
 * @param {string} mark
 */
export function withMark(marks, cell, mark) {
  return marks.slice(0, cell) + mark + marks.slice(cell + 1);
}

/**
 * @param {string} marks
 * @param {Shape} shape
 * @returns {Candidates}
 */
function candidatesFrom(marks, shape) {
  const { categories, size } = shape;
  const candidates = Array.from({ length: categories }, (_, a) =>
    Array.from({ length: categories }, (_, b) =>
      Array.from({ length: size }, (_, term) => (a === b ? 1 << term : (1 << size) - 1)),
    ),
  );
  cellsOf(shape).forEach(([a, term, b, other], cell) => {
    if (marks[cell] !== BLANK) candidates[a][b][term] &= marks[cell] === YES ? 1 << other : ~(1 << other);
  });
  return candidates;
}

/**
 * @param {Candidates} candidates
 * @param {Shape} shape
 */
function marksFrom(candidates, shape) {
  const markOf = (/** @type {number} */ bits, /** @type {number} */ bit) =>
    bits === bit ? YES : bits & bit ? BLANK : NO;
  return cellsOf(shape)
    .map(([a, term, b, other]) => markOf(candidates[a][b][term], 1 << other))
    .join("");
}

/**
 * Strikes out candidates until nothing more follows.
 * @param {Candidates} candidates
 * @returns {boolean} false if some term is left with none
 */
function narrow(candidates) {
  for (let changed = true; changed; ) {
    changed = false;
    for (const [a, fromA] of candidates.entries()) {
      for (const [b, terms] of fromA.entries()) {
        for (const [term, bits] of terms.entries()) {
          terms[term] = bits & stillOpen(candidates, a, term, b);
          if (!terms[term]) return false;
          changed ||= terms[term] !== bits;
        }
      }
    }
  }
  return true;
}

/**
 * The terms of b that nothing else rules out for this term of a.
 * @param {Candidates} candidates
 * @param {number} a
 * @param {number} term
 * @param {number} b
 */
function stillOpen(candidates, a, term, b) {
  let open = 0;
  candidates[b][a].forEach((bits, other) => {
    if (bits & (1 << term)) open |= 1 << other;
  });
  // A term that another has as its only candidate is taken.
  candidates[a][b].forEach((bits, rival) => {
    if (rival !== term && !(bits & (bits - 1))) open &= ~bits;
  });
  // Two terms can be together only if some term of each further category suits both.
  candidates.forEach((fromThird, third) => {
    let reachable = 0;
    fromThird[b].forEach((bits, link) => {
      if (candidates[a][third][term] & (1 << link)) reachable |= bits;
    });
    open &= reachable;
  });
  return open;
}
