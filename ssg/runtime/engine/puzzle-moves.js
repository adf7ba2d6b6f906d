// The checks that a puzzle offers. A reader's page has the board instead, so it does without this.

import { holds } from "./formula.js";
import { isStep, resultOf } from "./puzzle.js";
import { nodeTypes } from "./registry.js";

nodeTypes.puzzle.moves = (node, scene) =>
  [true, false]
    .filter((correct) => isStep(node, correct) && !resultOf(node, scene))
    .filter((correct) => holds(scene, correct ? node.solvable : node.fallible))
    .map((correct) => ({ correct }));
