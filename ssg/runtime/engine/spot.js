/** A scene's fact has the key of the spot that is open. Plain spots keep that outside the game. */

import { factKinds, hooks, nodeTypes } from "./registry.js";
import { assignAll, noteOpening } from "./step.js";

factKinds.add("looking").add("result");

/** @param {StoryNode} spot @param {Outlook} scene */
const isThere = (spot, scene) => hooks.holds?.(scene, spot.if) ?? true;

/** @param {StoryNode} spot @param {Outlook} scene */
export const isOpen = (spot, scene) =>
  spot.game ? scene.state.facts[spot.fact] === spot.key : !!scene.plain(spot) && isThere(spot, scene);

nodeTypes.scene = {
  leave({ fact }, { state }) {
    delete state.facts[fact];
  },
};

nodeTypes.spot = {
  shows: isThere,
  moves: (node, scene) => (node.game && !isOpen(node, scene) ? [{}] : []),

  apply(node, turn) {
    const [{ facts }, result] = [turn.state, `result:${node.key}`];
    if (node.set && !(result in facts)) assignAll(turn, node.set);
    facts[result] = { solved: true };
    facts[node.fact] = node.key;
    noteOpening(turn);
  },
};

nodeTypes["spot-passage"] = { shows: (node, scene) => isOpen(scene.nodes[node.of], scene) };
