import { outcomeOf } from "../engine/outcomes.js";
import { begin, play } from "../engine/step.js";
import { movesToTry } from "./observer.js";

/**
 * Plays the whole story at random, game after game, favouring moves that it has made least.
 * That reaches deep chapters long before a search of every state would. The seed is fixed.
 * @param {WholeStory} story
 * @param {import("./observer.js").Observer} observer
 * @returns {Generator<undefined, never>} yields after each step
 */
export function* wander(story, observer) {
  const random = seededRandom(1);
  /** @type {Chance} Every outcome counts, so an unlikely one is tried as often as a likely one. */
  const chance = ({ low, high }) => low + Math.floor(random() * (high - low + 1));
  /** @type {Map<string, number>} */
  const made = new Map();
  const hasEnding = [...story.chapters.values()].some((rules) => rules.ends);

  for (let games = 0; ; games++) {
    /** @type {Leg[]} */
    const legs = [];
    /** @type {State | undefined} */
    let state;
    /** @type {Move | undefined} */
    let move;
    // Most games are short, for short routes; some are long, for counters that take a while.
    const longest = (20 + 3 * story.chapters.size) * (1 + (games % 8 === 7 ? games % 101 : 0));
    while (legs.length < longest) {
      yield;
      const outcome = outcomeOf(
        (rolls) => (state && move ? play(story, state, move, rolls) : begin(story, rolls)),
        chance,
      );
      const length = legs.push({ move, rolls: outcome.rolls.map((roll) => roll.value) });
      const legsSoFar = () => legs.slice(0, length);
      if (!outcome.state) {
        observer.fail(outcome, legsSoFar, false);
        break;
      }
      state = outcome.state;
      const { chapter } = state;
      const moves = movesToTry(observer.visit(story, state, legsSoFar, false));
      if (!moves.length && hasEnding && !story.chapter(chapter)?.ends) {
        observer.record({ code: "stuck", chapter, legs: legsSoFar, shortest: false });
      }
      if (!moves.length) break;
      const names = moves.map(({ node, correct, value }) => `${chapter} ${node} ${correct} ${value}`);
      const scores = names.map((name) => (1 + (games % 2 ? 0 : (made.get(name) ?? 0))) * random());
      const chosen = scores.indexOf(Math.min(...scores));
      made.set(names[chosen], (made.get(names[chosen]) ?? 0) + 1);
      move = moves[chosen];
    }
  }
}

/**
 * A Lehmer generator.
 * @param {number} seed
 */
function seededRandom(seed) {
  let last = seed;
  return () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };
}
