/**
 * What `ssg check` should find, worked out from every full state of the whole story. It shares only the
 * engine with the explorer. `naive.py` links it after the engine's modules.
 */
(rules, chapters, sidePages, texts, mostStates) => {
  const story = { ...rules, chapter: (id) => chapters[id] };
  const sceneIn = (state) => sceneOf(story, state, () => ({ solved: true }));
  const nameOf = (state) => JSON.stringify([state.chapter, Object.entries(state.facts).sort()]);
  const placeOf = (assignment) => {
    for (const [id, { nodes }] of Object.entries(chapters)) {
      const index = nodes.findIndex((node) =>
        [node, ...(node.set ?? []), ...(node.fail ?? [])].includes(assignment),
      );
      if (index >= 0) return `${id} ${index}`;
    }
  };
  const unmetIn = (scene) =>
    scene.nodes.flatMap(({ assumes = [], game }, index) =>
      scene.shown[index] &&
      (!game || movesAt(scene, index).length) &&
      assumes.some((one) => !holds(scene, one))
        ? `unmet-assumption ${scene.state.chapter} ${index}`
        : [],
    );

  const isGated = Object.values(chapters).some(({ nodes }) => nodes.some((node) => node.gated));
  const mayTurnTo = (scene, id) =>
    rules.linear &&
    rules.open &&
    id !== scene.state.chapter &&
    !chapters[id].outside &&
    !(isGated && hooks.isBeyondGate(scene, id));

  /** The fewest steps to each finding, by the plainest kind of route that leads to it. */
  const found = {};
  const reaches = {};
  const note = (finding, steps, reach) => {
    reaches[finding] ??= reach;
    if (reaches[finding] === reach) found[finding] = Math.min(found[finding] ?? steps, steps);
  };
  const seen = {};
  const before = { steps: [-1], into: [], out: [] };
  const spots = new Map([["", before]]);
  const edges = [];
  const ids = Object.keys(chapters);

  /** Each chapter in which the last step came to a jump, with the scene at each {goto} that it took from a conversation. */
  const passedByStep = [];
  const JUMPS = { goto: "arrive", later: "finish", continue: "finish" };
  /** The assignments that the last step made, the nodes that sent it on, and its scenes of carried text. */
  const doneByStep = { assignments: [], senders: [], carried: [] };
  hooks.plainAssign ??= hooks.assign;
  hooks.assign = (turn, assignment) => {
    hooks.plainAssign(turn, assignment);
    doneByStep.assignments.push(assignment);
  };
  hooks.watch = ({ state }) => {
    let previous;
    return ({ phase, index }) => {
      if (phase === "leave" && !index && previous) {
        const { chapter, node, due, scene } = previous;
        const rule = chapters[chapter].nodes.find((one) => one.type === "whenever" && one.position === due);
        doneByStep.senders.push(node.type === "continue" ? rule : node);
        if (scene) doneByStep.carried.push(scene);
      }
      const isCarrying = phase === "leave" && !index && previous?.type === "later";
      const node = chapters[state.chapter].nodes[index];
      if (isCarrying) passedByStep.push(previous.view);
      if (JUMPS[node?.type] === phase && (node.to || node.type === "continue"))
        passedByStep.push([state.chapter, []]);
      const scene = node?.to && node.mark && sceneIn({ ...state, facts: { ...state.facts } });
      if (scene) scene.shown.length = index;
      const { chapter, facts } = state;
      previous = node && { type: node.type, view: [chapter, scene?.shown], chapter, node, due: facts.due };
      if (node?.type === "later") previous.scene = scene;
    };
  };
  const hasEnded = ({ rules, shown }) => rules.ends && (rules.finale === undefined || shown[rules.finale]);
  const isAtTheEnd = ({ rules }, node) =>
    rules.ends &&
    (rules.finale === undefined || passagesAround(node, rules.nodes).includes(rules.nodes[rules.finale]));
  const numbersFrom = (min, max, scale) => {
    const [low, high] = [Math.ceil(tidy(min * scale)), Math.floor(tidy(max * scale))];
    return Array.from({ length: high - low + 1 }, (_, step) => (low + step) / scale);
  };
  const answersTo = ({ fact, decimals }) => {
    const { min, max } = rules.variables[fact];
    return decimals === undefined ? texts : numbersFrom(min, max, 10 ** decimals);
  };

  const [assignments, taken, offered, carried] = [new Set(), new Set(), new Set(), []];
  /** An edge's reach is 0, or 1 if it leads on from an ending, or 2 if it is by the Contents. */
  const follow = (from, step, node, reach) => {
    for (const { state, culprit } of outcomesOf(step)) {
      const passed = passedByStep.splice(0);
      const done = Object.values(doneByStep).map((list) => list.splice(0));
      offered.add(node);
      if (state) {
        for (const assignment of done[0]) assignments.add(assignment);
        for (const sender of [node, ...done[1]]) taken.add(sender);
      }
      carried.push(...done[2]);
      const name = state && nameOf(state);
      if (state && !spots.has(name)) spots.set(name, { state, steps: [], into: [], out: [] });
      const edge = { from, to: spots.get(name), culprit, node, reach, passed, senders: done[1] };
      from.out.push(edge);
      if (state) edges.push(edge);
      edge.to?.into.push(edge);
    }
  };

  follow(before, (chance) => begin(story, chance), undefined, 0);
  for (const spot of spots.values()) {
    if (spots.size > mostStates) return null;
    if (spot === before) continue;
    const { state } = spot;
    const scene = sceneIn(state);
    Object.assign(spot, { scene, shown: scene.shown, rules: chapters[state.chapter] });
    for (const move of allMoves(scene)) {
      const node = scene.nodes[move.node];
      const reach = isAtTheEnd(spot, node) && (node.to || ["return", "continue"].includes(node.type)) ? 1 : 0;
      for (const value of node.type === "ask" && !move.value ? answersTo(node) : [move.value])
        follow(spot, (chance) => play(story, state, { ...move, value }, chance), node, reach);
    }
    for (const to of ids.filter((id) => mayTurnTo(scene, id)))
      follow(spot, (chance) => play(story, state, { to }, chance), undefined, 2);
  }

  const reached = new Set();
  for (const reach of [0, 1, 2]) {
    before.steps[reach] = -1;
    const queue = new Set([before]);
    for (const spot of queue) {
      const steps = spot.steps[reach];
      for (const { to, culprit, passed } of spot.out.filter((edge) => edge.reach <= reach)) {
        for (const [id, shown] of passed) {
          seen[id] = chapters[id].nodes.map((_, index) => !!shown[index] || !!seen[id]?.[index]);
          if (reach < 2) reached.add(id);
        }
        if (!to) note(`formula-error ${placeOf(culprit)}`, steps + 1, reach);
        else if (!queue.has(to)) to.steps[reach] = steps + 1;
        if (to) queue.add(to);
      }
      if (spot === before) continue;
      const { chapter } = spot.state;
      seen[chapter] = spot.shown.map((shown, index) => shown || !!seen[chapter]?.[index]);
      if (reach < 2) reached.add(chapter);
      if (reach < 2 && hasEnded(spot)) note(`ending ${chapter}`, steps, reach);
      for (const finding of unmetIn(spot.scene)) note(finding, steps, reach);
    }
  }
  for (const id of ids) if (!reached.has(id)) delete seen[id];

  const reaching = (isGoal, isOpen = () => true) => {
    const reach = new Set(
      [...spots.values()].filter((spot) => spot.rules && isGoal(spot.rules) && hasEnded(spot)),
    );
    for (const spot of reach)
      for (const edge of spot.into)
        if (!edge.reach && edge.node?.type !== "timer" && isOpen(edge)) reach.add(edge.from);
    return reach;
  };
  const isEnding = (chapter) => chapter.ends;
  const isGood = (chapter) => chapter.ends && chapter.ending !== "lose";
  const canEnd = reaching(isEnding).add(before);
  const canWin = reaching(isGood);
  const isStuck = (from, to) => canEnd.has(from) && !canEnd.has(to);
  const isDoomed = (from, to) => canWin.has(from) && !canWin.has(to) && canEnd.has(to) && !hasEnded(to);
  const within = (reach) =>
    edges.filter((edge) => edge.reach <= reach && edge.from.steps[reach] !== undefined);
  /** For each finding of being stuck, the nodes of its own chapter whose step can be the fatal one. */
  const fatal = {};
  const noteStuck = (code, { from, to, node }, reach) => {
    const name = `${code} ${to.state.chapter}`;
    note(name, from.steps[reach] + 1, reach);
    if (node && from.rules === to.rules) fatal[name] = [...(fatal[name] ?? []), to.rules.nodes.indexOf(node)];
  };
  if (Object.values(chapters).some(isEnding)) {
    for (const { from, to, node } of within(0)) {
      if (isStuck(from, to)) noteStuck("stuck", { from, to, node }, 0);
      if (isDoomed(from, to)) note("doomed", from.steps[0] + 1, 0);
    }
    for (const { from, to, node, reach } of within(1)) {
      if (isStuck(from, to) && (reach || !(`stuck ${to.state.chapter}` in found)))
        noteStuck("stuck-after-ending", { from, to, node }, 1);
    }
  }

  const puzzles = ids.flatMap((id) => {
    const { nodes } = chapters[id];
    const isBehind = (node, index) =>
      nodes[node.inside] && (nodes[node.inside].of === index || isBehind(nodes[node.inside], index));
    return nodes.flatMap(({ type, once, game }, index) => {
      const behind = nodes.filter((node) => isBehind(node, index) && node.to);
      return type === "puzzle" && once && !game && behind.length ? { id, index, behind } : [];
    });
  });
  const gates = new Map();
  for (const isGoal of [isEnding, isGood]) {
    const could = [...reaching(isGoal)].filter((spot) => spot.steps[0] >= 0);
    const strands = (failed, reports) => {
      const still = reaching(isGoal, (edge) => !failed.some(({ behind }) => behind.includes(edge.node)));
      return failed.flatMap(({ id, index }) => {
        const name = `plain-gate ${id} ${index}`;
        const stranded = could.filter(
          (spot) => spot.state.chapter === id && spot.shown[index] && !still.has(spot),
        );
        if (reports) gates.set(name, [...(gates.get(name) ?? []), ...stranded]);
        if (reports) for (const spot of stranded) note(name, spot.steps[0], 0);
        return stranded;
      }).length;
    };
    let rest = puzzles.filter((puzzle) => !strands([puzzle], true));
    while (strands(rest)) {
      const apartFrom = (all, one) => all.filter((other) => other !== one);
      const sharing = rest.reduce(
        (all, one) => (strands(apartFrom(all, one)) ? apartFrom(all, one) : all),
        rest,
      );
      strands(sharing, true);
      rest = rest.filter((puzzle) => !sharing.includes(puzzle));
    }
  }

  let lastState;
  /** Every finding that is true at the end of a route. Throws if the engine does not offer the route. */
  const replay = (route) => {
    let [previous, spot] = [before, before];
    const opened = new Set();
    const sceneNow = () =>
      sceneOf(story, spot.state, (node) => (opened.has(node) ? { solved: true } : undefined));
    for (const [number, { node, to, correct, value, rolls, plain, chapter }] of route.entries()) {
      if (to && !mayTurnTo(sceneNow(), to)) throw new Error(`Step ${number} is past a gate`);
      if (number && !to) {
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
          number ? play(story, spot.state, { node, to, correct, value }, chance) : begin(story, chance),
        ({ low, high }) => {
          if (!(left[0] >= low && left[0] <= high)) throw new Error(`Step ${number} has an impossible roll`);
          return left.shift();
        },
      );
      if (!state) return number === route.length - 1 ? [`formula-error ${placeOf(culprit)}`] : [];
      [previous, spot] = [spot, spots.get(nameOf(state))];
      lastState = state;
    }
    if (spot === before) return [];
    const { chapter } = spot.state;
    return [
      hasEnded(spot) && `ending ${chapter}`,
      isStuck(previous, spot) && `stuck ${chapter}`,
      isStuck(previous, spot) && `stuck-after-ending ${chapter}`,
      isDoomed(previous, spot) && "doomed",
      ...unmetIn(sceneNow()),
      ...[...gates.keys()].filter((gate) => gates.get(gate).includes(spot)),
    ].filter(Boolean);
  };

  const opened = edges.filter(
    ({ from, to, node }) => node?.key && to.state.facts[`result:${node.key}`]?.solved && from !== to,
  );
  const isTooLate = (puzzle, scene) => puzzle.game && (isSpent(puzzle, scene) || hooks.isHeld(scene));
  /** Whether each puzzle with a condition ever meets it. One that shows only in carried text is never faced. */
  const solvable = {};
  for (const { scene } of spots.values())
    for (const [index, node] of scene?.nodes.entries() ?? [])
      if (
        node.solvable !== undefined &&
        !isTooLate(node, scene) &&
        (node.inside === undefined || scene.shown[node.inside])
      )
        solvable[`${scene.state.chapter} ${index}`] ||= holds(scene, node.solvable);

  const scenes = [...spots.values()].flatMap(({ scene }) => scene ?? []);
  const everyNode = ids.flatMap((id) => chapters[id].nodes.map((node, index) => [`${id} ${index}`, node]));
  const namesOf = (nodes) => everyNode.flatMap(([name, node]) => (nodes.has(node) ? name : []));
  const distinct = (values) => [...new Set(values.map((value) => value ?? null))];
  const conditionOf = (id, index) => {
    const { nodes } = chapters[id];
    let condition = nodes[index].if ?? nodes[index].solvable ?? true;
    for (let at = nodes[index].after; at !== undefined; at = nodes[at].after)
      condition = ["and", ["not", nodes[at].if], condition];
    return condition;
  };
  const questionsIn = (formula) =>
    !Array.isArray(formula)
      ? []
      : [
          ...(/^(get|EXISTS|VISITED|SOLVED|FAILED)$/.test(formula[0]) ? [formula[1]] : []),
          ...formula.flatMap(questionsIn),
        ];
  /** A condition's parts, each as it would have to be for the whole to hold. */
  const partsOf = (formula, wanted = true) => {
    if (formula[0] === "not") return partsOf(formula[1], !wanted);
    const inner = /^(and|or)$/.test(formula[0]) ? formula.slice(1) : [];
    return [wanted ? formula : ["not", formula], ...inner.flatMap((part) => partsOf(part, wanted))];
  };
  const isHeld = (item, { facts }) => !item || facts[item] > 0;
  const spotsAfter = (start) => {
    const isIn = ({ state, into }) =>
      state?.chapter === start || into.some(({ passed }) => passed.some(([id]) => id === start));
    if (Array.isArray(start)) replay(start);
    const met = new Set(
      Array.isArray(start) ? [spots.get(nameOf(lastState))] : [...spots.values()].filter(isIn),
    );
    for (const spot of met) for (const { to, reach } of spot.out) if (to && reach < 2) met.add(to);
    return [...met];
  };

  return {
    conditionOf,
    /** Wherever a reader comes to a node's condition. No choice is on offer in carried text. */
    valuesAt(id, index, formula) {
      const { nodes } = chapters[id];
      const { type, inside } = nodes[index];
      const fork = { "fork-option": inside, "forking-branch": index }[type];
      const isAbove = (node, at) =>
        at < fork && node.type === "stretch" && node.inside === nodes[fork].inside;
      const around = fork === undefined ? inside : nodes.findLastIndex(isAbove);
      const views = /branch|option/.test(type) ? carried.filter(({ shown }) => shown.length > index) : [];
      const here = [...scenes, ...views].filter(
        ({ state, shown }) =>
          state.chapter === id &&
          !(type === "puzzle" && isTooLate(nodes[index], { story, state })) &&
          (around === undefined || shown[around]),
      );
      return distinct(here.map((scene) => tryEvaluate(scene, formula)));
    },
    valuesOf: (fact) => distinct(scenes.map(({ state }) => state.facts[fact])),
    /** The parts of a node's condition that ask about one fact and no other. */
    partsAbout: (id, index, fact) =>
      partsOf(conditionOf(id, index)).filter((part) => `${distinct(questionsIn(part))}` === fact),
    everTurns: (formula) =>
      edges.some(({ from, to }) => from.scene && !holds(from.scene, formula) && holds(to.scene, formula)),
    /** Whether the text that follows a fork or a {goto} ever shows. */
    getsPast(id, index) {
      const { nodes } = chapters[id];
      const own = nodes[index].type === "fork" ? nodes[index] : nodes[nodes[index].inside];
      const next = nodes.findIndex(
        (node, at) => at > index && node.type === "stretch" && node.inside === own?.inside,
      );
      return !!seen[id]?.[next];
    },
    /** The chapters that steps can lead to or through, from the end of a route or from anywhere in a chapter. */
    chaptersAfter(start) {
      const ahead = new Set();
      for (const { to, passed, reach } of spotsAfter(start).flatMap((spot) => spot.out))
        if (to && reach < 2)
          for (const id of [to.state.chapter, ...passed.map(([one]) => one)]) ahead.add(id);
      return [...ahead];
    },
    /** Whether a node's condition can hold again, anywhere, after a route. */
    holdsAfter: (route, id, index) =>
      spotsAfter(route).some(({ scene }) => holds(scene, conditionOf(id, index))),
    factsAfter(route) {
      lastState = startingState(story);
      replay(route);
      return lastState.facts;
    },
    offered: namesOf(offered),
    taken: namesOf(taken),
    takenInOrder: namesOf(new Set(within(1).flatMap(({ node, senders }) => [node, ...senders]))),
    assigned: Object.fromEntries(
      everyNode.map(([name, { set = [], fail = [] }]) => [
        name,
        [...set, ...fail].filter((one) => assignments.has(one)),
      ]),
    ),
    changed: distinct(
      [...assignments, ...[...taken].filter((one) => one?.type === "ask")].map((one) => one.fact),
    ),
    /** For each side page that can be opened, whether each of its nodes ever shows. */
    sidePages: Object.entries(sidePages).flatMap(([id, { item, nodes }]) => {
      // The bar is there before the game has begun.
      const views = [...scenes.map(({ state }) => state), ...(rules.autostart ? [] : [startingState(story)])]
        .filter((state) => isHeld(item, state))
        .map((state) => sceneOf({ ...story, chapter: () => ({ nodes }) }, state, () => undefined).shown);
      return views.length ? [[id, nodes.map((_, index) => views.some((shown) => shown[index]))]] : [];
    }),
    found,
    seen,
    fatal,
    solvable,
    // The chapters in which a reader stops, or from which a {goto} carries text along.
    read: [
      ...new Set([
        ...[...spots.values()].flatMap(({ state }) => state?.chapter ?? []),
        ...edges.flatMap(({ passed }) => passed.flatMap(([id, shown]) => (shown.length ? id : []))),
      ]),
    ],
    opened: [...new Set(opened.map(({ node }) => node.key))],
    replay,
  };
};
