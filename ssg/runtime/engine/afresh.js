import "./puzzle.js";
import { nodeTypes } from "./registry.js";

nodeTypes.reveal.arrive = (node, { state }) => {
  if (node.afresh) delete state.facts[`result:${node.key}`];
};
