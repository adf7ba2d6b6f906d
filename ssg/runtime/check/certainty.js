/**
 * What holds whatever the facts are. A story in which some way on is always open, and no formula can fail,
 * needs a search only for what has not been seen yet. That can prove it where the states are too many, or endless.
 */

import { assignmentsOf, factsLookedAt } from "../engine/footprints.js";
import { nodeTypes } from "../engine/registry.js";
import { movesAt, sceneOf } from "../engine/scene.js";
import { startingState } from "../engine/step.js";
import { ALL_SOLVED } from "./observer.js";
import { failsForGood, TO_AN_ENDING } from "./outline.js";
import { mayFail } from "./ranges.js";

/**
 * @param {Story} story
 * @param {Place[]} places
 * @param {Map<string, import("./ranges.js").Range>} ranges
 * @returns {{isFaultless: boolean, isNeverDoomed: boolean}} whether no route can have an error or a plain gate,
 *   and whether a good ending can always be reached
 */
export function certaintiesOf(story, places, ranges) {
  const isRisky = places.some(
    ({ nodes, footprints, sendsTo, ends, finale }) =>
      sendsTo.length ||
      (ends && finale !== undefined) ||
      nodes.some((node) => node.assumes || failsForGood(node)) ||
      footprints.flatMap(assignmentsOf).some((assignment) => mayFail(story, assignment, ranges)),
  );
  if (isRisky) return { isFaultless: false, isNeverDoomed: false };
  const { facts } = startingState(story);
  /** @type {Place[][]} by place, those with a way to it that is always open */
  const sources = places.map(() => []);
  for (const place of places) {
    const scene = sceneOf(story, { chapter: place.id, facts }, ALL_SOLVED);
    for (const { index, reach, leadsTo, mayStay, befalls } of place.ways) {
      const isPlain = reach === TO_AN_ENDING && leadsTo.length === 1 && !mayStay && !befalls;
      const isOpen =
        index === undefined ||
        (place.nodes[index].inside === undefined &&
          !factsLookedAt(story, place.footprints[index].look ?? {}).length &&
          movesAt(scene, index).length);
      if (isPlain && isOpen) sources[leadsTo[0].number].push(place);
    }
  }
  /** @param {Place[]} goals */
  const allLeadTo = (goals) => {
    const leading = new Set(goals);
    for (const { number } of leading) for (const source of sources[number]) leading.add(source);
    return places.every((place) => place.ends || leading.has(place));
  };
  const endings = places.filter((place) => place.ends);
  return {
    isFaultless: allLeadTo(endings),
    isNeverDoomed: allLeadTo(endings.filter((place) => place.ending !== "lose")),
  };
}

/** Whether a node might be hidden, and has yet to be seen on show. @param {Map<string, boolean[]>} seen @param {Place} place @param {number} index */
export function isInDoubt(seen, { id, nodes }, index) {
  return !!nodeTypes[nodes[index].type]?.shows && !seen.get(id)?.[index];
}

/** Whether a place and all that it can show have been seen. @param {Map<string, boolean[]>} seen @param {Place} place */
export function isAllSeen(seen, place) {
  return seen.has(place.id) && !place.nodes.some((_, index) => isInDoubt(seen, place, index));
}
