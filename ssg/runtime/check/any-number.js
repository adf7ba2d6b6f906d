// An {ask} for a number that could matter in any way. Its answer is explored as a roll over all of them.

import { footprints } from "../engine/footprints.js";
import { nodeTypes } from "../engine/registry.js";
import { assignAll } from "../engine/step.js";

nodeTypes["any-number"] = { moves: () => [{}], apply: (node, turn) => assignAll(turn, node.answers) };

footprints["any-number"] = (node) => ({ apply: { assigns: node.answers, always: true } });
