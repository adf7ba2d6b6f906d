import { hooks, nodeTypes } from "./registry.js";

/** @param {StoryNode} node @param {Situation} at */
const isTaken = (node, at) => hooks.holds?.(at, node.if) ?? true;

nodeTypes.goto = {
  // Nothing of it shows to readers. This tells `ssg check` whether it is ever taken.
  shows: isTaken,
  arrive: (node, turn) => isTaken(node, turn) && node.to,
};
