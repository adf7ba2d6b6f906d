// A link, a choice or a reveal in a sentence is no move while its label has no words. On the page,
// elements/worded.js sees to that.

import "../runtime/engine/puzzle.js";
import { footprints, joinUses } from "../runtime/engine/footprints.js";
import { holds } from "../runtime/engine/formula.js";
import { nodeTypes } from "../runtime/engine/registry.js";

// Every kind of choice offers what a link would.
for (const type of [nodeTypes.link, nodeTypes.reveal]) {
  const { moves } = type;
  type.moves = (node, scene) =>
    ((node.worded === undefined || holds(scene, node.worded)) && moves?.(node, scene)) || [];
}

for (const type of ["link", "choice", "return", "reveal"]) {
  const declare = footprints[type];
  footprints[type] = (node, nodes, story) => {
    const footprint = declare(node, nodes, story);
    if (node.worded === undefined) return footprint;
    return { ...footprint, look: joinUses([footprint.look ?? {}, { tests: [node.worded] }]) };
  };
}
