// Says why a condition never holds, once every state is known.

import { traitsOf } from "../engine/footprints.js";
import { withinBudget } from "./sets/budget.js";
import { NONE } from "./sets/nodes.js";
import { union } from "./sets/operations.js";

/**
 * A condition that readers come to and never meet. `term` is the first part of it that never holds, if
 * one is enough, and `values` has what that part's facts can be there. Those of a fact in `folded` may
 * only stand for its real ones.
 * @typedef {{chapter: string, node: number, term: Formula, values: [string, unknown[]][], folded: string[]}} Blocker
 */

/** @param {Formula} formula @returns {Formula[]} */
const termsOf = (formula) =>
  Array.isArray(formula) && formula[0] === "and" ? formula.slice(1).flatMap(termsOf) : [formula];

/** The conditions of the branches above one in its {if}. @param {StoryNode[]} nodes @param {StoryNode} node */
function conditionsAbove(nodes, node) {
  /** @type {Formula[]} */
  const conditions = [];
  if (node.type.endsWith("branch"))
    for (let at = node.after; at !== undefined; at = nodes[at].after) conditions.unshift(nodes[at].if ?? true);
  return conditions;
}

/**
 * The states in which a node's condition decides something.
 * @param {import("./search.js").Search} search @param {Vertex} vertex @param {number} index
 */
function statesAround({ engine, reached }, vertex, index) {
  const { nodes } = vertex;
  const { type, inside } = nodes[index];
  // A fork with nothing on offer does not show, but its options have been looked at.
  const around = type === "fork-option" ? nodes[inside ?? -1].inside : inside;
  let states = engine.shown(vertex, around, reached[vertex.number]);
  if (type !== "fork-option" && !type.endsWith("branch")) return states;
  // No reader stops in the text that a {goto} carries along.
  for (const [goto, passing] of engine.passing.get(vertex)?.entries() ?? [])
    if (goto > index && passing !== NONE && nodes[goto].type === "later")
      states = union(states, engine.shown(vertex, around, engine.shown(vertex, goto, passing)));
  return states;
}

/** @param {import("./search.js").Search} search @param {Vertex[]} vertices whose states are all known @param {Blocker[]} found gains them @returns {Task} */
export function* findBlockers(search, vertices, found) {
  const { story, recorder, tables, relevance } = search.engine;
  for (const vertex of vertices) {
    for (const [index, node] of vertex.nodes.entries()) {
      const condition = node.if ?? node.solvable;
      if (
        (condition === undefined && node.after === undefined) ||
        !relevance.kept.has(node) ||
        !vertex.footprints[index].look ||
        vertex.footprints[index].finish ||
        node.type === "goto"
      )
        continue;
      yield* withinBudget(() => {
        const around = statesAround(search, vertex, index);
        if (around === NONE) return;
        /** @param {Formula} formula */
        const neverHolds = (formula) => recorder.condition(formula).where(around) === NONE;
        /** @param {Formula} formula */
        const alwaysHolds = (formula) => recorder.condition(formula).where(around) === around;
        /** @type {Formula | undefined} */
        let term;
        if (condition !== undefined && neverHolds(condition)) {
          term = termsOf(condition).find(neverHolds) ?? condition;
        } else {
          const above = conditionsAbove(vertex.nodes, node).find(alwaysHolds);
          if (above === undefined) return;
          term = ["not", above];
        }
        const read = traitsOf(story, term).reads.map((fact) => tables.of(fact));
        found.push({
          chapter: vertex.id,
          node: index,
          term,
          values: read.map((table) => [table.fact, table.codesIn(around).map((code) => table.values[code] ?? null)]),
          folded: read.flatMap(({ fact, fold }) => (fold ? fact : [])),
        });
      });
    }
  }
}
