// Says why a condition never holds, once every state is known.

import { traitsOf } from "../engine/footprints.js";
import { patiently } from "./sets/budget.js";
import { NONE } from "./sets/nodes.js";

/**
 * A condition that readers come to and never meet. `term` is the first part of it that never holds, if
 * one is enough, and `values` has what that part's facts can be there.
 * @typedef {{chapter: string, node: number, term: Formula, values: [string, unknown[]][]}} Blocker
 */

/** @param {Formula} formula @returns {Formula[]} */
const termsOf = (formula) =>
  Array.isArray(formula) && formula[0] === "and" ? formula.slice(1).flatMap(termsOf) : [formula];

/** @param {import("./search.js").Search} search @param {Place[]} places whose states are all known @param {Blocker[]} found gains them @returns {Task} */
export function* findBlockers({ machine, reached }, places, found) {
  const { story, recorder, tables, slice } = machine;
  for (const place of places) {
    for (const [index, node] of place.nodes.entries()) {
      const condition = node.if ?? node.solvable;
      if (
        condition === undefined ||
        !slice.kept.has(node) ||
        !place.footprints[index].look ||
        place.footprints[index].finish ||
        node.type === "goto"
      )
        continue;
      yield* patiently(() => {
        const around = machine.shown(place, node.inside, reached[place.number]);
        /** @param {Formula} formula */
        const neverHolds = (formula) => recorder.condition(formula).where(around) === NONE;
        if (around === NONE || !neverHolds(condition)) return;
        const term = termsOf(condition).find(neverHolds);
        /** @type {Blocker["values"]} */
        const values = traitsOf(story, term ?? condition).reads.map((fact) => {
          const table = tables.of(fact);
          return [fact, table.codesIn(around).map((code) => table.values[code] ?? null)];
        });
        found.push({ chapter: place.id, node: index, term: term ?? condition, values });
      });
    }
  }
}
