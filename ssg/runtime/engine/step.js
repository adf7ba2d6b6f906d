import { hooks, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";

/** A step that is sent on more often than this is taken to be in a loop. */
const MOST_HOPS = 100;

/** A formula has no value, so the step that needed it is not taken. */
export class CannotCalculate extends Error {}

/**
 * The state before any game: the first chapter and the starting values.
 * @param {Story} story
 * @returns {State}
 */
export function startingState(story) {
  /** @type {State["facts"]} */
  const facts = {};
  for (const [fact, { start }] of Object.entries(story.variables))
    if (start !== undefined) facts[fact] = start;
  return { chapter: story.start, facts };
}

/** @type {Stage} */
export const FIRST_STAGE = { phase: "arrive", index: 0, hops: 0 };

/**
 * The first state of a game.
 * @param {Story} story
 * @param {Chance} chance
 * @throws {CannotCalculate}
 */
export function begin(story, chance) {
  return runFrom({ story, chance, state: startingState(story) }, FIRST_STAGE).state;
}

/**
 * The state after a move, and whether that took the reader to a chapter, the same one included.
 * @param {Story} story
 * @param {State} state
 * @param {Move} move
 * @param {Chance} chance
 * @throws {CannotCalculate}
 */
export function takeStep(story, { chapter, facts }, move, chance) {
  return runFrom({ story, chance, state: { chapter, facts: { ...facts } } }, stageOf(move));
}

/** @type {(...step: Parameters<typeof takeStep>) => State} */
export const play = (...step) => takeStep(...step).state;

/** The stage that a move begins with. @param {Move} move @returns {Stage} */
export function stageOf(move) {
  return { phase: "apply", index: move.node ?? -1, hops: 0, move };
}

/**
 * Does one stage of a step, which is one node's part in one phase. A step applies its move, leaves and
 * arrives for as long as it is sent on, and finishes.
 * @param {Turn} turn
 * @param {Stage} stage
 * @returns {Stage | undefined} the next, unless the step is over
 */
export function advance(turn, stage) {
  const { story, state } = turn;
  const { phase, index, hops, move = {} } = stage;
  const node = nodesOf(story, state.chapter)[index];
  const sent = nodeTypes[node?.type]?.[phase]?.(node, turn, move);
  const to = /** @type {string | undefined} */ (sent || (phase === "apply" && (node ?? move).to));
  if (to) {
    if (hops > MOST_HOPS) throw new CannotCalculate("it goes round in a loop", { cause: node });
    return {
      phase: "leave",
      index: 0,
      hops: hops + 1,
      to,
      unearned: move.unearned,
      resumes: nodeTypes[node?.type]?.resumes,
    };
  }
  if (node && phase !== "apply")
    return { phase, index: index + 1, hops, to: stage.to, unearned: stage.unearned, resumes: stage.resumes };
  if (stage.to) {
    markLeft(story, state);
    if (stage.unearned) state.facts.unearned = true;
    else delete state.facts.unearned;
    state.chapter = stage.to;
  }
  if (phase !== "finish") return { phase: stage.to && !stage.resumes ? "arrive" : "finish", index: 0, hops };
}

/** @param {Story} story @param {State} state */
export function markLeft(story, { chapter, facts }) {
  if (story.watched.includes(chapter)) facts[`visited:${chapter}`] = true;
}

/**
 * @param {Turn} turn
 * @param {Assignment[]} assignments applied left to right
 */
export function assignAll(turn, assignments = []) {
  for (const assignment of assignments) (turn.standIn ?? hooks).assign?.(turn, assignment);
}

/** For `whenever`, which lets a reader finish what a step has opened. @param {Turn} turn */
export function noteOpening({ story, state }) {
  if (story.whenever) state.facts.opened = true;
}

/** The rest of a step. @param {Turn} turn @param {Stage | undefined} stage */
export function runFrom(turn, stage) {
  const watch = hooks.watch?.(turn);
  let moved = false;
  for (; stage; stage = advance(turn, stage)) {
    watch?.(stage);
    moved = stage.hops > 0;
  }
  return { state: turn.state, moved };
}
