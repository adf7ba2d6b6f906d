/** Back reaches this far, which keeps a save small and every step equally quick. */
const MOST_STEPS_KEPT = 200;

/**
 * @param {Game} game
 * @param {State} state the state after one more step
 * @param {boolean} moved whether that step was a move to a chapter, the same one included
 * @returns {Game}
 */
export function withStep(game, state, moved) {
  const before = game.state;
  /** @type {Undo} */
  const undo = moved ? { chapter: before.chapter, facts: {} } : { facts: {} };
  for (const key in { ...before.facts, ...state.facts }) {
    if (before.facts[key] !== state.facts[key]) undo.facts[key] = before.facts[key] ?? null;
  }
  const next = { ...game, state, past: [...game.past.slice(1 - MOST_STEPS_KEPT), undo] };
  if (game.past.length >= MOST_STEPS_KEPT) next.forgotten = (game.forgotten ?? 0) + 1;
  return next;
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function withoutStep(game) {
  const undo = game.past.at(-1);
  if (!undo) return game;
  const facts = { ...game.state.facts, ...undo.facts };
  for (const key in undo.facts) if (facts[key] === null) delete facts[key];
  const chapter = undo.chapter ?? game.state.chapter;
  return { ...game, state: { chapter, facts }, past: game.past.slice(0, -1) };
}

/**
 * The game as it was on leaving the previous chapter, if there was one.
 * @param {Game} game
 * @returns {Game | undefined}
 */
export function atPreviousChapter(game) {
  const lastMove = game.past.findLastIndex((undo) => undo.chapter !== undefined);
  if (lastMove < 0) return;
  let earlier = game;
  while (earlier.past.length > lastMove) earlier = withoutStep(earlier);
  return earlier;
}
