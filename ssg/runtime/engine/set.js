import { holds } from "./formula.js";
import { nodeTypes } from "./registry.js";
import { assignAll } from "./step.js";

nodeTypes.set = {
  arrive(node, turn) {
    if (holds(turn, node.if)) assignAll(turn, node.set);
  },
};
