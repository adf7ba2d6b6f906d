// An {ask} for a number that could matter in any way. Its answer is explored as a roll over all of them.

import { footprints } from "../runtime/engine/footprints.js";
import { nodeTypes } from "../runtime/engine/registry.js";
import { assignAll } from "../runtime/engine/step.js";

nodeTypes["any-number"] = { moves: () => [{}], apply: (node, turn) => assignAll(turn, node.answers) };

footprints["any-number"] = (node) => ({ apply: { assigns: node.answers, always: true } });
