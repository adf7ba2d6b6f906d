// Finds a route to each goal: a shortest one by going step by step, or else one from the search's history.

import { startingState } from "../engine/step.js";
import { addTo } from "./formulas.js";
import { nameOf } from "./observer.js";
import { takeLeg } from "./route.js";
import { budget, patiently } from "./sets/budget.js";
import { hold, NONE, release } from "./sets/nodes.js";
import { both, either, oneOf, without } from "./sets/operations.js";

/** Up to this much work, all the shortest routes are compared, so that the first in the story's own order is chosen. */
const WORK_TO_COMPARE = 3e6;

/**
 * @typedef {import("./search.js").Search} Search
 * @typedef {{places: Place[], sets: number[]}} Layer some states, by place
 */

/** @param {Iterable<[Place, number]>} entries @returns {Layer} */
function layerOf(entries) {
  const filled = [...entries].filter(([, set]) => set !== NONE);
  return { places: filled.map(([place]) => place), sets: hold(filled.map(([, set]) => set)) };
}

/** @param {Layer} layer @returns {Aim} */
const aimAt = ({ places, sets }) => ({ at: (place) => sets[places.indexOf(place)] ?? NONE });

export class Paths {
  /** @param {Search} search @param {Map<string, Sighting>} sightings gains the routes */
  constructor(search, sightings) {
    this.search = search;
    this.machine = search.machine;
    this.sightings = sightings;
    /** @type {Set<Goal>} */
    this.routed = new Set();
    /** @type {Way[][]} by place */
    this.into = this.machine.places.map(() => []);
    for (const [way, { ends }] of search.ways) for (const { number } of ends) this.into[number].push(way);
    /** The fewest steps to each place, if every way were open. */
    this.distances = new Map([[this.machine.places[0], 0]]);
    for (const [place, steps] of this.distances)
      for (const end of place.ways.flatMap((way) => search.entryOf(way).ends))
        if (!this.distances.has(end)) this.distances.set(end, steps + 1);
  }

  /** @param {Place} place @param {number} reach */
  waysFrom(place, reach) {
    return place.ways.filter((way) => way.reach <= reach && this.search.ways.has(way));
  }

  /** @param {Goal[]} goals all of one reach @returns {Task} */
  *findShortest(goals) {
    const { reach } = goals[0];
    const known = hold(this.machine.places.map(({ number }) => (number ? NONE : this.search.reached[0])));
    const layers = [layerOf([[this.machine.places[0], known[0]]])];
    const workBefore = budget.work;
    /** @type {Set<Goal>[]} by place */
    const goalsAt = known.map(() => new Set());
    for (const goal of goals) for (const { place } of goal.finals) goalsAt[place.number].add(goal);
    try {
      for (let left = goals.length, layer = layers[0]; layer.places.length; layers.push(layer)) {
        for (const goal of new Set(layer.places.flatMap(({ number }) => [...goalsAt[number]]))) {
          if (this.routed.has(goal)) continue;
          const { at } = aimAt(layer);
          const last = yield* patiently(() => this.finalStates(goal, at));
          const compares = budget.work - workBefore < WORK_TO_COMPARE;
          if (last.places.length)
            yield* this.follow(goal, yield* this.narrow(layers, last, reach, compares), true);
          release(last.sets);
          if (last.places.length && !--left) return;
        }
        layer = yield* this.nextLayer(layer, known, reach);
      }
    } finally {
      for (const sets of [known, ...layers.map((layer) => layer.sets)]) release(sets);
    }
  }

  /** @param {Goal} goal @param {Aim["at"]} among */
  finalStates({ finals, sets }, among) {
    /** @type {Map<Place, number>} */
    const found = new Map();
    for (const [at, { place }] of finals.entries()) addTo(found, place, both(sets[at], among(place)));
    return layerOf(found);
  }

  /** The states one step further on. @param {Layer} layer @param {number[]} known @param {number} reach @returns {Task<Layer>} */
  *nextLayer({ places, sets }, known, reach) {
    const next = layerOf([]);
    for (const [at, from] of places.entries()) {
      for (const way of this.waysFrom(from, reach)) {
        yield* patiently(() => {
          for (const [place, set] of this.machine.forward(way, sets[at])) {
            const fresh = without(set, known[place.number]);
            if (fresh === NONE) continue;
            if (!next.places.includes(place)) next.places.push(place);
            const index = next.places.indexOf(place);
            next.sets[index] = either(next.sets[index] ?? NONE, fresh);
          }
        });
      }
    }
    for (const [at, { number }] of next.places.entries())
      known[number] = yield* patiently(() => either(known[number], next.sets[at]));
    return next;
  }

  /**
   * Cuts layers down to the states that lead to the last.
   * @param {Layer[]} layers
   * @param {Layer} last part of the last of them
   * @param {number} reach
   * @param {boolean} keepsAll else it keeps one state of each
   * @returns {Task<Layer[]>} without the first
   */
  *narrow(layers, last, reach, keepsAll) {
    const narrowed = [];
    let later = keepsAll ? last : yield* patiently(() => layerOf([[last.places[0], oneOf(last.sets[0])]]));
    for (const layer of layers.slice(0, -1).reverse()) {
      narrowed.push(later);
      later = yield* patiently(() => {
        /** @type {Map<Place, number>} */
        const leading = new Map();
        for (const way of new Set(later.places.flatMap(({ number }) => this.into[number]))) {
          const among = way.reach <= reach ? aimAt(layer).at(way.from) : NONE;
          const set = among && this.machine.backward(way, aimAt(later), among);
          if (set && !keepsAll) return layerOf([[way.from, oneOf(set)]]);
          addTo(leading, way.from, set);
        }
        return layerOf(leading);
      });
    }
    return narrowed.reverse();
  }

  /** Goes back from a goal, always to the state that the search found earliest. @param {Goal} goal @returns {Task} */
  *findAny(goal) {
    const { search } = this;
    /** @param {[Place, number][]} candidates */
    const earliest = (candidates) => {
      const dated = candidates.flatMap(([place, set]) =>
        set === NONE ? [] : (this.firstOf(place, set) ?? []),
      );
      const first = dated.reduce((a, b) => (b.time < a.time ? b : a), dated[0]);
      return first && layerOf([[first.place, oneOf(first.set)]]);
    };
    let layer = yield* patiently(() => earliest(goal.finals.map(({ place }, at) => [place, goal.sets[at]])));
    if (!layer) return;
    const layers = [];
    while (layer.places[0].number) {
      layers.push(layer);
      const ways = this.into[layer.places[0].number].filter((way) => way.reach <= goal.reach);
      const aim = aimAt(layer);
      layer = yield* patiently(() =>
        earliest(ways.map((way) => [way.from, this.machine.backward(way, aim, search.takenFrom(way))])),
      );
    }
    const isShortest = goal.finals.every(({ place }) => (this.distances.get(place) ?? 0) >= layers.length);
    yield* this.follow(goal, layers.reverse(), isShortest);
  }

  /** The states of a set that the search found first, and when. @param {Place} place @param {number} set */
  firstOf(place, set) {
    const { sets, times } = this.search.history[place.number];
    let low = 0;
    for (let high = sets.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (both(set, sets[middle]) === NONE) low = middle + 1;
      else high = middle;
    }
    return low < sets.length ? { place, time: times[low], set: both(set, sets[low]) } : undefined;
  }

  /**
   * Plays a real game through one layer after another, and records it.
   * @param {Goal} goal
   * @param {Layer[]} layers
   * @param {boolean} shortest
   * @returns {Task}
   */
  *follow(goal, layers, shortest) {
    const { machine } = this;
    const { story, tables, slice } = machine;
    /** @type {Leg[]} */
    const legs = [];
    let [state, place] = [startingState(story), machine.places[0]];
    /** @param {{way: Way, aim: Aim}[]} options */
    const step = (options) => {
      for (const { way, aim } of options) {
        const leg = machine.legTowards(way, aim, state.facts);
        if (!leg) continue;
        const {
          state: after,
          rolls,
          culprit,
        } = takeLeg(story, state, leg, (origin) => slice.kept.has(origin));
        const end = after && machine.rests.get(after.chapter)?.place;
        if (end ? !tables.includes(aim.at(end), (fact) => after.facts[fact]) : culprit !== aim.culprit) break;
        legs.push({ move: leg.move, rolls: rolls.map(({ value }) => value) });
        [state, place] = [after ?? state, end ?? place];
        return;
      }
      throw new Error(`The search and the engine disagree about a step from “${place.id}”.`);
    };
    for (const layer of layers) {
      const ways = this.waysFrom(place, goal.reach).filter((way) =>
        this.search.entryOf(way).ends.some((end) => layer.places.includes(end)),
      );
      yield* patiently(() => step(ways.map((way) => ({ way, aim: aimAt(layer) }))));
      release(layer.sets);
    }
    const { finals, sets, reach, ...subject } = goal;
    const from = place;
    const lastSteps = finals.flatMap((final, at) =>
      final.step && final.place === place && tables.includes(sets[at], (fact) => state.facts[fact])
        ? final.step
        : [],
    );
    if (finals[0].step) yield* patiently(() => step(lastSteps));
    // A fall is reported where it ends, and at its node if that is in the same chapter.
    const fall = finals[0].step && !finals[0].step.aim.culprit;
    const where = fall
      ? { chapter: place.id, node: from === place ? legs.at(-1)?.move?.node : undefined }
      : {};
    this.sightings.set(nameOf(goal), { ...subject, ...where, legs, shortest });
    this.routed.add(goal);
  }
}
