import { hooks, nodeTypes } from "./registry.js";
import { assignAll } from "./step.js";

/** @param {StoryNode} node @param {Outlook} scene */
const isAllowed = (node, scene) => hooks.holds?.(scene, node.if) ?? true;

nodeTypes.choice = {
  shows: (node, scene) => node.excused || isAllowed(node, scene),
  moves: (node, scene) => (isAllowed(node, scene) && nodeTypes.link.moves?.(node, scene)) || [],
  apply: (node, turn) => assignAll(turn, node.set),
};
