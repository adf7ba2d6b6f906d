/**
 * Findings about states from which no ending, or no good one, can be reached. A state that was not
 * explored counts as leading anywhere, so a search that was cut short claims only what it saw.
 */

import { passagesAround } from "../engine/footprints.js";
import { failsForGood, PAST_ENDINGS, TO_AN_ENDING } from "./outline.js";
import { patiently } from "./sets/budget.js";
import { ALL, hold, NONE, release } from "./sets/nodes.js";
import { both, either, smallerOf, without } from "./sets/operations.js";

/** @typedef {import("./search.js").Search} Search @typedef {import("./goals.js").Goals} Goals */

/** @param {Place} place */
const isEnding = (place) => !!place.ends;
/** @param {Place} place */
const isGoodEnding = (place) => !!place.ends && place.ending !== "lose";

/** @param {Search} search @param {Goals} goals @returns {Task} */
export function* findDeadEnds(search, goals) {
  const { places } = search.machine;
  if (!places.some(isEnding)) return;
  const reach = Math.min(PAST_ENDINGS, search.reachedBy.length - 1);
  const [plainly, reached] = [search.reachedBy[TO_AN_ENDING], search.reachedBy[reach]];
  const canEnd = yield* leadingTo(search, reach, isEnding);
  /** @param {Place} place */
  const stuckAt = ({ number }) => without(ALL, canEnd[number]);
  /** A game that is stuck from its start falls as it begins. @param {number[]} among @param {Way} way */
  const hopeful = (among, { from: { number } }) => (number ? both(among[number], canEnd[number]) : among[0]);

  yield* addFalls(search, goals, "stuck", TO_AN_ENDING, stuckAt, (way) => hopeful(plainly, way));
  const isReported = new Set(
    [...goals.byName.values()].flatMap(({ code, chapter }) => (code === "stuck" ? chapter : [])),
  );
  if (reach === PAST_ENDINGS) {
    yield* addFalls(search, goals, "stuck-after-ending", PAST_ENDINGS, stuckAt, (way, place) =>
      way.reach === PAST_ENDINGS || !isReported.has(place.id) ? hopeful(reached, way) : NONE,
    );
  }

  const hasLosing = places.some((place) => place.ending === "lose");
  const canWin = hasLosing ? yield* leadingTo(search, TO_AN_ENDING, isGoodEnding) : canEnd;
  if (hasLosing && canWin[0] !== NONE) {
    /** @param {Place} place */
    const doomedAt = (place) => {
      const losing = without(canEnd[place.number], canWin[place.number]);
      return without(losing, search.machine.ended(place, losing));
    };
    yield* addFalls(search, goals, "doomed", TO_AN_ENDING, doomedAt, ({ from: { number } }) =>
      both(plainly[number], canWin[number]),
    );
  }
  yield* findPlainGates(search, goals, isEnding, canEnd);
  if (hasLosing) yield* findPlainGates(search, goals, isGoodEnding, canWin);
}

/**
 * The states from which a reader can get to some places without passing an ending.
 * @param {Search} search
 * @param {number} reach which search's states
 * @param {(place: Place) => boolean} isGoal
 * @param {(way: Way) => boolean} isOpen
 * @returns {Task<number[]>} by place; these sets mean nothing for states that were not reached
 */
function* leadingTo(search, reach, isGoal, isOpen = () => true) {
  const { places } = search.machine;
  const reached = search.reachedBy[reach];
  const leads = hold();
  for (const place of places)
    leads.push(
      yield* patiently(() => {
        const ended = isGoal(place) ? search.machine.ended(place, reached[place.number]) : NONE;
        return ended === reached[place.number] ? ended : either(ended, search.unexplored(place, reach));
      }),
    );
  /** Sets that agree with `leads` on every state that was reached, and are often far simpler. */
  const loose = hold(leads.map((set, number) => (set && set === reached[number] ? ALL : set)));
  /** @type {Aim} */
  const aim = { at: ({ number }) => loose[number] };
  let clock = 1;
  const changed = leads.map((set) => Number(set !== NONE));
  /** @type {Map<Way, number>} */
  const tried = new Map();
  /** @param {Way} way */
  const isDue = (way) =>
    leads[way.from.number] !== reached[way.from.number] &&
    way.reach === TO_AN_ENDING &&
    !way.befalls &&
    search.entryOf(way).ends.some(({ number }) => changed[number] > (tried.get(way) ?? 0)) &&
    isOpen(way);
  /** @param {Way} way */
  const pullBack = (way) => {
    const { number } = way.from;
    const wider = either(loose[number], search.machine.backward(way, aim, ALL));
    const grown = wider === loose[number] ? leads[number] : both(wider, reached[number]);
    tried.set(way, clock);
    if (grown === leads[number]) return;
    changed[number] = ++clock;
    leads[number] = grown;
    loose[number] = grown === reached[number] ? ALL : smallerOf(wider, grown);
  };
  for (const round of search.rounds(reach).reverse()) {
    const groups = round.toReversed();
    while (groups.some((group) => group.some(isDue)))
      for (const group of groups)
        while (group.some(isDue))
          for (const way of group) while (isDue(way)) yield* patiently(() => pullBack(way));
  }
  release(leads);
  return loose;
}

/**
 * Adds each step from a good state to a bad one.
 * @param {Search} search
 * @param {Goals} goals
 * @param {string} code
 * @param {number} reach
 * @param {(place: Place) => number} badAt
 * @param {(way: Way, end: Place) => number} goodBefore
 * @returns {Task}
 */
function* addFalls(search, goals, code, reach, badAt, goodBefore) {
  const bad = hold();
  /** @param {Place} place */
  const ifReached = (place) => both(badAt(place), search.reachedBy[reach][place.number]) && badAt(place);
  for (const place of search.machine.places) bad.push(yield* patiently(() => ifReached(place)));
  for (const [way, { ends }] of search.ways) {
    for (const end of way.reach <= reach ? ends.filter(({ number }) => bad[number] !== NONE) : []) {
      /** @type {Aim} */
      const aim = { at: (place) => (place === end ? bad[end.number] : NONE) };
      // A story is told only its first way to be doomed, wherever that is.
      const subject = { code, chapter: code === "doomed" ? "" : end.id };
      yield* patiently(() =>
        goals.add(
          subject,
          reach,
          { place: way.from, step: { way, aim } },
          search.stepsTo(way, aim, goodBefore(way, end)),
        ),
      );
    }
  }
}

/**
 * A failed plain `once` puzzle stays failed, even in a new game. This finds those that a reader cannot
 * then do without: first each alone, and then those that only share the job.
 * @param {Search} search
 * @param {Goals} goals
 * @param {(place: Place) => boolean} isGoal
 * @param {number[]} leads the states that lead to those places while no puzzle is failed
 * @returns {Task}
 */
function* findPlainGates(search, goals, isGoal, leads) {
  const { machine } = search;
  const gates = machine.places.flatMap((place) =>
    place.nodes.flatMap((one, node) => {
      /** @param {Way} way */
      const isBehind = ({ index = 0 }) =>
        passagesAround(place.nodes[index], place.nodes).some(({ of }) => of === node);
      const ways = failsForGood(one) ? place.ways.filter(isBehind) : [];
      return ways.length ? { place, node, ways } : [];
    }),
  );

  /** Whether failing these strands a reader at one of them. @param {typeof gates} failed @param {boolean} reports */
  function* strands(failed, reports = false) {
    if (!failed.length) return false;
    const shut = new Set(failed.flatMap(({ ways }) => ways));
    const still = yield* leadingTo(search, TO_AN_ENDING, isGoal, (way) => !shut.has(way));
    let isStranded = false;
    for (const { place, node } of failed) {
      yield* patiently(() => {
        const { number, id: chapter } = place;
        const lost = without(both(search.reachedBy[TO_AN_ENDING][number], leads[number]), still[number]);
        const stranded = machine.shown(place, node, lost);
        isStranded ||= stranded !== NONE;
        if (reports)
          goals.add({ code: "plain-gate", chapter, node, opens: node }, TO_AN_ENDING, { place }, stranded);
      });
    }
    release(still);
    return isStranded;
  }

  if (!(yield* strands(gates))) return;
  let rest = gates;
  for (const gate of gates) if (yield* strands([gate], true)) rest = rest.filter((other) => other !== gate);
  while (yield* strands(rest)) {
    let sharing = rest;
    for (const gate of rest) {
      const others = sharing.filter((other) => other !== gate);
      if (yield* strands(others)) sharing = others;
    }
    yield* strands(sharing, true);
    rest = rest.filter((gate) => !sharing.includes(gate));
  }
}
