// Says why a condition never holds, once every state is known.

import { traitsOf } from "../engine/footprints.js";
import { withinBudget } from "./sets/budget.js";
import { NONE } from "./sets/nodes.js";

/**
 * A condition that readers come to and never meet. `term` is the first part of it that never holds, if
 * one is enough, and `values` has what that part's facts can be there.
 * @typedef {{chapter: string, node: number, term: Formula, values: [string, unknown[]][]}} Blocker
 */

/** @param {Formula} formula @returns {Formula[]} */
const termsOf = (formula) =>
  Array.isArray(formula) && formula[0] === "and" ? formula.slice(1).flatMap(termsOf) : [formula];

/** @param {import("./search.js").Search} search @param {Vertex[]} vertices whose states are all known @param {Blocker[]} found gains them @returns {Task} */
export function* findBlockers({ engine, reached }, vertices, found) {
  const { story, recorder, tables, relevance } = engine;
  for (const vertex of vertices) {
    for (const [index, node] of vertex.nodes.entries()) {
      const condition = node.if ?? node.solvable;
      if (
        condition === undefined ||
        !relevance.kept.has(node) ||
        !vertex.footprints[index].look ||
        vertex.footprints[index].finish ||
        node.type === "goto"
      )
        continue;
      yield* withinBudget(() => {
        const around = engine.shown(vertex, node.inside, reached[vertex.number]);
        /** @param {Formula} formula */
        const neverHolds = (formula) => recorder.condition(formula).where(around) === NONE;
        if (around === NONE || !neverHolds(condition)) return;
        const term = termsOf(condition).find(neverHolds);
        /** @type {Blocker["values"]} */
        const values = traitsOf(story, term ?? condition).reads.map((fact) => {
          const table = tables.of(fact);
          return [fact, table.codesIn(around).map((code) => table.values[code] ?? null)];
        });
        found.push({ chapter: vertex.id, node: index, term: term ?? condition, values });
      });
    }
  }
}
