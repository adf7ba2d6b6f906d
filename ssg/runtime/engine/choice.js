import { hooks, nodeTypes } from "./registry.js";
import { assignAll } from "./step.js";

/** @param {StoryNode} node @param {Outlook} scene */
const isAllowed = (node, scene) => hooks.holds?.(scene, node.if) ?? true;

/** @param {StoryNode} node @param {Outlook} scene */
const isSpent = (node, { state }) => !!node.once && `result:${node.key}` in state.facts;

/** Whether a choice or an option is on offer, if readers get as far. @param {StoryNode} node @param {Outlook} scene */
export const isOnOffer = (node, scene) => !isSpent(node, scene) && isAllowed(node, scene);

/** @satisfies {NodeType} */
export const choiceType = {
  shows: (node, scene) => !isSpent(node, scene) && (node.excused || isAllowed(node, scene)),
  moves: (node, scene) => (isOnOffer(node, scene) && nodeTypes.link.moves?.(node, scene)) || [],

  apply(node, turn) {
    assignAll(turn, node.set);
    if (node.key) turn.state.facts[`result:${node.key}`] = { solved: true };
  },
};

nodeTypes.choice = { ...choiceType };
