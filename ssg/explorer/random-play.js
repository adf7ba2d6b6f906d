import { footprintOf } from "../runtime/engine/footprints.js";
import { allMoves, outcomeOf } from "../runtime/engine/outcomes.js";
import { begin, play } from "../runtime/engine/step.js";
import { hasEnded, withTries } from "./observer.js";

/**
 * Plays the whole story at random, game after game, favouring moves that it has made least.
 * That reaches deep chapters even where there are too many states to search.
 * @param {WholeStory} story
 * @param {import("./observer.js").Observer} observer
 * @param {number} seed
 * @returns {Generator<{before?: State, move?: Move, scene?: Scene, offered?: Move[]}, never>} each step.
 *   One that failed has no scene.
 */
export function* playAtRandom(story, observer, seed = 1) {
  const random = seededRandom(seed);
  /** @type {Chance} An unlikely outcome is tried as often as a likely one. A pool's odds see to that themselves. */
  const chance = ({ name, low, high, sample }) =>
    name === "pool" ? sample(random) : low + Math.floor(random() * (high - low + 1));
  /** @type {Map<string, number>} */
  const made = new Map();
  const hasEnding = [...story.chapters.values()].some((rules) => rules.ends);

  for (let games = 0; ; games++) {
    /** @type {RolledMove[]} */
    const rolledMoves = [];
    /** @type {State | undefined} */
    let state;
    /** @type {Move | undefined} */
    let move;
    // Most games are short, for short routes; some are long, for counters that take a while.
    const longest = (20 + 3 * story.chapters.size) * (1 + (games % 8 === 7 ? games % 101 : 0));
    while (rolledMoves.length < longest) {
      const before = state;
      const outcome = outcomeOf(
        (rolls) => (state && move ? play(story, state, move, rolls) : begin(story, rolls)),
        chance,
      );
      const length = rolledMoves.push({ move, rolls: outcome.rolls.map((roll) => roll.value) });
      const movesSoFar = () => rolledMoves.slice(0, length);
      if (!outcome.state) {
        observer.record(observer.failureOf(outcome.culprit), movesSoFar);
        yield { before, move };
        break;
      }
      state = outcome.state;
      const { chapter } = state;
      const scene = observer.visit(state, movesSoFar);
      const offered = allMoves(scene);
      const moves = movesToTry(scene, offered);
      if (!moves.length && hasEnding && !hasEnded(scene)) {
        observer.record({ code: "stuck", chapter }, movesSoFar);
      }
      yield { before, move, scene, offered };
      if (!moves.length) break;
      const names = moves.map(({ node, correct, value }) => `${chapter} ${node} ${correct} ${value}`);
      const scores = names.map((name) => (1 + (games % 2 ? 0 : (made.get(name) ?? 0))) * random());
      const chosen = scores.indexOf(Math.min(...scores));
      made.set(names[chosen], (made.get(names[chosen]) ?? 0) + 1);
      move = moves[chosen];
    }
  }
}

/** An ending ends a game here, though what can be done on its page still counts. @param {Scene} scene @param {Move[]} offered */
function movesToTry(scene, offered) {
  const { story, nodes } = scene;
  return offered.flatMap((move) => {
    const node = nodes[move.node ?? 0];
    const leaves = node.to || footprintOf(node, nodes, story).apply?.sends?.length;
    return node.byContents || (leaves && hasEnded(scene)) ? [] : withTries(node, [move]);
  });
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
