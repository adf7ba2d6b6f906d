import { redraw } from "../dom/chapter.js";
import { notify } from "../dom/messages.js";
import { story } from "../dom/page.js";
import { game, makeMove, setGame, startGame, tabStore } from "../dom/session.js";
import { withoutStep, withStep } from "../engine/history.js";
import { fitValue } from "../engine/variables.js";

/**
 * Changes one fact as a step, so that Back undoes it.
 * @param {string} fact
 * @param {unknown} value undefined to remove it
 */
export function forceFact(fact, value) {
  if (game.round || startAt(game.state.chapter)) forceFacts({ [fact]: value });
}

/** @param {State["facts"]} changes */
function forceFacts(changes) {
  const facts = { ...game.state.facts, ...changes };
  for (const fact in changes) if (facts[fact] === undefined) delete facts[fact];
  return setGame(withStep(game, { ...game.state, facts }, false), "step");
}

/** @param {string} chapter */
export function startAt(chapter) {
  return startGame() && (chapter === story.start || makeMove({ to: chapter }));
}

/**
 * @param {StoryNode} node
 * @param {number} index
 * @param {boolean} solved
 */
export function forcePuzzle(node, index, solved) {
  const result = game.state.facts[`result:${node.key}`];
  if (!node.game) forcePlain(node, solved);
  else if (!solved) {
    if (result) takeBackResult(node);
  } else if (result ? !result.solved && takeBackResult(node) : game.round || startAt(game.state.chapter)) {
    makeMove({ node: index, correct: true });
  }
  redraw();
}

/** @param {StoryNode} node @param {boolean} solved */
export function forcePlain(node, solved) {
  const sitting = tabStore.get(node.key);
  tabStore.set(node.key, { ...sitting, work: sitting?.first, result: solved ? { solved } : undefined });
}

/**
 * Reopens a puzzle and undoes its `set` or `fail set`, but not the steps since.
 * @param {StoryNode} node
 */
function takeBackResult(node) {
  const result = `result:${node.key}`;
  /** @type {State["facts"]} */
  const changes = { [result]: undefined };
  let decided = game;
  while (decided.past.length && !(result in (decided.past.at(-1)?.facts ?? {}))) {
    decided = withoutStep(decided);
  }
  if (!decided.past.length && (node.set || node.fail)) {
    notify("This puzzle was decided too many steps ago to undo what it set.");
  }
  const earlier = withoutStep(decided).state.facts;
  for (const [fact, variable] of Object.entries(story.variables)) {
    const [before, after, now] = [earlier[fact], decided.state.facts[fact], game.state.facts[fact]];
    if (now === after) changes[fact] = before;
    else if ([before, after, now].every(Number.isFinite)) {
      changes[fact] = fitValue(variable, now - (after - before));
    }
  }
  return forceFacts(changes);
}
