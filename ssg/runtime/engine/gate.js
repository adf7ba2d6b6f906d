import { resultOf } from "./puzzle.js";
import { hooks } from "./registry.js";
import { sceneOf } from "./scene.js";

/**
 * Whether a puzzle of this chapter is still unsolved. One that a condition hides is not waited
 * for, but one behind a reveal or another puzzle is.
 * @param {Scene} scene
 */
function isShut({ story, state, nodes, plain }) {
  const facts = { ...state.facts };
  for (const { type, key } of nodes) if (type === "reveal") facts[`result:${key}`] = { solved: true };
  const opened = sceneOf(story, { ...state, facts }, (node) => facts[`result:${node.key}`] ?? plain(node));
  return nodes.some(
    (node, index) => node.type === "puzzle" && opened.shown[index] && !resultOf(node, opened)?.solved,
  );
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
