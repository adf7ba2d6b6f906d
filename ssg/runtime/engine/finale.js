import { nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";

/** Whether the reader has got to the foot of their chapter, past any forks. @param {Situation} at */
export function isFinaleShown(at) {
  const { story, state } = at;
  const nodes = nodesOf(story, state.chapter);
  const finale = nodes[story.chapter(state.chapter)?.finale ?? -1];
  return !finale || !!nodeTypes[finale.type].shows?.(finale, { ...at, nodes, plain: () => undefined });
}
