/**
 * Finds every state that a reader can reach, as one set for each place. Each way builds on what the one
 * before it found, which takes far fewer passes than going step by step.
 */

import { startingState } from "../engine/step.js";
import { endsOf, roundsOf } from "./outline.js";
import { patiently } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { both, either, stateCounter, without } from "./sets/operations.js";

export class Search {
  /** @param {import("./machine.js").Machine} machine @param {import("./horizon.js").Horizon} horizon */
  constructor(machine, horizon) {
    const { story, places, slice, tables } = machine;
    this.machine = machine;
    this.horizon = horizon;
    const { facts } = startingState(story);
    const start = tables
      .among(slice.neededAt(places[0]))
      .reduce((below, table) => table.having([table.codeOf(facts[table.fact])], below), ALL);
    /** By place. */
    this.reached = hold(places.map(({ number }) => (number ? NONE : start)));
    /** @type {number[][]} What had been reached when each search was over, by how far it went. */
    this.reachedBy = [];
    /** Each set that a place has had, and when it grew to that. Routes are traced back through these. */
    this.history = places.map(({ number }) => ({
      sets: hold(number ? [] : [start]),
      times: number ? [] : [0],
    }));
    this.clock = 0;
    /** The ways that matter, with where each can end. */
    this.ways = new Map(
      places
        .flatMap((place) => place.ways.filter((way) => machine.matters(way)))
        .map((way, number) => [way, { number, ends: endsOf(way) }]),
    );
    /** The states that each way has been taken from, by its number. */
    this.taken = hold(Array.from(this.ways, () => NONE));
    /** @type {Map<object, Set<Way>>} the ways on which an assignment or node could not be calculated */
    this.failures = new Map();
    /** @type {ReturnType<typeof horizon.widen>["endless"]} */
    this.endless = undefined;
    /** @type {Set<Place>} those whose states are all known, though the search as a whole may not be over */
    this.finished = new Set();
  }

  /** @param {Way} way */
  entryOf(way) {
    return this.ways.get(way) ?? { number: -1, ends: [] };
  }

  /** @param {Way} way */
  takenFrom(way) {
    return this.taken[this.entryOf(way).number] ?? NONE;
  }

  /** @param {number} reach */
  rounds(reach) {
    return roundsOf(this.machine.places, (way) => way.reach <= reach && this.ways.has(way));
  }

  /** @param {number} reach @returns {Task} */
  *run(reach) {
    if (reach < this.reachedBy.length - 1) return;
    try {
      if (![...this.ways.keys()].some((way) => way.reach === reach)) return;
      const isLast = ![...this.ways.keys()].some((way) => way.reach > reach);
      for (const round of this.rounds(reach)) {
        yield* this.exhaust(round);
        if (isLast && !this.endless) for (const [way] of round) this.finished.add(way.from);
      }
    } finally {
      this.reachedBy[reach] = hold([...this.reached]);
    }
  }

  /** @param {Way[][]} round @returns {Task} */
  *exhaust(round) {
    const places = new Set(round.map(([way]) => way.from));
    const circling = new Set(
      round.flat().filter((way) => this.entryOf(way).ends.some((end) => places.has(end))),
    );
    for (let isWider = true; isWider; ) {
      for (let before = -1; before !== this.clock; ) {
        before = this.clock;
        for (const group of round) {
          for (let earlier = -1; earlier !== this.clock; ) {
            earlier = this.clock;
            for (const way of group) {
              let repeats = 0;
              while (yield* patiently(() => this.take(way, circling.has(way), repeats > 0))) repeats++;
            }
          }
        }
      }
      if (!circling.size) return;
      const outcome = yield* patiently(() =>
        this.horizon.widen([...places].map(({ number }) => this.reached[number])),
      );
      this.endless ??= outcome.endless;
      isWider = outcome.isWider;
    }
  }

  /**
   * @param {Way} way
   * @param {boolean} canCircle
   * @param {boolean} isRepeat Then the new states are few. Otherwise all states make a smaller diagram than the new ones.
   * @returns {boolean} whether its own place gained states
   */
  take(way, canCircle, isRepeat) {
    const { number } = this.entryOf(way);
    const here = this.reached[way.from.number];
    const ready = canCircle ? this.horizon.within(here) : here;
    const taken = ready === here ? here : either(this.taken[number], ready);
    if (taken === this.taken[number]) return false;
    /** @param {object} culprit */
    const fail = (culprit) => this.failures.set(culprit, (this.failures.get(culprit) ?? new Set()).add(way));
    const ends = this.machine.forward(way, isRepeat ? without(ready, this.taken[number]) : ready, fail);
    const grown = [...ends].map(([place, set]) => [place.number, either(this.reached[place.number], set)]);
    this.taken[number] = taken;
    for (const [place, set] of grown) {
      if (set === this.reached[place]) continue;
      this.reached[place] = set;
      this.history[place].sets.push(set);
      this.history[place].times.push(++this.clock);
    }
    return here !== this.reached[way.from.number];
  }

  /** The states of a set from which a way is known to come to an aim. @param {Way} way @param {Aim} aim @param {number} set */
  stepsTo(way, aim, set) {
    const among = both(set, this.takenFrom(way));
    return among && this.machine.backward(way, aim, among);
  }

  /** How many states have been reached, by the facts that matter in each. */
  countStates() {
    const { places, slice, tables } = this.machine;
    const count = stateCounter((level) => tables.all[level].isSwitch);
    const switchesAt = slice.counterOf(tables.all.flatMap(({ fact, isSwitch }) => (isSwitch ? fact : [])));
    const counts = places
      .slice(1)
      .map((place) => 2 ** (count(this.reached[place.number]) + switchesAt(place)));
    return Math.min(Number.MAX_VALUE, Math.round(counts.reduce((sum, one) => sum + one, 0)));
  }

  /** The states at a place from which some way has yet to be taken. @param {Place} place @param {number} reach */
  unexplored(place, reach) {
    const reached = this.reachedBy[reach][place.number];
    const ways = place.ways.filter((way) => way.reach <= reach && this.ways.has(way));
    return without(
      reached,
      ways.reduce((explored, way) => both(explored, this.takenFrom(way)), reached),
    );
  }
}
