import { resultOf } from "./puzzle.js";
import { hooks, nodeTypes } from "./registry.js";
import { decide, nodesOf } from "./scene.js";

/**
 * Whether a node would be on show if every reveal and spot were open.
 * @param {Outlook} scene
 * @param {StoryNode} node
 * @returns {boolean}
 */
function wouldShow(scene, node) {
  if (node.inside !== undefined && !wouldShow(scene, scene.nodes[node.inside])) return false;
  const opener = scene.nodes[node.of];
  if (/^(reveal|spot)$/.test(opener?.type) && wouldShow(scene, opener)) return true;
  return nodeTypes[node.type]?.shows?.(node, scene) ?? true;
}

/**
 * Whether a puzzle of this chapter is still unsolved. One that a condition hides is not waited
 * for, but one behind a reveal or another puzzle is.
 * @param {Outlook} scene
 */
function isShut(scene) {
  return scene.nodes.some((node) => {
    /** @param {Outlook} at */
    const isAwaited = (at) => wouldShow(at, node) && !resultOf(node, at)?.solved;
    return node.type === "puzzle" && decide(scene, node, isAwaited);
  });
}

hooks.isShut = isShut;

hooks.isBeyondGate = (scene, wanted) => {
  const { story, state } = scene;
  if (wanted === state.chapter) return false;
  /** @type {string | undefined} */
  let chapter = story.start;
  let isAhead = false;
  while (chapter !== undefined && chapter !== wanted) {
    const nodes = nodesOf(story, chapter);
    isAhead ||= chapter === state.chapter;
    if (isAhead && isShut({ ...scene, nodes, state: { ...state, chapter } })) return true;
    chapter = nodes.find((node) => node.next)?.to;
  }
  return false;
};
