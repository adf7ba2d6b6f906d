// A node type that no story can have. It shows that a type needs only its functions and its footprint.

factKinds.add("taken");

// A choice that is gone once it has been taken.
nodeTypes.once = {
  moves: (node, { state }) => (`taken:${node.key}` in state.facts ? [] : [{}]),
  apply(node, turn) {
    assignAll(turn, node.set);
    turn.state.facts[`taken:${node.key}`] = true;
  },
};
footprints.once = ({ key, set }) => ({
  look: { reads: [`taken:${key}`] },
  apply: { assigns: set, writes: [`taken:${key}`], always: true },
});
