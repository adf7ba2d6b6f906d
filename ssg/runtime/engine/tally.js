import "./formula.js";
import { nodeTypes } from "./registry.js";
import { assignAll } from "./step.js";

nodeTypes.tally = { leave: (node, turn) => assignAll(turn, node.set) };
