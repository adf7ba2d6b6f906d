import { withoutStep } from "./history.js";

/** @param {Pick<Game, "past" | "forgotten">} game */
export function stepsOf({ past, forgotten = 0 }) {
  return forgotten + past.length;
}

/**
 * Whether nothing of one game is lost by having only another: Back leads there, and its
 * unfinished puzzles are the same.
 * @param {Game} later
 * @param {Game} earlier
 */
export function includesGame(later, earlier) {
  let undone = later;
  while (undone.past.length && stepsOf(undone) > stepsOf(earlier)) undone = withoutStep(undone);
  /** @param {Record<string, unknown>} whole @param {Record<string, unknown>} part */
  const has = (whole = {}, part = {}) =>
    Object.keys(part).every((key) => JSON.stringify(whole[key]) === JSON.stringify(part[key]));
  return (
    undone.round === earlier.round &&
    stepsOf(undone) === stepsOf(earlier) &&
    undone.state.chapter === earlier.state.chapter &&
    has(undone.state.facts, earlier.state.facts) &&
    has(later.work, earlier.work)
  );
}
