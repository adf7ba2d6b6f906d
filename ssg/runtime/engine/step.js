import { hooks, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";

/**
 * The chapter that a move leads to, if it leads to one.
 * @param {Story} story
 * @param {State} state
 * @param {Move} move
 * @returns {string | undefined}
 */
export function destination(story, state, move) {
  return move.node === undefined ? move.to : nodesOf(story, state.chapter)[move.node].to;
}

/** A formula has no value, so the step that needed it is not taken. */
export class CannotCalculate extends Error {}

/**
 * The state before any game: the first chapter and the starting values.
 * @param {Story} story
 * @returns {State}
 */
export function startingState(story) {
  /** @type {State["facts"]} */
  const facts = {};
  for (const [fact, { start }] of Object.entries(story.variables))
    if (start !== undefined) facts[fact] = start;
  return { chapter: story.start, facts };
}

/**
 * The first state of a game.
 * @param {Story} story
 * @param {Chance} chance
 * @throws {CannotCalculate}
 */
export function begin(story, chance) {
  return arrive({ story, chance, state: startingState(story) });
}

/**
 * The state after a move.
 * @param {Story} story
 * @param {State} state
 * @param {Move} move
 * @param {Chance} chance
 * @returns {State}
 * @throws {CannotCalculate}
 */
export function play(story, state, move, chance) {
  const facts = { ...state.facts };
  /** @type {Turn} */
  const turn = { story, chance, state: { chapter: state.chapter, facts } };
  const nodes = nodesOf(story, state.chapter);
  if (move.node !== undefined) nodeTypes[nodes[move.node].type].apply?.(nodes[move.node], turn, move);
  const chapter = destination(story, state, move);
  if (chapter === undefined) return turn.state;
  for (const node of nodes) nodeTypes[node.type]?.leave?.(node, turn);
  if (story.watched.includes(state.chapter)) facts[`visited:${state.chapter}`] = true;
  if (move.unearned) facts.unearned = true;
  else delete facts.unearned;
  turn.state.chapter = chapter;
  return arrive(turn);
}

/**
 * @param {Turn} turn
 * @param {Assignment[]} assignments applied left to right
 */
export function assignAll(turn, assignments = []) {
  for (const assignment of assignments) hooks.assign?.(turn, assignment);
}

/** @param {Turn} turn */
function arrive(turn) {
  for (const node of nodesOf(turn.story, turn.state.chapter)) nodeTypes[node.type]?.arrive?.(node, turn);
  return turn.state;
}
