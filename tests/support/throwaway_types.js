// Node types that no story can have. They show that a type needs only its functions and its footprint.

factKinds.add("taken").add("came").add("held");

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

// Moves on within the step that arrives.
nodeTypes.goto = { arrive: (node, turn) => holds(turn, node.if) && node.target };
footprints.goto = (node) => ({ arrive: { tests: [node.if], sends: [node.target] } });

// Goes back to the chapter that was last marked, which only a fact knows.
nodeTypes.mark = {
  leave(_, { state }) {
    state.facts.came = state.chapter;
  },
};
footprints.mark = () => ({ leave: { writes: ["came"], always: true } });
nodeTypes.return = {
  moves: (_, { state }) => (state.facts.came ? [{}] : []),
  apply: (_, { state }) => state.facts.came,
};
footprints.return = (node) => ({
  look: { reads: ["came"] },
  apply: { reads: ["came"], sends: node.targets },
});

// Fires when a step turns its condition true.
nodeTypes.whenever = {
  finish(node, turn) {
    const [was, is] = [turn.state.facts.held, holds(turn, node.if)];
    turn.state.facts.held = is;
    return is && !was && node.target;
  },
};
footprints.whenever = (node) => ({
  finish: { reads: ["held"], tests: [node.if], writes: ["held"], always: true, sends: [node.target] },
});

// Can befall a reader at any time, but is no way out.
nodeTypes.timer = { moves: () => [{}] };
footprints.timer = () => ({ befalls: true });
