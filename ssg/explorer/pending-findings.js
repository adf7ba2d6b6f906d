// Findings that one state or one step is enough to show.

import { isDoubt } from "./doubts.js";
import { PAST_ENDINGS } from "./graph.js";
import { nameOf } from "./observer.js";
import { withinBudget } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { without } from "./sets/operations.js";

/** The findings that need a route, each by the plainest kind of route that leads to it. */
export class PendingFindings {
  constructor() {
    /** @type {Map<string, PendingFinding>} */
    this.byName = new Map();
  }

  /** @param {FindingSubject} subject @param {number} scope @param {PendingFinding["finals"][0]} final @param {number} set */
  add(subject, scope, final, set) {
    if (set === NONE) return;
    const finding = this.byName.get(nameOf(subject)) ?? { ...subject, scope, finals: [], sets: hold() };
    this.byName.set(nameOf(subject), finding);
    if (finding.scope !== scope) return;
    finding.finals.push(final);
    finding.sets.push(set);
  }
}

/**
 * Tells the observer what the search has seen, and adds the endings, unmet assumptions and failures.
 * @param {import("./search.js").Search} search
 * @param {import("./observer.js").Observer} observer
 * @param {PendingFindings} pendingFindings
 * @returns {Task}
 */
export function* lookOver(search, observer, pendingFindings) {
  const { engine } = search;
  for (const [scope, reached] of search.reachedBy.entries()) {
    for (const vertex of engine.vertices.slice(1)) {
      const { id: chapter, number } = vertex;
      const ending = { code: "ending", chapter };
      if (vertex.ends && scope <= PAST_ENDINGS && vertex.finale !== undefined)
        yield* withinBudget(() =>
          pendingFindings.add(ending, scope, { vertex }, engine.ended(vertex, reached[number])),
        );
      else if (
        vertex.ends &&
        scope <= PAST_ENDINGS &&
        (reached[number] !== NONE || observer.seen.has(chapter))
      )
        pendingFindings.add(ending, scope, { vertex }, ALL);
      if (reached[number] === (search.reachedBy[scope - 1]?.[number] ?? NONE)) continue;
      const counts = scope <= PAST_ENDINGS || search.passed.has(vertex);
      if (counts && !observer.seen.has(chapter)) observer.seen.set(chapter, []);
      const seen = observer.seen.get(chapter) ?? [];
      for (const [node, one] of vertex.nodes.entries()) {
        if (!engine.relevance.kept.has(one) || (seen[node] && !one.assumes)) continue;
        yield* withinBudget(() => {
          const shown = engine.shown(vertex, node, reached[number]);
          if (shown !== NONE) seen[node] = true;
          const edge = one.game && vertex.edges.find(({ index }) => index === node);
          one.assumes?.forEach((assumption, detail) => {
            const met = edge && !isDoubt(one, detail) ? engine.offered(edge, shown) : shown;
            const unmet = without(met, engine.recorder.condition(assumption).where(met));
            pendingFindings.add(
              { code: "unmet-assumption", chapter, node, detail, opens: node },
              scope,
              { vertex },
              unmet,
            );
          });
        });
      }
    }
    for (const [culprit, edges] of search.failures) {
      const target = { at: () => NONE, culprit };
      for (const edge of [...edges].filter((one) => one.scope <= scope)) {
        yield* withinBudget(() => {
          const failing = search.stepsTo(edge, target, reached[edge.from.number]);
          pendingFindings.add(
            observer.failureOf(culprit),
            scope,
            { vertex: edge.from, step: { edge, target } },
            failing,
          );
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
export function* lookOverOpeners({ engine, reached }, { seen, neverOffered }) {
  for (const { id, number, nodes, edges } of engine.vertices.slice(1)) {
    const shown = seen.get(id) ?? [];
    for (const [index, { of }] of nodes.entries()) {
      if (of === undefined || shown[index] || !shown[of]) continue;
      const edge = edges.find((one) => one.index === of);
      if (!edge || !engine.matters(edge)) continue;
      yield* withinBudget(() => {
        if (engine.offered(edge, reached[number]) === NONE) neverOffered.push([id, of]);
      });
    }
  }
}

/**
 * Tells the observer of the chapters that steps pass through, of each {goto} that is taken, and of the
 * text that one carries along.
 * @param {import("./search.js").Search} search
 * @param {import("./observer.js").Observer} observer
 * @returns {Task}
 */
export function* lookOverPassing({ engine, passed }, { seen, neverOffered }) {
  for (const [vertex, sets] of engine.passing) {
    const shown = seen.get(vertex.id) ?? [];
    if (passed.has(vertex)) seen.set(vertex.id, shown);
    for (const [index, set] of sets.entries()) {
      if (set === NONE) continue;
      yield* withinBudget(() => {
        const isLater = vertex.nodes[index].type === "later";
        const taken = isLater
          ? engine.shown(vertex, index, set)
          : engine.showQuestion(vertex, index)?.where(set);
        if (!taken) return;
        shown[index] = true;
        for (let node = 0; isLater && node < index; node++) {
          if (
            shown[node] ||
            !engine.relevance.kept.has(vertex.nodes[node]) ||
            !engine.shown(vertex, node, taken)
          )
            continue;
          shown[node] = true;
          neverOffered.push([vertex.id, node]);
        }
      });
    }
  }
}
