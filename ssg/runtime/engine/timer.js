// Time can run out at any moment before an ending, and does so once. The clock itself is in parts/timer.js.

import { isFinaleShown } from "./finale.js";
import { factKinds, nodeTypes } from "./registry.js";

factKinds.add("late");

nodeTypes.timer = {
  moves: (node, scene) => ("late" in scene.state.facts || (node.ends && isFinaleShown(scene)) ? [] : [{}]),

  apply(_, { state }) {
    state.facts.late = true;
  },
};
