/**
 * What holds whatever the facts are. A story in which some way on is always open, and no formula can fail,
 * needs a search only for what has not been seen yet. That can prove it where the states are too many, or endless.
 */

import { assignmentsOf, factsLookedAt } from "../runtime/engine/footprints.js";
import { movesAt, sceneOf } from "../runtime/engine/scene.js";
import { startingState } from "../runtime/engine/step.js";
import { failsForGood, TO_AN_ENDING } from "./graph.js";
import { ALL_SOLVED } from "./observer.js";
import { mayFail } from "./ranges.js";

/**
 * @param {Story} story
 * @param {Vertex[]} vertices
 * @param {Map<string, import("./ranges.js").Range>} ranges
 * @returns {{isFaultless: boolean, isNeverDoomed: boolean, openWays: Map<Vertex, Edge>}} whether no route can have
 *   an error or a plain gate, whether a good ending can always be reached, and the edges that lead to an ending
 */
export function certaintiesOf(story, vertices, ranges) {
  const isRisky = vertices.some(
    ({ nodes, footprints, sendsTo, ends, finale }) =>
      sendsTo.length ||
      (ends && finale !== undefined) ||
      nodes.some((node) => node.assumes || failsForGood(node)) ||
      footprints.flatMap(assignmentsOf).some((assignment) => mayFail(story, assignment, ranges)),
  );
  if (isRisky) return { isFaultless: false, isNeverDoomed: false, openWays: new Map() };
  const { facts } = startingState(story);
  /** @type {Edge[][]} by vertex, the edges to it that are always open */
  const into = vertices.map(() => []);
  for (const vertex of vertices) {
    const scene = sceneOf(story, { chapter: vertex.id, facts }, ALL_SOLVED);
    for (const edge of vertex.edges) {
      const { index, scope, leadsTo, mayStay, befalls } = edge;
      const isPlain = scope === TO_AN_ENDING && leadsTo.length === 1 && !mayStay && !befalls;
      const isOpen =
        index === undefined ||
        (vertex.nodes[index].inside === undefined &&
          !factsLookedAt(story, vertex.footprints[index].look ?? {}).length &&
          movesAt(scene, index).length);
      if (isPlain && isOpen) into[leadsTo[0].number].push(edge);
    }
  }
  /** An edge from each vertex towards some endings, or none at all unless every vertex has one. @param {Vertex[]} goals */
  const waysTo = (goals) => {
    /** @type {Map<Vertex, Edge>} */
    const ways = new Map();
    const leading = new Set(goals);
    for (const { number } of leading) {
      for (const edge of into[number]) {
        if (!leading.has(edge.from)) ways.set(edge.from, edge);
        leading.add(edge.from);
      }
    }
    return vertices.every((vertex) => vertex.ends || leading.has(vertex)) ? ways : new Map();
  };
  const endings = vertices.filter((vertex) => vertex.ends);
  const openWays = waysTo(endings);
  return {
    isFaultless: openWays.size > 0,
    isNeverDoomed: waysTo(endings.filter((vertex) => vertex.ending !== "lose")).size > 0,
    openWays,
  };
}
