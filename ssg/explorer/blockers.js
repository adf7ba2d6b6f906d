// Says why a condition never holds, once every state is known.

import { traitsOf } from "../runtime/engine/footprints.js";
import { withinBudget } from "./sets/budget.js";
import { NONE } from "./sets/nodes.js";
import { union, without } from "./sets/operations.js";

/**
 * A condition that readers come to and never meet. `term` is the first part of it that never holds, if
 * one is enough, and `values` has what that part's facts can be there. Those of a fact in `folded` may
 * only stand for its real ones. Unless `isOwn`, the term is that an earlier branch of its {if} does not show.
 * With `barred`, what the author wrote can hold, and the page stands in the way: always, or whenever it does hold.
 * @typedef {{chapter: string, node: number, term: Formula, isOwn: boolean, barred?: "always" | "otherwise", values: [string, unknown[]][], folded: string[]}} Blocker
 */

/** @param {Formula} formula @returns {Formula[]} */
const termsOf = (formula) =>
  Array.isArray(formula) && formula[0] === "and" ? formula.slice(1).flatMap(termsOf) : [formula];

/**
 * An `or` is false as soon as one part cannot be calculated, so a later part may well hold. This leaves those out.
 * @param {Formula} formula that never holds @param {(formula: Formula) => boolean} neverHolds @returns {Formula}
 */
function failingPartOf(formula, neverHolds) {
  if (!Array.isArray(formula)) return formula;
  const [name, first] = formula;
  if (name === "not" && first[0] === "not") return failingPartOf(first[1], neverHolds);
  const isNotBoth = name === "not" && first[0] === "and";
  if (name !== "or" && !isNotBoth) return formula;
  /** @type {Formula[]} */
  const [one, other] = isNotBoth
    ? [
        ["not", first[1]],
        ["not", first[2]],
      ]
    : formula.slice(1);
  const failing = failingPartOf(one, neverHolds);
  return neverHolds(other) ? ["or", failing, failingPartOf(other, neverHolds)] : failing;
}

/** The conditions of the branches above one in its {if}. @param {StoryNode[]} nodes @param {StoryNode} node */
function conditionsAbove(nodes, node) {
  /** @type {Formula[]} */
  const conditions = [];
  if (node.type.endsWith("branch"))
    for (let at = node.after; at !== undefined; at = nodes[at].after)
      conditions.unshift(nodes[at].if ?? true);
  return conditions;
}

/**
 * The states in which a node's condition decides something.
 * @param {import("./search.js").Search} search @param {Vertex} vertex @param {number} index
 */
function statesAround({ engine, reached }, vertex, index) {
  const { nodes } = vertex;
  const { type, inside, once, game, key } = nodes[index];
  // A fork with nothing on offer does not show. Its options are looked at while the text above it does.
  const fork = type === "fork-option" ? inside : type === "forking-branch" ? index : undefined;
  const around =
    fork === undefined
      ? inside
      : nodes.findLastIndex(
          (one, at) => at < fork && one.type === "stretch" && one.inside === nodes[fork].inside,
        );
  let states = engine.shown(vertex, around, reached[vertex.number]);
  // A clue comes too late once the puzzle's one try has been used, or a rule is about to move the reader.
  if (type === "puzzle" && game)
    for (const fact of [once && `result:${key}`, engine.story.whenever && "due"])
      if (fact) states = without(states, engine.recorder.condition(["EXISTS", fact]).where(states));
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
      const { parts } = node;
      /** @type {Formula | undefined} */
      const condition = parts ? ["and", parts.written, parts.unwritten] : (node.if ?? node.solvable);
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
        /** @type {Blocker["barred"]} */
        let barred;
        const isOwn = condition !== undefined && neverHolds(condition);
        if (isOwn) {
          const failing = (parts && [parts.written, parts.unwritten].find(neverHolds)) ?? condition;
          if (parts && !neverHolds(parts.written)) barred = failing === condition ? "otherwise" : "always";
          term = failingPartOf(termsOf(failing).find(neverHolds) ?? failing, neverHolds);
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
          isOwn,
          barred,
          values: read.map((table) => [
            table.fact,
            table.codesIn(around).map((code) => table.values[code] ?? null),
          ]),
          folded: read.flatMap(({ fact, fold }) => (fold ? fact : [])),
        });
      });
    }
  }
}
