import { holds } from "./formula.js";
import { nodeTypes } from "./registry.js";

nodeTypes.branch = {
  shows(node, scene) {
    for (let earlier = node.after; earlier !== undefined; earlier = scene.nodes[earlier].after) {
      if (holds(scene, scene.nodes[earlier].if)) return false;
    }
    return holds(scene, node.if);
  },
};
