import { nodeTypes } from "./registry.js";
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

/**
 * The state after a move.
 * @param {Story} story
 * @param {State} state
 * @param {Move} move
 * @returns {State}
 */
export function play(story, state, move) {
  /** @type {Turn} */
  const turn = { story, state: { chapter: state.chapter, facts: { ...state.facts } } };
  if (move.node !== undefined) {
    const node = nodesOf(story, state.chapter)[move.node];
    nodeTypes[node.type].apply?.(node, turn, move);
  }
  turn.state.chapter = destination(story, state, move) ?? state.chapter;
  return turn.state;
}
