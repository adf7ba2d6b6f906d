import { factKinds, hooks, nodeTypes } from "./registry.js";
import { assignAll, noteOpening } from "./step.js";

/**
 * @param {StoryNode} node
 * @param {Outlook} scene
 * @returns {Result | undefined}
 */
export function resultOf(node, scene) {
  return node.game ? scene.state.facts[`result:${node.key}`] : scene.plain(node);
}

/**
 * Whether a check decides the puzzle for good.
 * @param {StoryNode} node
 * @param {boolean} correct
 */
export function isFinal(node, correct) {
  return correct || !!node.once;
}

/**
 * Whether a check is a step of the game.
 * @param {StoryNode} node
 * @param {boolean} correct
 */
export function isStep(node, correct) {
  return !!node.game && (isFinal(node, correct) || !!node.fail);
}

/** @param {StoryNode} node @param {Situation} at */
export const isSolvable = (node, at) => hooks.holds?.(at, node.solvable) ?? true;

factKinds.add("result");

// Its `moves` are in puzzle-moves.js.
nodeTypes.puzzle = {
  apply(node, turn, { correct = false, work }) {
    assignAll(turn, correct ? node.set : node.fail);
    if (!isFinal(node, correct)) return;
    if (correct && node.opens) noteOpening(turn);
    turn.state.facts[`result:${node.key}`] =
      work === undefined ? { solved: correct } : { solved: correct, work };
  },
};

nodeTypes.reveal = {
  moves: (node, scene) => (node.game && !resultOf(node, scene) ? [{}] : []),

  apply(node, turn) {
    assignAll(turn, node.set);
    turn.state.facts[`result:${node.key}`] = { solved: true };
    noteOpening(turn);
  },
};

nodeTypes.passage = {
  shows: (node, scene) => !!resultOf(scene.nodes[node.of], scene)?.solved,
};
