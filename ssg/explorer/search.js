/**
 * Finds every state that a reader can reach, as one set for each vertex. Each edge builds on what the one
 * before it found, which takes far fewer passes than going step by step.
 */

import { startingState } from "../runtime/engine/step.js";
import { componentsOf, endsOf, PAST_ENDINGS } from "./graph.js";
import { withinBudget } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { intersect, stateCounter, union, without } from "./sets/operations.js";

export class Search {
  /** @param {import("./set-engine.js").SetEngine} engine @param {import("./number-limits.js").NumberLimits} numberLimits */
  constructor(engine, numberLimits) {
    const { story, vertices, relevance, tables } = engine;
    this.engine = engine;
    this.numberLimits = numberLimits;
    const { facts } = startingState(story);
    const start = tables
      .among(relevance.neededAt(vertices[0]))
      .reduce((below, table) => table.having([table.codeOf(facts[table.fact])], below), ALL);
    /** By vertex. */
    this.reached = hold(vertices.map(({ number }) => (number ? NONE : start)));
    /** @type {number[][]} What had been reached when each search was over, by how far it went. */
    this.reachedBy = [];
    /** Each set that a vertex has had, and when it grew to that. Routes are traced back through these. */
    this.history = vertices.map(({ number }) => ({
      sets: hold(number ? [] : [start]),
      times: number ? [] : [0],
    }));
    this.clock = 0;
    /** The edges that matter, with where each can end. */
    this.edges = new Map(
      vertices
        .flatMap((vertex) => vertex.edges.filter((edge) => engine.matters(edge)))
        .map((edge, number) => [edge, { number, ends: endsOf(edge) }]),
    );
    /** The states that each edge has been taken from, by its number. */
    this.taken = hold(Array.from(this.edges, () => NONE));
    /** @type {Map<object, Set<Edge>>} the edges on which an assignment or node could not be calculated */
    this.failures = new Map();
    /** @type {ReturnType<typeof numberLimits.widen>["endless"]} */
    this.endless = undefined;
    /** @type {Set<Vertex>} those whose states are all known, though the search as a whole may not be over */
    this.finished = new Set();
    /** @type {Set<Vertex>} those that a step passes through, other than one by the Contents */
    this.passed = new Set();
  }

  /** @param {Edge} edge */
  entryOf(edge) {
    return this.edges.get(edge) ?? { number: -1, ends: [] };
  }

  /** @param {Edge} edge */
  takenFrom(edge) {
    return this.taken[this.entryOf(edge).number] ?? NONE;
  }

  /** @param {number} scope */
  components(scope) {
    return componentsOf(this.engine.vertices, (edge) => edge.scope <= scope && this.edges.has(edge));
  }

  /** @param {number} scope @returns {Task} */
  *run(scope) {
    if (scope < this.reachedBy.length - 1) return;
    try {
      if (![...this.edges.keys()].some((edge) => edge.scope === scope)) return;
      const isLast = ![...this.edges.keys()].some((edge) => edge.scope > scope);
      for (const component of this.components(scope)) {
        yield* this.exhaust(component);
        if (isLast && !this.endless) for (const [edge] of component) this.finished.add(edge.from);
      }
    } finally {
      this.reachedBy[scope] = hold([...this.reached]);
      if (scope <= PAST_ENDINGS) this.passed = new Set(this.engine.passing.keys());
    }
  }

  /** @param {Edge[][]} component @returns {Task} */
  *exhaust(component) {
    const vertices = new Set(component.map(([edge]) => edge.from));
    const circling = new Set(
      component.flat().filter((edge) => this.entryOf(edge).ends.some((end) => vertices.has(end))),
    );
    for (let isWider = true; isWider; ) {
      for (let before = -1; before !== this.clock; ) {
        before = this.clock;
        for (const group of component) {
          for (let earlier = -1; earlier !== this.clock; ) {
            earlier = this.clock;
            for (const edge of group) {
              let repeats = 0;
              while (yield* withinBudget(() => this.take(edge, circling.has(edge), repeats > 0))) repeats++;
            }
          }
        }
      }
      if (!circling.size) return;
      const outcome = yield* withinBudget(() =>
        this.numberLimits.widen([...vertices].map(({ number }) => this.reached[number])),
      );
      this.endless ??= outcome.endless;
      isWider = outcome.isWider;
    }
  }

  /**
   * @param {Edge} edge
   * @param {boolean} canCircle
   * @param {boolean} isRepeat Then the new states are few. Otherwise all states make a smaller diagram than the new ones.
   * @returns {boolean} whether its own vertex gained states
   */
  take(edge, canCircle, isRepeat) {
    const { number } = this.entryOf(edge);
    const here = this.reached[edge.from.number];
    const ready = canCircle ? this.numberLimits.within(here) : here;
    const taken = ready === here ? here : union(this.taken[number], ready);
    if (taken === this.taken[number]) return false;
    /** @param {object} culprit */
    const fail = (culprit) => this.failures.set(culprit, (this.failures.get(culprit) ?? new Set()).add(edge));
    const ends = this.engine.forward(edge, isRepeat ? without(ready, this.taken[number]) : ready, fail);
    const grown = [...ends].map(([vertex, set]) => [vertex.number, union(this.reached[vertex.number], set)]);
    this.taken[number] = taken;
    for (const [vertex, set] of grown) {
      if (set === this.reached[vertex]) continue;
      this.reached[vertex] = set;
      this.history[vertex].sets.push(set);
      this.history[vertex].times.push(++this.clock);
    }
    return here !== this.reached[edge.from.number];
  }

  /** The states of a set from which an edge is known to come to a target. @param {Edge} edge @param {StepTarget} target @param {number} set */
  stepsTo(edge, target, set) {
    const among = intersect(set, this.takenFrom(edge));
    return among && this.engine.backward(edge, target, among);
  }

  /** How many states have been reached, by the facts that matter in each. */
  countStates() {
    const { vertices, relevance, tables } = this.engine;
    const count = stateCounter((level) => tables.all[level].isSwitch);
    const switchesAt = relevance.counterOf(
      tables.all.flatMap(({ fact, isSwitch }) => (isSwitch ? fact : [])),
    );
    const counts = vertices
      .slice(1)
      .map((vertex) => 2 ** (count(this.reached[vertex.number]) + switchesAt(vertex)));
    return Math.min(Number.MAX_VALUE, Math.round(counts.reduce((sum, one) => sum + one, 0)));
  }

  /** The states at a vertex from which some edge has yet to be taken. @param {Vertex} vertex @param {number} scope */
  unexplored(vertex, scope) {
    const reached = this.reachedBy[scope][vertex.number];
    const edges = vertex.edges.filter((edge) => edge.scope <= scope && this.edges.has(edge));
    return without(
      reached,
      edges.reduce((explored, edge) => intersect(explored, this.takenFrom(edge)), reached),
    );
  }
}
