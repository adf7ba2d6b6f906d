import { factKinds, nodeTypes } from "./registry.js";

/**
 * @param {StoryNode} node
 * @param {Turn} turn
 */
function drawOption(node, turn) {
  const { key, weights } = node;
  turn.state.facts[`draw:${key}`] = turn.chance({
    name: "draw",
    origin: node,
    low: 0,
    high: weights.length - 1,
    sample(random) {
      let rest = random() * weights.reduce((sum, weight) => sum + weight);
      let position = 0;
      while (position < weights.length - 1 && rest >= weights[position]) rest -= weights[position++];
      return position;
    },
  });
}

factKinds.add("draw");

nodeTypes.draw = {
  arrive: drawOption,

  leave(node, turn) {
    if (!node.kept) delete turn.state.facts[`draw:${node.key}`];
  },

  settle(node, turn) {
    if (!node.weights[turn.state.facts[`draw:${node.key}`]]) drawOption(node, turn);
  },
};

nodeTypes.option = {
  // Nothing is drawn until a game begins, and the first option stands in.
  shows: (node, { state, nodes }) => (state.facts[`draw:${nodes[node.of].key}`] ?? 0) === node.position,
};
