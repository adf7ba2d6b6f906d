/**
 * What holds whatever the facts are. A story in which some way on is always open, and no formula can fail,
 * needs a search only for what has not been seen yet. That can prove it where the states are too many, or endless.
 */

import { assignmentsOf, factsLookedAt } from "../engine/footprints.js";
import { nodeTypes } from "../engine/registry.js";
import { movesAt, sceneOf } from "../engine/scene.js";
import { startingState } from "../engine/step.js";
import { failsForGood, TO_AN_ENDING } from "./graph.js";
import { ALL_SOLVED } from "./observer.js";
import { mayFail } from "./ranges.js";

/**
 * @param {Story} story
 * @param {Vertex[]} vertices
 * @param {Map<string, import("./ranges.js").Range>} ranges
 * @returns {{isFaultless: boolean, isNeverDoomed: boolean}} whether no route can have an error or a plain gate,
 *   and whether a good ending can always be reached
 */
export function certaintiesOf(story, vertices, ranges) {
  const isRisky = vertices.some(
    ({ nodes, footprints, sendsTo, ends, finale }) =>
      sendsTo.length ||
      (ends && finale !== undefined) ||
      nodes.some((node) => node.assumes || failsForGood(node)) ||
      footprints.flatMap(assignmentsOf).some((assignment) => mayFail(story, assignment, ranges)),
  );
  if (isRisky) return { isFaultless: false, isNeverDoomed: false };
  const { facts } = startingState(story);
  /** @type {Vertex[][]} by vertex, those with an edge to it that is always open */
  const sources = vertices.map(() => []);
  for (const vertex of vertices) {
    const scene = sceneOf(story, { chapter: vertex.id, facts }, ALL_SOLVED);
    for (const { index, scope, leadsTo, mayStay, befalls } of vertex.edges) {
      const isPlain = scope === TO_AN_ENDING && leadsTo.length === 1 && !mayStay && !befalls;
      const isOpen =
        index === undefined ||
        (vertex.nodes[index].inside === undefined &&
          !factsLookedAt(story, vertex.footprints[index].look ?? {}).length &&
          movesAt(scene, index).length);
      if (isPlain && isOpen) sources[leadsTo[0].number].push(vertex);
    }
  }
  /** @param {Vertex[]} pendingFindings */
  const allLeadTo = (pendingFindings) => {
    const leading = new Set(pendingFindings);
    for (const { number } of leading) for (const source of sources[number]) leading.add(source);
    return vertices.every((vertex) => vertex.ends || leading.has(vertex));
  };
  const endings = vertices.filter((vertex) => vertex.ends);
  return {
    isFaultless: allLeadTo(endings),
    isNeverDoomed: allLeadTo(endings.filter((vertex) => vertex.ending !== "lose")),
  };
}

/** Whether a node might be hidden, and has yet to be seen on show. @param {Map<string, boolean[]>} seen @param {Vertex} vertex @param {number} index */
export function isInDoubt(seen, { id, nodes }, index) {
  return !!nodeTypes[nodes[index].type]?.shows && !seen.get(id)?.[index];
}

/** Whether a vertex and all that it can show have been seen. @param {Map<string, boolean[]>} seen @param {Vertex} vertex */
export function isAllSeen(seen, vertex) {
  return seen.has(vertex.id) && !vertex.nodes.some((_, index) => isInDoubt(seen, vertex, index));
}
