import { passagesAround } from "../runtime/engine/footprints.js";
import { outcomeOf } from "../runtime/engine/outcomes.js";
import { nodeTypes } from "../runtime/engine/registry.js";
import { movesOf, nodesOf } from "../runtime/engine/scene.js";
import { FIRST_STAGE, runFrom, stageOf, startingState } from "../runtime/engine/step.js";
import { ALL_SOLVED } from "./observer.js";

/**
 * Plays one move with the readers' engine. The state's facts are changed in place, since a long route
 * through many of them would spend its time on copies.
 * @param {Story} story
 * @param {State} state
 * @param {RolledMove} rolledMove
 * @param {(origin: object) => boolean} isListed whether the move gives this roll; any other falls lowest
 */
export function playRolledMove(story, state, { move, rolls }, isListed = () => true) {
  const queue = [...rolls];
  return outcomeOf(
    (chance) => runFrom({ story, chance, state: { ...state } }, move ? stageOf(move) : FIRST_STAGE).state,
    ({ origin, low, high }) => Math.max(low, Math.min(high, (isListed(origin) ? queue.shift() : low) ?? low)),
  );
}

/** @param {Story} story @param {State} state @param {Move} move */
export function isOffered(story, state, { node: index = 0, ...move }) {
  const nodes = nodesOf(story, state.chapter);
  const [node, scene] = [nodes[index], { story, state, nodes, plain: ALL_SOLVED }];
  const isShown = [node, ...passagesAround(node, nodes)]
    .reverse()
    .every((one) => nodeTypes[one.type]?.shows?.(one, scene) ?? true);
  const given = Object.entries(move);
  return (
    isShown &&
    movesOf(node, scene).some((offered) =>
      Object.entries(offered).every(([name, value]) =>
        given.some((one) => one[0] === name && one[1] === value),
      ),
    )
  );
}

/**
 * Plays a finding's moves from the start, adding the plain puzzles and reveals that stand in the way.
 * @param {WholeStory} story
 * @param {RoutedFinding} routed
 */
export function spellOut(story, { rolledMoves, opens }) {
  /** @type {RouteStep[]} */
  const route = [];
  const opened = new Set();
  let state = startingState(story);
  let failure;

  /** @param {number | undefined} index */
  const openEdgeTo = (index) => {
    const nodes = nodesOf(story, state.chapter);
    const inside = nodes[index ?? -1]?.inside;
    if (inside === undefined) return;
    openEdgeTo(inside);
    const { type, of } = nodes[inside];
    if (!type.endsWith("passage") || nodes[of].game || opened.has(nodes[of].key)) return;
    opened.add(nodes[of].key);
    route.push({ node: of, correct: true, chapter: state.chapter, rolls: [], plain: true });
  };

  for (const rolledMove of rolledMoves) {
    const { move } = rolledMove;
    if (move && !isOffered(story, state, move))
      throw new Error(`A route takes a move that “${state.chapter}” does not offer.`);
    openEdgeTo(move?.node);
    // Only the last move can fail, and then the state before it is wanted.
    const outcome = playRolledMove(
      story,
      rolledMove === rolledMoves.at(-1) ? { ...state, facts: { ...state.facts } } : state,
      rolledMove,
    );
    const node = nodesOf(story, state.chapter)[move?.node ?? -1];
    route.push({
      ...(node?.byContents ? { to: node.to } : move),
      chapter: state.chapter,
      rolls: outcome.rolls,
      ...(node?.isPlain && { plain: true }),
      // The first roll stood for the reader's own answer.
      ...(node?.answers && {
        value: outcome.rolls[0].value / 10 ** (node.decimals ?? 0),
        rolls: outcome.rolls.slice(1),
      }),
    });
    state = outcome.state ?? state;
    failure = outcome.failure;
  }
  openEdgeTo(opens);
  return { route, facts: state.facts, ...(failure && { detail: failure }) };
}
