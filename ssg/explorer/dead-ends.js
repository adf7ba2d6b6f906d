/**
 * Findings about states from which no ending, or no good one, can be reached. A state that was not
 * explored counts as leading anywhere, so a search that was cut short claims only what it saw.
 */

import { passagesAround } from "../runtime/engine/footprints.js";
import { failsForGood, PAST_ENDINGS, TO_AN_ENDING } from "./graph.js";
import { withinBudget } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { intersect, without } from "./sets/operations.js";
import { findWaysTo, releaseWays } from "./ways-to.js";

/** @typedef {import("./search.js").Search} Search @typedef {import("./pending-findings.js").PendingFindings} PendingFindings */

/** @param {Vertex} vertex */
const isEnding = (vertex) => !!vertex.ends;
/** @param {Vertex} vertex */
const isGoodEnding = (vertex) => !!vertex.ends && vertex.ending !== "lose";

/**
 * @param {Search} search
 * @param {PendingFindings} pendingFindings
 * @param {import("./ways-to.js").WaysTo[]} ways gains those to any ending, and then to a good one if that differs
 * @returns {Task}
 */
export function* findDeadEnds(search, pendingFindings, ways) {
  const { vertices } = search.engine;
  if (!vertices.some(isEnding)) return;
  const scope = Math.min(PAST_ENDINGS, search.reachedBy.length - 1);
  const [plainly, reached] = [search.reachedBy[TO_AN_ENDING], search.reachedBy[scope]];
  ways.push(yield* findWaysTo(search, scope, isEnding));
  const canEnd = ways[0].sets;
  /** @param {Vertex} vertex */
  const stuckAt = ({ number }) => without(ALL, canEnd[number]);
  /** A game that is stuck from its start falls as it begins. @param {number[]} among @param {Edge} edge */
  const hopeful = (among, { from: { number } }) =>
    number ? intersect(among[number], canEnd[number]) : among[0];

  yield* addStepsIntoTrouble(search, pendingFindings, "stuck", TO_AN_ENDING, stuckAt, (edge) =>
    hopeful(plainly, edge),
  );
  const isReported = new Set(
    [...pendingFindings.byName.values()].flatMap(({ code, chapter }) => (code === "stuck" ? chapter : [])),
  );
  if (scope === PAST_ENDINGS) {
    yield* addStepsIntoTrouble(
      search,
      pendingFindings,
      "stuck-after-ending",
      PAST_ENDINGS,
      stuckAt,
      (edge, vertex) =>
        edge.scope === PAST_ENDINGS || !isReported.has(vertex.id) ? hopeful(reached, edge) : NONE,
    );
  }

  const hasLosing = vertices.some((vertex) => vertex.ending === "lose");
  if (hasLosing) ways.push(yield* findWaysTo(search, TO_AN_ENDING, isGoodEnding));
  const canWin = ways[ways.length - 1].sets;
  if (hasLosing && canWin[0] !== NONE) {
    /** @param {Vertex} vertex */
    const doomedAt = (vertex) => {
      const losing = without(canEnd[vertex.number], canWin[vertex.number]);
      return without(losing, search.engine.ended(vertex, losing));
    };
    yield* addStepsIntoTrouble(
      search,
      pendingFindings,
      "doomed",
      TO_AN_ENDING,
      doomedAt,
      ({ from: { number } }) => intersect(plainly[number], canWin[number]),
    );
  }
  yield* findPlainGates(search, pendingFindings, isEnding, canEnd);
  if (hasLosing) yield* findPlainGates(search, pendingFindings, isGoodEnding, canWin);
}

/**
 * Adds each step from a good state to a bad one.
 * @param {Search} search
 * @param {PendingFindings} pendingFindings
 * @param {string} code
 * @param {number} scope
 * @param {(vertex: Vertex) => number} badAt
 * @param {(edge: Edge, end: Vertex) => number} goodBefore
 * @returns {Task}
 */
function* addStepsIntoTrouble(search, pendingFindings, code, scope, badAt, goodBefore) {
  const bad = hold();
  /** @param {Vertex} vertex */
  const ifReached = (vertex) =>
    intersect(badAt(vertex), search.reachedBy[scope][vertex.number]) && badAt(vertex);
  for (const vertex of search.engine.vertices) bad.push(yield* withinBudget(() => ifReached(vertex)));
  for (const [edge, { ends }] of search.edges) {
    for (const end of edge.scope <= scope ? ends.filter(({ number }) => bad[number] !== NONE) : []) {
      /** @type {StepTarget} */
      const target = { at: (vertex) => (vertex === end ? bad[end.number] : NONE) };
      // A story is told only its first way to be doomed, wherever that is.
      const subject = { code, chapter: code === "doomed" ? "" : end.id };
      yield* withinBudget(() =>
        pendingFindings.add(
          subject,
          scope,
          { vertex: edge.from, step: { edge, target } },
          search.stepsTo(edge, target, goodBefore(edge, end)),
        ),
      );
    }
  }
}

/**
 * A failed plain `once` puzzle stays failed, even in a new game. This finds those that a reader cannot
 * then do without: first each alone, and then those that only share the job.
 * @param {Search} search
 * @param {PendingFindings} pendingFindings
 * @param {(vertex: Vertex) => boolean} isGoal
 * @param {number[]} leads the states that lead to those vertices while no puzzle is failed
 * @returns {Task}
 */
function* findPlainGates(search, pendingFindings, isGoal, leads) {
  const { engine } = search;
  const gates = engine.vertices.flatMap((vertex) =>
    vertex.nodes.flatMap((one, node) => {
      /** @param {Edge} edge */
      const isBehind = ({ index = 0 }) =>
        passagesAround(vertex.nodes[index], vertex.nodes).some(({ of }) => of === node);
      /** Where solving it is a move, failing it takes only that away, wherever it is included. @param {Edge} edge */
      const solves = ({ from, index = 0 }) => from.nodes[index]?.key === one.key;
      if (!failsForGood(one)) return [];
      const edges = one.hasOneTry
        ? engine.vertices.flatMap((other) => other.edges.filter(solves))
        : vertex.edges.filter(isBehind);
      return edges.length ? { vertex, node, edges } : [];
    }),
  );

  /** Whether failing these strands a reader at one of them. @param {typeof gates} failed @param {boolean} reports */
  function* strands(failed, reports = false) {
    if (!failed.length) return false;
    const shut = new Set(failed.flatMap(({ edges }) => edges));
    const still = yield* findWaysTo(search, TO_AN_ENDING, isGoal, (edge) => !shut.has(edge));
    let isStranded = false;
    for (const { vertex, node } of failed) {
      yield* withinBudget(() => {
        const { number, id: chapter } = vertex;
        const lost = without(
          intersect(search.reachedBy[TO_AN_ENDING][number], leads[number]),
          still.sets[number],
        );
        const stranded = engine.shown(vertex, node, lost);
        isStranded ||= stranded !== NONE;
        if (reports)
          pendingFindings.add(
            { code: "plain-gate", chapter, node, opens: node },
            TO_AN_ENDING,
            { vertex },
            stranded,
          );
      });
    }
    releaseWays(still);
    return isStranded;
  }

  if (!(yield* strands(gates))) return;
  let rest = gates;
  for (const gate of gates) if (yield* strands([gate], true)) rest = rest.filter((other) => other !== gate);
  while (yield* strands(rest)) {
    let sharing = rest;
    for (const gate of rest) {
      const others = sharing.filter((other) => other !== gate);
      if (yield* strands(others)) sharing = others;
    }
    yield* strands(sharing, true);
    rest = rest.filter((gate) => !sharing.includes(gate));
  }
}
