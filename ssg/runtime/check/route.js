import { outcomeOf } from "../engine/outcomes.js";
import { nodesOf } from "../engine/scene.js";
import { begin, play, startingState } from "../engine/step.js";

/**
 * Plays a sighting's legs through the whole story, adding what the search took for granted: the
 * puzzles and reveals in the way, and the rolls that could not matter.
 * @param {WholeStory} story
 * @param {Sighting} sighting
 * @param {Set<object>} muted the origins of rolls that the legs leave out
 */
export function spellOut(story, { legs, opens }, muted) {
  /** @type {RouteStep[]} */
  const route = [];
  const opened = new Set();
  let state = startingState(story);

  /** @param {Leg} leg */
  const take = ({ move, rolls }) => {
    const queue = [...rolls];
    const outcome = outcomeOf(
      (chance) => (move ? play(story, state, move, chance) : begin(story, chance)),
      (roll) => (muted.has(roll.origin) ? roll.low : (queue.shift() ?? roll.low)),
    );
    route.push({ ...move, chapter: state.chapter, rolls: outcome.rolls });
    state = outcome.state ?? state;
  };

  /** @param {number | undefined} index */
  const openWayTo = (index) => {
    const nodes = nodesOf(story, state.chapter);
    const around = nodes[nodes[index ?? -1]?.inside ?? -1];
    if (!around) return;
    if (around.type !== "passage") return openWayTo(nodes[index ?? -1].inside);
    openWayTo(around.of);
    const { game, key } = nodes[around.of];
    if (game && !state.facts[`result:${key}`]) take({ move: { node: around.of, correct: true }, rolls: [] });
    if (game || opened.has(key)) return;
    opened.add(key);
    route.push({ node: around.of, correct: true, chapter: state.chapter, rolls: [], plain: true });
  };

  for (const leg of legs()) {
    openWayTo(leg.move?.node);
    take(leg);
  }
  openWayTo(opens);
  return { route, facts: state.facts };
}
