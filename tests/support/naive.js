/**
 * What `ssg check` should find, worked out from every full state of the whole story. It shares only the
 * engine with the explorer. `naive.py` links it after the engine's modules.
 */
(rules, chapters, texts, mostStates) => {
  const story = { ...rules, chapter: (id) => chapters[id] };
  const sceneIn = (state) => sceneOf(story, state, () => ({ solved: true }));
  const nameOf = (state) => JSON.stringify([state.chapter, Object.entries(state.facts).sort()]);
  const placeOf = (assignment) => {
    for (const [id, { nodes }] of Object.entries(chapters)) {
      const index = nodes.findIndex(({ set = [], fail = [] }) => [...set, ...fail].includes(assignment));
      if (index >= 0) return `${id} ${index}`;
    }
  };
  const unmetIn = (scene) =>
    scene.nodes.flatMap(({ assumes = [], key }, index) =>
      scene.shown[index] && !scene.state.facts[`result:${key}`] && assumes.some((one) => !holds(scene, one))
        ? `unmet-assumption ${scene.state.chapter} ${index}`
        : [],
    );

  /** The fewest steps to each finding. */
  const found = {};
  const note = (finding, steps) => {
    found[finding] = Math.min(found[finding] ?? steps, steps);
  };
  const seen = {};
  const before = { steps: -1, into: [] };
  const spots = new Map([["", before]]);
  const edges = [];

  const follow = (from, step, node) => {
    for (const { state, culprit } of outcomesOf(step)) {
      if (!state) {
        note(`formula-error ${placeOf(culprit)}`, from.steps + 1);
        continue;
      }
      const name = nameOf(state);
      if (!spots.has(name)) spots.set(name, { state, steps: from.steps + 1, into: [] });
      edges.push({ from, to: spots.get(name), node });
      spots.get(name).into.push(edges.at(-1));
    }
  };

  follow(before, (chance) => begin(story, chance));
  for (const spot of spots.values()) {
    if (spots.size > mostStates) return null;
    if (spot === before) continue;
    const { state, steps } = spot;
    const scene = sceneIn(state);
    Object.assign(spot, { shown: scene.shown, rules: chapters[state.chapter] });
    seen[state.chapter] = scene.shown.map((shown, index) => shown || !!seen[state.chapter]?.[index]);
    if (spot.rules.ends) note(`ending ${state.chapter}`, steps);
    for (const finding of unmetIn(scene)) note(finding, steps);
    for (const move of allMoves(scene)) {
      const node = scene.nodes[move.node];
      if (spot.rules.ends && node.to) continue;
      for (const value of node.type === "ask" && !move.value ? texts : [move.value])
        follow(spot, (chance) => play(story, state, { ...move, value }, chance), node);
    }
  }

  const reaching = (isGoal, isOpen = () => true) => {
    const reach = new Set([...spots.values()].filter((spot) => spot.rules && isGoal(spot.rules)));
    for (const spot of reach) for (const edge of spot.into) if (isOpen(edge)) reach.add(edge.from);
    return reach;
  };
  const canEnd = reaching((chapter) => chapter.ends).add(before);
  const canWin = reaching((chapter) => chapter.ends && chapter.ending !== "lose");
  const isStuck = (from, to) => canEnd.has(from) && !canEnd.has(to);
  const isDoomed = (from, to) => canWin.has(from) && !canWin.has(to) && canEnd.has(to) && !to.rules.ends;
  if (Object.values(chapters).some((chapter) => chapter.ends)) {
    for (const { from, to } of edges) {
      if (isStuck(from, to)) note(`stuck ${to.state.chapter}`, from.steps + 1);
      if (isDoomed(from, to)) note("doomed", from.steps + 1);
    }
  }

  const gates = new Map();
  for (const [id, chapter] of Object.entries(chapters)) {
    chapter.nodes.forEach((puzzle, index) => {
      if (!puzzle.once || puzzle.game) return;
      const behind = chapter.nodes.filter((node) => chapter.nodes[node.inside]?.of === index);
      const without = reaching(
        (goal) => goal.ends,
        (edge) => !behind.includes(edge.node),
      );
      const stranded = [...canEnd].filter(
        (spot) => spot.rules === chapter && spot.shown[index] && !without.has(spot),
      );
      gates.set(`plain-gate ${id} ${index}`, stranded);
      for (const spot of stranded) note(`plain-gate ${id} ${index}`, spot.steps);
    });
  }

  /** Every finding that is true at the end of a route. Throws if the engine does not offer the route. */
  const replay = (route) => {
    let [previous, spot] = [before, before];
    const opened = new Set();
    const sceneNow = () =>
      sceneOf(story, spot.state, (node) => (opened.has(node) ? { solved: true } : undefined));
    for (const [number, { node, correct, value, rolls, plain, chapter }] of route.entries()) {
      if (number) {
        const scene = sceneNow();
        if (chapter !== spot.state.chapter || !scene.shown[node]) throw new Error(`Step ${number} is hidden`);
        if (plain && !scene.nodes[node].game) {
          opened.add(scene.nodes[node]);
          continue;
        }
        const isOffered = (move) => (move.correct ?? correct) === correct && (move.value ?? value) === value;
        if (!movesAt(scene, node).some(isOffered)) throw new Error(`Step ${number} is not offered`);
      }
      const left = rolls.map((roll) => roll.value);
      const { state, culprit } = outcomeOf(
        (chance) =>
          number ? play(story, spot.state, { node, correct, value }, chance) : begin(story, chance),
        ({ low, high }) => {
          if (!(left[0] >= low && left[0] <= high)) throw new Error(`Step ${number} has an impossible roll`);
          return left.shift();
        },
      );
      if (!state) return number === route.length - 1 ? [`formula-error ${placeOf(culprit)}`] : [];
      [previous, spot] = [spot, spots.get(nameOf(state))];
    }
    const { chapter } = spot.state;
    return [
      spot.rules.ends && `ending ${chapter}`,
      isStuck(previous, spot) && `stuck ${chapter}`,
      isDoomed(previous, spot) && "doomed",
      ...unmetIn(sceneNow()),
      ...[...gates.keys()].filter((gate) => gates.get(gate).includes(spot)),
    ].filter(Boolean);
  };

  return { found, seen, replay };
};
