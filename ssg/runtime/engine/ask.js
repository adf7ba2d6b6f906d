import { nodeTypes } from "./registry.js";

nodeTypes.ask = {
  // Typed text cannot be listed, so its one move leaves the value for the player to fill in.
  moves: (node, { story }) => story.variables[node.fact].options?.map((value) => ({ value })) ?? [{}],

  apply(node, turn, { value = "" }) {
    turn.state.facts[node.fact] = value;
  },
};
