import { nodeTypes } from "./registry.js";

/**
 * @param {StoryNode} node
 * @param {Scene} scene
 * @returns {Result | undefined}
 */
export function resultOf(node, scene) {
  return scene.plain(node);
}

/**
 * Whether a check decides the puzzle for good.
 * @param {StoryNode} node
 * @param {boolean} correct
 */
export function isFinal(node, correct) {
  return correct || !!node.once;
}

nodeTypes.puzzle = {};

nodeTypes.passage = {
  shows: (node, scene) => !!resultOf(scene.nodes[node.of], scene)?.solved,
};
