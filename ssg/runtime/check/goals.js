// Findings that one state or one step is enough to show.

import { nameOf } from "./observer.js";
import { PAST_ENDINGS } from "./outline.js";
import { patiently } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { without } from "./sets/operations.js";

/** The findings that need a route, each by the plainest kind of route that leads to it. */
export class Goals {
  constructor() {
    /** @type {Map<string, Goal>} */
    this.byName = new Map();
  }

  /** @param {Subject} subject @param {number} reach @param {Goal["finals"][0]} final @param {number} set */
  add(subject, reach, final, set) {
    if (set === NONE) return;
    const goal = this.byName.get(nameOf(subject)) ?? { ...subject, reach, finals: [], sets: hold() };
    this.byName.set(nameOf(subject), goal);
    if (goal.reach !== reach) return;
    goal.finals.push(final);
    goal.sets.push(set);
  }
}

/**
 * Tells the observer what the search has seen, and adds the endings, unmet assumptions and failures.
 * @param {import("./search.js").Search} search
 * @param {import("./observer.js").Observer} observer
 * @param {Goals} goals
 * @returns {Task}
 */
export function* lookOver(search, observer, goals) {
  const { machine } = search;
  for (const [reach, reached] of search.reachedBy.entries()) {
    for (const place of machine.places.slice(1)) {
      const { id: chapter, number } = place;
      const ending = { code: "ending", chapter };
      if (place.ends && reach <= PAST_ENDINGS && place.finale !== undefined)
        yield* patiently(() => goals.add(ending, reach, { place }, machine.ended(place, reached[number])));
      else if (
        place.ends &&
        reach <= PAST_ENDINGS &&
        (reached[number] !== NONE || observer.seen.has(chapter))
      )
        goals.add(ending, reach, { place }, ALL);
      if (reached[number] === (search.reachedBy[reach - 1]?.[number] ?? NONE)) continue;
      if (reach <= PAST_ENDINGS && !observer.seen.has(chapter)) observer.seen.set(chapter, []);
      const seen = observer.seen.get(chapter) ?? [];
      for (const [node, one] of place.nodes.entries()) {
        if (!machine.slice.kept.has(one) || (seen[node] && !one.assumes)) continue;
        yield* patiently(() => {
          const shown = machine.shown(place, node, reached[number]);
          if (shown !== NONE) seen[node] = true;
          const way = one.game && place.ways.find(({ index }) => index === node);
          one.assumes?.forEach((assumption, detail) => {
            const met = way ? machine.offered(way, shown) : shown;
            const unmet = without(met, machine.recorder.condition(assumption).where(met));
            goals.add(
              { code: "unmet-assumption", chapter, node, detail, opens: node },
              reach,
              { place },
              unmet,
            );
          });
        });
      }
    }
    for (const [culprit, ways] of search.failures) {
      const aim = { at: () => NONE, culprit };
      for (const way of [...ways].filter((one) => one.reach <= reach)) {
        yield* patiently(() => {
          const failing = search.stepsTo(way, aim, reached[way.from.number]);
          goals.add(observer.failureOf(culprit), reach, { place: way.from, step: { way, aim } }, failing);
        });
      }
    }
  }
}

/**
 * Tells the observer which passages go unseen because what opens them is never offered, though it shows.
 * @param {import("./search.js").Search} search
 * @param {import("./observer.js").Observer} observer
 * @returns {Task}
 */
export function* lookOverOpeners({ machine, reached }, { seen, neverOffered }) {
  for (const { id, number, nodes, ways } of machine.places.slice(1)) {
    const shown = seen.get(id) ?? [];
    for (const [index, { of }] of nodes.entries()) {
      if (of === undefined || shown[index] || !shown[of]) continue;
      const way = ways.find((one) => one.index === of);
      if (!way || !machine.matters(way)) continue;
      yield* patiently(() => {
        if (machine.offered(way, reached[number]) === NONE) neverOffered.push([id, of]);
      });
    }
  }
}

/**
 * Tells the observer of the chapters that steps pass through, of each {goto} that is taken, and of the
 * text that one carries along.
 * @param {import("./machine.js").Machine} machine
 * @param {import("./observer.js").Observer} observer
 * @returns {Task}
 */
export function* lookOverPassing(machine, { seen, neverOffered }) {
  for (const [place, sets] of machine.passing) {
    const shown = seen.get(place.id) ?? [];
    seen.set(place.id, shown);
    for (const [index, set] of sets.entries()) {
      if (set === NONE) continue;
      yield* patiently(() => {
        const isLater = place.nodes[index].type === "later";
        const taken = isLater
          ? machine.shown(place, index, set)
          : machine.showQuestion(place, index)?.where(set);
        if (!taken) return;
        shown[index] = true;
        for (let node = 0; isLater && node < index; node++) {
          if (shown[node] || !machine.slice.kept.has(place.nodes[node]) || !machine.shown(place, node, taken))
            continue;
          shown[node] = true;
          neverOffered.push([place.id, node]);
        }
      });
    }
  }
}
