import { nodeTypes } from "./registry.js";

/**
 * @param {Story} story
 * @param {string} chapter
 */
export function nodesOf(story, chapter) {
  return story.chapter(chapter)?.nodes ?? [];
}

/**
 * What is on show in a state.
 * @param {Story} story
 * @param {State} state
 * @param {PlainResults} plain
 * @returns {Scene}
 */
export function sceneOf(story, state, plain) {
  /** @type {Scene} */
  const scene = { story, state, plain, nodes: nodesOf(story, state.chapter), shown: [] };
  for (const node of scene.nodes) {
    const reachable = node.inside === undefined || scene.shown[node.inside];
    scene.shown.push(reachable && (nodeTypes[node.type]?.shows?.(node, scene) ?? true));
  }
  return scene;
}

/**
 * The moves that one node offers.
 * @param {Scene} scene
 * @param {number} index
 * @returns {Move[]}
 */
export function movesAt(scene, index) {
  const node = scene.nodes[index];
  const moves = (scene.shown[index] && nodeTypes[node.type]?.moves?.(node, scene)) || [];
  return moves.map((move) => ({ ...move, node: index }));
}
