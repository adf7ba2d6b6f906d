// Limits on time, work and memory. JavaScript has no clock of CPU time, so the host sends it in at each yield.

import { collectGarbage, StoreFull, wantsCollecting } from "./nodes.js";

const REPORT_MS = 50;
/** A task is broken off after this long at first, so that the host can stop the search. */
const FIRST_TRY_MS = 2000;
const WORK_BETWEEN_GLANCES = 20000;

/** Ends a search. Its message is the limit that was reached: `time`, `memory`, `work`, or the `values` of the fact that is its cause. */
export class CutShort extends Error {}

class BrokenOff extends Error {}

export const budget = {
  /** CPU seconds used, as last heard, and how many may be. */
  seconds: 0,
  mostSeconds: Number.POSITIVE_INFINITY,
  /** A measure of effort that is the same on every machine, and how much is allowed. */
  work: 0,
  mostWork: Number.POSITIVE_INFINITY,
};

let glanceAt = 0;
let reportAt = 0;
let breakOffAt = Number.POSITIVE_INFINITY;

/** @param {number} work */
export function spend(work) {
  budget.work += work;
  if (budget.work < glanceAt) return;
  glanceAt = budget.work + WORK_BETWEEN_GLANCES;
  if (budget.work > budget.mostWork) throw new CutShort("work");
  if (Date.now() > breakOffAt) throw new BrokenOff();
}

/**
 * Runs a task within the limits. It may be broken off and begun again, so it must do no harm when
 * repeated. Garbage is collected only between tasks.
 * @template Result
 * @param {() => Result} task
 * @returns {Task<Result>}
 */
export function* withinBudget(task) {
  let wasFull = false;
  let isFull = false;
  for (let allowed = FIRST_TRY_MS; ; allowed *= 2) {
    if (Date.now() >= reportAt) {
      budget.seconds = yield;
      reportAt = Date.now() + REPORT_MS;
    }
    const left = 1000 * (budget.mostSeconds - budget.seconds);
    if (left <= 0) throw new CutShort("time");
    if ((isFull || wantsCollecting()) && !collectGarbage() && !isSparing) throw new CutShort("memory");
    breakOffAt = Date.now() + Math.min(allowed, left + REPORT_MS);
    try {
      return task();
    } catch (error) {
      isFull = error instanceof StoreFull;
      // A diagram can be deeper than the call stack.
      if ((isFull && wasFull) || error instanceof RangeError) throw new CutShort("memory");
      if (!isFull && !(error instanceof BrokenOff)) throw error;
      wasFull ||= isFull;
    } finally {
      breakOffAt = Number.POSITIVE_INFINITY;
    }
  }
}

/** Whether the work under way needs so little memory that it may use the last of it. */
let isSparing = false;

/**
 * Does some work, until it is done or cut short.
 * @param {Task<unknown>} work
 * @param {{seconds: number, work?: number, sparing?: boolean}} limits the CPU time to stop at, and the work to allow
 * @returns {Task<CutShort | undefined>} the limit that it reached, if any
 */
export function* within(work, limits) {
  budget.mostSeconds = limits.seconds;
  budget.mostWork = budget.work + (limits.work ?? Number.POSITIVE_INFINITY);
  isSparing = !!limits.sparing;
  try {
    yield* work;
  } catch (error) {
    if (error instanceof CutShort) return error;
    throw error;
  } finally {
    budget.mostWork = Number.POSITIVE_INFINITY;
  }
}
