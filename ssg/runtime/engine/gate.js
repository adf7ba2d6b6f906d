import { resultOf } from "./puzzle.js";
import { hooks } from "./registry.js";
import { sceneOf } from "./scene.js";

/**
 * Whether a puzzle of this chapter is still unsolved. One that a condition hides is not waited
 * for, but one behind a reveal or another puzzle is.
 * @param {Scene} scene
 */
function isShut(scene) {
  /** @type {boolean[]} */
  const awaited = [];
  return scene.nodes.some((node, index) => {
    const outer = node.inside;
    const isBehindButton = node.type === "passage" && awaited[node.of];
    const isOnlyWithin = node.type !== "branch" && node.type !== "option" && node.type !== "passage";
    awaited[index] =
      scene.shown[index] || isBehindButton || (isOnlyWithin && outer !== undefined && awaited[outer]);
    return node.type === "puzzle" && awaited[index] && !resultOf(node, scene)?.solved;
  });
}

hooks.isShut = isShut;

hooks.isBeyondGate = ({ story, state, plain }, wanted) => {
  if (wanted === state.chapter) return false;
  /** @type {string | undefined} */
  let chapter = story.start;
  let isAhead = false;
  while (chapter !== undefined && chapter !== wanted) {
    const scene = sceneOf(story, { ...state, chapter }, plain);
    isAhead ||= chapter === state.chapter;
    if (isAhead && isShut(scene)) return true;
    chapter = scene.nodes.find((node) => node.next)?.to;
  }
  return false;
};
