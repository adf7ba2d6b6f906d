// Works backwards from some endings, to the states that can reach them.

import { TO_AN_ENDING } from "./graph.js";
import { withinBudget } from "./sets/budget.js";
import { ALL, hold, NONE, release } from "./sets/nodes.js";
import { intersect, smallerOf, union } from "./sets/operations.js";

/**
 * @typedef {object} WaysTo These sets mean nothing for states that were not reached.
 * @property {(vertex: Vertex) => boolean} isGoal
 * @property {number[]} sets by vertex, the states from which a reader can get to a goal
 * @property {{sets: number[], times: number[], edges: (Edge | undefined)[]}[]} history by vertex, each set that it
 *   has had, when it grew to that, and by which edge. The first is of the states at a goal, or not explored.
 */

/**
 * No way passes through an ending.
 * @param {import("./search.js").Search} search
 * @param {number} scope which search's states
 * @param {(vertex: Vertex) => boolean} isGoal
 * @param {(edge: Edge) => boolean} isOpen
 * @returns {Task<WaysTo>}
 */
export function* findWaysTo(search, scope, isGoal, isOpen = () => true) {
  const { vertices } = search.engine;
  const reached = search.reachedBy[scope];
  const leads = hold();
  for (const vertex of vertices)
    leads.push(
      yield* withinBudget(() => {
        const ended = isGoal(vertex) ? search.engine.ended(vertex, reached[vertex.number]) : NONE;
        return ended === reached[vertex.number] ? ended : union(ended, search.unexplored(vertex, scope));
      }),
    );
  /** Sets that agree with `leads` on every state that was reached, and are often far simpler. */
  const loose = hold(leads.map((set, number) => (set && set === reached[number] ? ALL : set)));
  /** @type {WaysTo["history"]} */
  const history = loose.map((set) => ({ sets: hold([set]), times: [0], edges: [undefined] }));
  /** @type {StepTarget} */
  const target = { at: ({ number }) => loose[number] };
  let clock = 1;
  const changed = leads.map((set) => Number(set !== NONE));
  /** @type {Map<Edge, number>} */
  const tried = new Map();
  /** @param {Edge} edge */
  const isDue = (edge) =>
    leads[edge.from.number] !== reached[edge.from.number] &&
    edge.scope === TO_AN_ENDING &&
    !edge.befalls &&
    search.entryOf(edge).ends.some(({ number }) => changed[number] > (tried.get(edge) ?? 0)) &&
    isOpen(edge);
  /** @param {Edge} edge */
  const pullBack = (edge) => {
    const { number } = edge.from;
    const wider = union(loose[number], search.engine.backward(edge, target, ALL));
    const grown = wider === loose[number] ? leads[number] : intersect(wider, reached[number]);
    tried.set(edge, clock);
    if (grown === leads[number]) return;
    changed[number] = ++clock;
    leads[number] = grown;
    loose[number] = grown === reached[number] ? ALL : smallerOf(wider, grown);
    history[number].sets.push(loose[number]);
    history[number].times.push(clock);
    history[number].edges.push(edge);
  };
  for (const component of search.components(scope).reverse()) {
    const groups = component.map((group) => group.toReversed()).reverse();
    while (groups.some((group) => group.some(isDue)))
      for (const group of groups)
        while (group.some(isDue))
          for (const edge of group) while (isDue(edge)) yield* withinBudget(() => pullBack(edge));
  }
  release(leads);
  return { isGoal, sets: loose, history };
}

/**
 * How a state that was reached gets nearer to a goal.
 * @param {WaysTo} ways
 * @param {Vertex} vertex
 * @param {(set: number) => boolean} hasState
 * @returns {{edge: Edge, target: StepTarget} | undefined} nothing if it is there already, or has no way
 */
export function stepNearer({ history }, vertex, hasState) {
  const { sets, times, edges } = history[vertex.number];
  const first = sets.findIndex(hasState);
  const edge = edges[first];
  /** @param {Vertex} end */
  const at = ({ number }) =>
    history[number].sets[history[number].times.findLastIndex((time) => time < times[first])];
  return edge && { edge, target: { at } };
}

/** @param {WaysTo} ways */
export function releaseWays({ sets, history }) {
  for (const list of [sets, ...history.map((one) => one.sets)]) release(list);
}
