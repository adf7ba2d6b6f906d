/**
 * What a reader needs in order to see each part of a story, found by playing it with the page's own engine.
 * A part needs a thing if it is never seen in any game that does without that thing. It shares no code
 * with the layout of a book. `needs.py` links it after the engine's modules.
 */
(rules, chapters, { sidePages, things, texts, mostStates, width }) => {
  const isThorough = width === "every game";
  const story = { ...rules, chapter: (id) => chapters[id] };
  // A reader with a pencil finishes the passage before heeding a `whenever` rule.
  const stories = rules.whenever ? [story, { ...story, whenever: undefined }] : [story];
  const sceneIn = (state) => sceneOf(story, state, () => ({ solved: true }));
  const shownIn = (state) =>
    sceneIn(state).shown.flatMap((shown, index) =>
      shown && !/^(goto|set|puzzle)$/.test(chapters[state.chapter].nodes[index].type)
        ? [[state.chapter, index]]
        : [],
    );
  const besideIn = (state) =>
    Object.keys(sidePages)
      .filter((id) => !sidePages[id] || state.facts[sidePages[id]])
      .flatMap((chapter) => [[chapter], ...shownIn({ ...state, chapter })]);
  const start = startingState(story).facts;
  const thingFacts = Object.keys(things);
  const heldIn = ({ facts }) =>
    thingFacts.filter((fact) =>
      fact.startsWith("result:") ? facts[fact]?.solved : (facts[fact] ?? false) !== (start[fact] ?? false),
    );

  /** What the step under way has shown, each with all that had been held by then. */
  let sights;
  let held;
  let unnoted;
  const note = (state, parts = []) => {
    held = [...new Set([...held, ...heldIn(state)])];
    sights.push({ held, parts: [...unnoted.splice(0), ...parts].map(String) });
  };
  hooks.watch =
    (turn) =>
    ({ phase, index, move }) => {
      const { state } = turn;
      const { nodes } = chapters[state.chapter];
      const node = nodes[index];
      // On paper, the notebook can be read in the middle of a step.
      if (phase === "leave" && !index) note(state, isThorough ? besideIn(state) : []);
      if (phase === "arrive" && !index) unnoted.push([state.chapter]);
      if (phase === "arrive" && node?.type === "set" && holds(turn, node.if))
        unnoted.push([state.chapter, index]);
      if (phase === "finish" && !index) unnoted.push([state.chapter, "text"]);
      if (phase === "apply" && /^(puzzle|reveal|spot)$/.test(node?.type) && move.correct !== false)
        unnoted.push([state.chapter, index], [state.chapter, index + 1]);
      if (phase === "finish" && node?.type === "later") {
        const opensPassage = nodes[node.inside].inside === node.inside - 1;
        const above = node.to ? index : node.inside - opensPassage;
        note(state, [...shownIn(state).filter(([, at]) => at < above), ...besideIn(state)]);
      }
    };

  const MOST_VISITS = 3;
  const spots = Object.values(chapters).flatMap(({ nodes }) => nodes.filter(({ type }) => type === "spot"));
  /** The results that nothing reads. */
  const idle = new Set(spots.filter(({ set }) => !set).map(({ key }) => `result:${key}`));
  for (const fact in things) idle.delete(fact);
  let hasFailed = false;
  const games = new Map();
  const gameAt = (state) => {
    for (const [fact, value] of Object.entries(state.facts)) {
      if (fact.startsWith("true:") || idle.has(fact)) delete state.facts[fact];
      if (fact.startsWith("visits:")) state.facts[fact] = Math.min(value, MOST_VISITS);
    }
    const facts = Object.keys(state.facts).map(
      (fact) => `${fact}=${state.facts[fact].solved ?? state.facts[fact]}`,
    );
    const name = String([state.chapter, facts.sort()]);
    const progress = Object.keys(state.facts).filter(
      (one) => one in things || one.startsWith("visited:"),
    ).length;
    if (!games.has(name)) games.set(name, { state, facts, progress });
    return games.get(name);
  };
  const stepsOf = (step) => {
    const afresh = (chance) => {
      [sights, held, unnoted] = [[], [], []];
      return step(isThorough ? chance : (roll) => (roll.name === "RANDOM" ? roll.low : chance(roll)));
    };
    const steps = [];
    for (const { state } of outcomesOf(afresh)) {
      hasFailed ||= !state;
      if (!state) continue;
      note(state);
      steps.push({ sights, held, game: gameAt(state) });
    }
    return steps;
  };
  const answersTo = ({ fact, decimals }) => {
    const { min, max } = rules.variables[fact];
    return decimals === undefined ? texts : Array.from({ length: max - min + 1 }, (_, step) => min + step);
  };
  const stepsFrom = ({ state }) =>
    allMoves(sceneIn(state)).flatMap((move) => {
      const node = chapters[state.chapter].nodes[move.node];
      const values = node.type === "ask" && !move.value ? answersTo(node) : [move.value];
      return values.flatMap((value) =>
        (isThorough ? stories : [story]).flatMap((one) =>
          stepsOf((chance) => play(one, state, { ...move, value }, chance)),
        ),
      );
    });
  const opening = stories.flatMap((one) => stepsOf((chance) => begin(one, chance)));

  /** Short of every game, the search plays on only from one with a fact that is new for its place. */
  const noveltiesOf = (game) => {
    if (isThorough) return [game];
    const { state, facts, progress } = game;
    const place = [state.chapter, ...facts.filter((one) => /^(looking|picked):/.test(one))];
    if (width === "wide") place.push(progress);
    const numbers = facts.filter((one) => /^(game|visits):.*\d$/.test(one));
    return [progress, ...heldIn(state), ...numbers].map((fact) => `${place} ${fact}`);
  };
  const search = (thing, seen, rankOf) => {
    const [known, queues] = [new Set(), [[opening]]];
    const next = () => queues.findLast((queue) => queue?.length)?.shift();
    for (let steps = next(); steps; steps = next())
      for (const { sights, held, game } of steps) {
        for (const sight of sights)
          if (!sight.held.includes(thing)) for (const one of sight.parts) seen.add(one);
        if (held.includes(thing) || games.size > mostStates) continue;
        game.novelties ??= noveltiesOf(game);
        if (game.novelties.every((one) => known.has(one))) continue;
        for (const one of game.novelties) known.add(one);
        game.parts ??= [...shownIn(game.state), ...besideIn(game.state)].map(String);
        game.steps ??= stepsFrom(game);
        for (const one of game.parts) seen.add(one);
        queues[rankOf(game)] ??= [];
        queues[rankOf(game)].push(game.steps);
      }
  };
  const seenWithout = (thing) => {
    const seen = new Set();
    search(thing, seen, () => 0);
    // Playing on from the furthest game finds what takes many things at once.
    if (width === "deep") search(thing, seen, (game) => game.progress);
    return seen;
  };

  const needs = Object.fromEntries([...seenWithout()].map((part) => [part, []]));
  for (const thing of thingFacts) {
    const seen = seenWithout(thing);
    for (const part in needs) if (!seen.has(part)) needs[part].push(things[thing]);
  }
  return hasFailed || games.size > mostStates ? null : needs;
};
