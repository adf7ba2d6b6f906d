import { hooks, nodeTypes } from "./registry.js";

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
  const moves = scene.shown[index] && !scene.frozen ? movesOf(scene.nodes[index], scene) : [];
  return moves.map((move) => ({ ...move, node: index }));
}

/**
 * Those that a node offers if it is on show.
 * @param {StoryNode} node
 * @param {Outlook} scene
 */
export function movesOf(node, scene) {
  const { moves, releases } = nodeTypes[node.type] ?? {};
  return moves && !!releases === !!hooks.isHeld?.(scene) ? moves(node, scene) : [];
}

/**
 * Answers a question that many nodes ask. `subject` must always come with the same one.
 * @param {Outlook} scene
 * @param {object} subject
 * @param {(scene: Outlook) => boolean} question
 */
export function decide(scene, subject, question) {
  return scene.standIn?.decide(scene, subject, question) ?? question(scene);
}
