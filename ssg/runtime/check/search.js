import { outcomesOf } from "../engine/outcomes.js";
import { sceneOf } from "../engine/scene.js";
import { begin, play } from "../engine/step.js";
import { ALL_SOLVED, movesToTry } from "./observer.js";
import { statePacker } from "./packing.js";

/** The search stops when it has used about this much memory. */
const MOST_BYTES = 300e6;
const BYTES_PER_STATE = 150;
const BYTES_PER_EDGE = 24;
const BYTES_PER_LEG = 150;
/** A leg is found again by replaying a state's outcomes. One that comes later than this is stored. */
const MOST_REPLAYS = 256;

/**
 * A breadth-first search of every state, so that the first way found to each is a shortest one.
 * State 0 stands for the moment before the game, and leads to each way that it can begin.
 * @param {import("./relevance.js").Slice} slice
 * @param {import("./observer.js").Observer} observer
 */
export function newSearch({ story, needs, muted }, observer) {
  const packer = statePacker(needs);
  const packed = [""];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const parents = [0];
  const chapters = [""];
  /** Edges, grouped by the state that they leave: those of state s start at `firstEdge[s]`. */
  const graph = {
    firstEdge: [0],
    targets: /** @type {number[]} */ ([]),
    nodes: /** @type {number[]} */ ([]),
    chapters,
  };
  /** @type {Map<number, Leg>} the way from its parent, by state */
  const knownLegs = new Map();
  let bytes = 0;

  /**
   * @param {Scene | undefined} scene none before the game
   * @returns {Generator<[Move | undefined, import("../engine/outcomes.js").Outcome]>}
   */
  function* stepsFrom(scene) {
    for (const move of scene ? movesToTry(scene) : [undefined]) {
      /** @param {Chance} chance */
      const step = (chance) => {
        /** @type {Chance} */
        const relevant = (roll) => (muted.has(roll.origin) ? roll.low : chance(roll));
        return scene && move ? play(story, scene.state, move, relevant) : begin(story, relevant);
      };
      for (const outcome of outcomesOf(step)) yield [move, outcome];
    }
  }

  /** @param {number} number */
  const sceneAt = (number) =>
    number ? sceneOf(story, packer.unpack(packed[number]), ALL_SOLVED) : undefined;

  /** Few moves are stored, so this finds the one between two states again. @param {number} from @param {number} to */
  const legBetween = (from, to) => {
    const known = parents[to] === from && knownLegs.get(to);
    if (known) return known;
    for (const [move, { state, rolls }] of stepsFrom(sceneAt(from))) {
      if (state && packer.pack(state) === packed[to]) return { move, rolls: rolls.map((roll) => roll.value) };
    }
    throw new Error("The search has lost an edge.");
  };

  /** @param {number} number @returns {Leg[]} */
  const legsTo = (number) => {
    const legs = [];
    for (let at = number; at; at = parents[at]) {
      const leg = legBetween(parents[at], at);
      knownLegs.set(at, leg);
      legs.push(leg);
    }
    return legs.reverse();
  };

  /** @returns {Generator<undefined, boolean>} yields often; true once every state is explored */
  function* run() {
    for (let from = 0; from < packed.length; from++) {
      const here = from;
      const scene = here
        ? observer.visit(story, packer.unpack(packed[here]), () => legsTo(here), true)
        : undefined;
      let count = 0;
      for (const [move, outcome] of stepsFrom(scene)) {
        // One roll can have more outcomes than there is time for.
        if (++count % 256 === 0) yield;
        if (bytes > MOST_BYTES) return false;
        if (!outcome.state) {
          const rolls = outcome.rolls.map((roll) => roll.value);
          observer.fail(outcome, () => [...legsTo(here), { move, rolls }], true);
          continue;
        }
        const key = packer.pack(outcome.state);
        let to = numbers.get(key);
        if (to === undefined) {
          to = packed.push(key) - 1;
          numbers.set(key, to);
          parents.push(here);
          chapters.push(outcome.state.chapter);
          bytes += BYTES_PER_STATE + key.length;
          if (count > MOST_REPLAYS) {
            knownLegs.set(to, { move, rolls: outcome.rolls.map((roll) => roll.value) });
            bytes += BYTES_PER_LEG;
          }
        }
        const node = move?.node ?? -1;
        const hasEdges = graph.targets.length > graph.firstEdge[here];
        if (to === here || (hasEdges && graph.targets.at(-1) === to && graph.nodes.at(-1) === node)) continue;
        graph.targets.push(to);
        graph.nodes.push(node);
        bytes += BYTES_PER_EDGE;
      }
      graph.firstEdge.push(graph.targets.length);
      yield;
    }
    return true;
  }

  return { run, graph, legsTo, legBetween, sceneAt, tables: packer.tables };
}

/** @typedef {ReturnType<typeof newSearch>} Search */
