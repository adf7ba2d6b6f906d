// Finds a route to each finding: a shortest one by going step by step, or else one from the search's history.

import { startingState } from "../runtime/engine/step.js";
import { addTo } from "./formulas.js";
import { nameOf } from "./observer.js";
import { playRolledMove } from "./route.js";
import { budget, withinBudget } from "./sets/budget.js";
import { hold, NONE, release } from "./sets/nodes.js";
import { intersect, oneOf, union, without } from "./sets/operations.js";

/** Up to this much work, all the shortest routes are compared, so that the first in the story's own order is chosen. */
const WORK_TO_COMPARE = 3e6;

/**
 * @typedef {import("./search.js").Search} Search
 * @typedef {object} Layer some states, by vertex
 * @property {Vertex[]} vertices
 * @property {number[]} sets
 * @property {Set<Edge>} [edges] those that lead to it from the layer before, if that is known
 */

/** @param {Iterable<[Vertex, number]>} entries @returns {Layer} */
function layerOf(entries) {
  const filled = [...entries].filter(([, set]) => set !== NONE);
  return { vertices: filled.map(([vertex]) => vertex), sets: hold(filled.map(([, set]) => set)) };
}

/** @param {Layer} layer @param {Edge} edge */
const mayComeBy = ({ edges }, edge) => edges?.has(edge) ?? true;

/** @param {Layer} layer @returns {StepTarget} */
const targetAt = ({ vertices, sets }) => ({ at: (vertex) => sets[vertices.indexOf(vertex)] ?? NONE });

export class RouteFinder {
  /** @param {Search} search @param {Map<string, RoutedFinding>} routedFindings gains the routes */
  constructor(search, routedFindings) {
    this.search = search;
    this.engine = search.engine;
    this.routedFindings = routedFindings;
    /** @type {Set<PendingFinding>} */
    this.routed = new Set();
    /** @type {Edge[][]} by vertex */
    this.into = this.engine.vertices.map(() => []);
    for (const [edge, { ends }] of search.edges) for (const { number } of ends) this.into[number].push(edge);
    /** The fewest steps to each vertex, if every edge were open. */
    this.distances = new Map([[this.engine.vertices[0], 0]]);
    for (const [vertex, steps] of this.distances)
      for (const end of vertex.edges.flatMap((edge) => search.entryOf(edge).ends))
        if (!this.distances.has(end)) this.distances.set(end, steps + 1);
  }

  /** @param {Vertex} vertex @param {number} scope */
  edgesFrom(vertex, scope) {
    return vertex.edges.filter((edge) => edge.scope <= scope && this.search.edges.has(edge));
  }

  /** @param {PendingFinding[]} pendingFindings all of one reach @returns {Task} */
  *findShortest(pendingFindings) {
    const { scope } = pendingFindings[0];
    const known = hold(this.engine.vertices.map(({ number }) => (number ? NONE : this.search.reached[0])));
    const layers = [layerOf([[this.engine.vertices[0], known[0]]])];
    const workBefore = budget.work;
    /** @type {Set<PendingFinding>[]} by vertex */
    const findingsAt = known.map(() => new Set());
    for (const finding of pendingFindings)
      for (const { vertex } of finding.finals) findingsAt[vertex.number].add(finding);
    try {
      for (let left = pendingFindings.length, layer = layers[0]; layer.vertices.length; layers.push(layer)) {
        for (const finding of new Set(layer.vertices.flatMap(({ number }) => [...findingsAt[number]]))) {
          if (this.routed.has(finding)) continue;
          const { at } = targetAt(layer);
          const last = yield* withinBudget(() => this.finalStates(finding, at));
          const compares = budget.work - workBefore < WORK_TO_COMPARE;
          if (last.vertices.length)
            yield* this.follow(finding, yield* this.narrow(layers, last, compares), true);
          release(last.sets);
          if (last.vertices.length && !--left) return;
        }
        layer = yield* this.nextLayer(layer, known, scope);
      }
    } finally {
      for (const sets of [known, ...layers.map((layer) => layer.sets)]) release(sets);
    }
  }

  /** @param {PendingFinding} finding @param {StepTarget["at"]} among */
  finalStates({ finals, sets }, among) {
    /** @type {Map<Vertex, number>} */
    const found = new Map();
    for (const [at, { vertex }] of finals.entries()) addTo(found, vertex, intersect(sets[at], among(vertex)));
    return layerOf(found);
  }

  /** The states one step further on. @param {Layer} layer @param {number[]} known @param {number} scope @returns {Task<Layer>} */
  *nextLayer({ vertices, sets }, known, scope) {
    const next = { ...layerOf([]), edges: new Set() };
    for (const [at, from] of vertices.entries()) {
      for (const edge of this.edgesFrom(from, scope)) {
        yield* withinBudget(() => {
          for (const [vertex, set] of this.engine.forward(edge, sets[at])) {
            const fresh = without(set, known[vertex.number]);
            if (fresh === NONE) continue;
            next.edges.add(edge);
            if (!next.vertices.includes(vertex)) next.vertices.push(vertex);
            const index = next.vertices.indexOf(vertex);
            next.sets[index] = union(next.sets[index] ?? NONE, fresh);
          }
        });
      }
    }
    for (const [at, { number }] of next.vertices.entries())
      known[number] = yield* withinBudget(() => union(known[number], next.sets[at]));
    return next;
  }

  /**
   * Cuts layers down to the states that lead to the last.
   * @param {Layer[]} layers
   * @param {Layer} last part of the last of them
   * @param {boolean} keepsAll else it keeps one state of each
   * @returns {Task<Layer[]>} without the first
   */
  *narrow(layers, last, keepsAll) {
    const narrowed = [];
    let later = keepsAll
      ? last
      : yield* withinBudget(() => layerOf([[last.vertices[0], oneOf(last.sets[0])]]));
    for (let at = layers.length - 1; at > 0; at--) {
      const [layer, whole] = [layers[at - 1], layers[at]];
      narrowed.push({ ...later, edges: whole.edges });
      later = yield* withinBudget(() => {
        /** @type {Map<Vertex, number>} */
        const leading = new Map();
        for (const edge of new Set(later.vertices.flatMap(({ number }) => this.into[number]))) {
          const among = mayComeBy(whole, edge) ? targetAt(layer).at(edge.from) : NONE;
          const set = among && this.engine.backward(edge, targetAt(later), among);
          if (set && !keepsAll) return layerOf([[edge.from, oneOf(set)]]);
          addTo(leading, edge.from, set);
        }
        return layerOf(leading);
      });
    }
    return narrowed.reverse();
  }

  /** Goes back from a finding, always to the state that the search found earliest. @param {PendingFinding} finding @returns {Task} */
  *findAny(finding) {
    const { search } = this;
    /** @param {[Vertex, number][]} candidates */
    const earliest = (candidates) => {
      const dated = candidates.flatMap(([vertex, set]) =>
        set === NONE ? [] : (this.firstOf(vertex, set) ?? []),
      );
      const first = dated.reduce((a, b) => (b.time < a.time ? b : a), dated[0]);
      return first && layerOf([[first.vertex, oneOf(first.set)]]);
    };
    let layer = yield* withinBudget(() =>
      earliest(finding.finals.map(({ vertex }, at) => [vertex, finding.sets[at]])),
    );
    if (!layer) return;
    const layers = [];
    while (layer.vertices[0].number) {
      layers.push(layer);
      const edges = this.into[layer.vertices[0].number].filter((edge) => edge.scope <= finding.scope);
      const target = targetAt(layer);
      layer = yield* withinBudget(() =>
        earliest(
          edges.map((edge) => [edge.from, this.engine.backward(edge, target, search.takenFrom(edge))]),
        ),
      );
    }
    const isShortest = finding.finals.every(
      ({ vertex }) => (this.distances.get(vertex) ?? 0) >= layers.length,
    );
    yield* this.follow(finding, layers.reverse(), isShortest);
  }

  /** The states of a set that the search found first, and when. @param {Vertex} vertex @param {number} set */
  firstOf(vertex, set) {
    const { sets, times } = this.search.history[vertex.number];
    let low = 0;
    for (let high = sets.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (intersect(set, sets[middle]) === NONE) low = middle + 1;
      else high = middle;
    }
    return low < sets.length ? { vertex, time: times[low], set: intersect(set, sets[low]) } : undefined;
  }

  /**
   * Plays a real game through one layer after another, and records it.
   * @param {PendingFinding} finding
   * @param {Layer[]} layers
   * @param {boolean} shortest
   * @returns {Task}
   */
  *follow(finding, layers, shortest) {
    const { engine } = this;
    const { story, tables, relevance } = engine;
    /** @type {RolledMove[]} */
    const rolledMoves = [];
    let [state, vertex] = [startingState(story), engine.vertices[0]];
    /** @param {{edge: Edge, target: StepTarget}[]} options */
    const step = (options) => {
      for (const { edge, target } of options) {
        const rolledMove = engine.moveTowards(edge, target, state);
        if (!rolledMove) continue;
        const {
          state: after,
          rolls,
          culprit,
        } = playRolledMove(story, state, rolledMove, (origin) => relevance.kept.has(origin));
        const end = after && engine.rests.get(after.chapter)?.vertex;
        if (end ? !tables.has(target.at(end), after) : culprit !== target.culprit) break;
        rolledMoves.push({ move: rolledMove.move, rolls: rolls.map(({ value }) => value) });
        [state, vertex] = [after ?? state, end ?? vertex];
        return;
      }
      throw new Error(`The search and the engine disagree about a step from “${vertex.id}”.`);
    };
    for (const layer of layers) {
      const edges = this.edgesFrom(vertex, finding.scope).filter(
        (edge) =>
          mayComeBy(layer, edge) &&
          this.search.entryOf(edge).ends.some((end) => layer.vertices.includes(end)),
      );
      yield* withinBudget(() => step(edges.map((edge) => ({ edge, target: targetAt(layer) }))));
      release(layer.sets);
    }
    const { finals, sets, scope, ...subject } = finding;
    const from = vertex;
    const lastSteps = finals.flatMap((final, at) =>
      final.step && final.vertex === vertex && tables.has(sets[at], state) ? final.step : [],
    );
    if (finals[0].step) yield* withinBudget(() => step(lastSteps));
    // A fall is reported where it ends, and at its node if that is in the same chapter.
    const fall = finals[0].step && !finals[0].step.target.culprit;
    const where = fall
      ? { chapter: vertex.id, node: from === vertex ? rolledMoves.at(-1)?.move?.node : undefined }
      : {};
    this.routedFindings.set(nameOf(finding), { ...subject, ...where, rolledMoves, shortest });
    this.routed.add(finding);
  }
}
