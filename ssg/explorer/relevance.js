/**
 * Works out from the footprints which facts can still affect a finding at each vertex, and which nodes
 * and assignments touch those. States that differ only in the rest are one state. Sets of facts are bits.
 */

import { factsLookedAt, leavingUse, traitsOf } from "../runtime/engine/footprints.js";
import { nodeTypes } from "../runtime/engine/registry.js";
import { mayFail } from "./ranges.js";
import { withinBudget } from "./sets/budget.js";

/**
 * @typedef {object} Relevance
 * @property {Set<object>} kept the nodes and assignments that matter
 * @property {Use[]} uses all that matter
 * @property {string[]} facts those that matter anywhere
 * @property {(vertex: Vertex) => string[]} neededAt
 * @property {(facts: string[]) => (vertex: Vertex) => number} counterOf how many of these are needed at a vertex
 * @property {(vertex: Vertex) => string[]} droppedAt what a step can bring there that is needed no more
 */

/**
 * @param {WholeStory} story
 * @param {Vertex[]} vertices
 * @param {Map<string, import("./ranges.js").Range>} ranges
 * @param {(vertex: Vertex, index: number) => boolean} isInDoubt whether a node has yet to be seen on show, or to be solvable
 * @param {Use[]} everywhere what can be looked at in any chapter
 * @returns {Task<Relevance>}
 */
export function* relevanceIn(story, vertices, ranges, isInDoubt, everywhere) {
  /** @type {Map<string, bigint>} */
  const bits = new Map();
  /** @param {string[]} facts */
  const bitsOf = (facts) =>
    facts.reduce((all, fact) => {
      if (!bits.has(fact)) bits.set(fact, 1n << BigInt(bits.size));
      return all | (bits.get(fact) ?? 0n);
    }, 0n);
  /** @type {Set<object>} */
  const kept = new Set();
  const neededEverywhere = bitsOf(everywhere.flatMap((use) => factsLookedAt(story, use)));
  /** What is needed while the reader is at a vertex, and just before arriving there. */
  const resting = vertices.map(({ number }) => (number ? neededEverywhere : 0n));
  const entering = vertices.map(() => 0n);
  /** The same for coming back to it, which is no arrival. */
  const resuming = [...entering];

  /** @param {Assignment} assignment */
  const isRisky = (assignment) => mayFail(story, assignment, ranges);

  /**
   * Turns what is needed after a use into what is needed before it.
   * @param {object} node
   * @param {Use | undefined} use
   * @param {bigint} after
   */
  const pullBack = (node, use, after) => {
    if (!use) return after;
    const { assigns = [], writes = [], always, sends } = use;
    const changed = bitsOf([...writes, ...assigns.map(({ fact }) => fact)]);
    if (!kept.has(node) && !(after & changed) && !sends?.length && !assigns.some(isRisky)) return after;
    kept.add(node);
    // It may look before or after it assigns.
    const looks = bitsOf(factsLookedAt(story, use));
    let needed = after | looks;
    for (const assignment of assigns.toReversed()) {
      const target = bitsOf([assignment.fact]);
      if (!kept.has(assignment) && !(needed & target) && !isRisky(assignment)) continue;
      kept.add(assignment);
      needed = (always ? needed & ~target : needed) | bitsOf(traitsOf(story, assignment.value).reads);
    }
    const overwritten = always && !assigns.length ? bitsOf(writes) : 0n;
    return (needed & ~overwritten) | looks;
  };

  /** @param {Vertex} vertex @param {Phase} phase @param {bigint} after @param {bigint} ifSent */
  const pullThrough = (vertex, phase, after, ifSent = 0n) =>
    vertex.footprints.reduceRight((needed, { [phase]: use }, index) => {
      return pullBack(vertex.nodes[index], use, use?.sends ? needed | ifSent : needed);
    }, after);

  /** @param {Vertex} vertex @param {Vertex[]} targets */
  const beforeLeaving = (vertex, targets, needs = entering) => {
    if (!targets.length) return 0n;
    const beyond = targets.reduce((all, { number }) => all | needs[number], 0n);
    return pullThrough(vertex, "leave", pullBack(vertex, leavingUse(story, vertex.id), beyond));
  };

  /** @param {Vertex} vertex @returns {boolean} whether anything changed */
  const update = (vertex) => {
    const { number, nodes, footprints } = vertex;
    const progress = () => [resting[number], entering[number], resuming[number], kept.size];
    const before = progress();
    const ifSent = beforeLeaving(vertex, vertex.sendsTo);
    const finishing = pullThrough(vertex, "finish", resting[number], ifSent);
    let needed = resting[number];
    for (const { index = -1, leadsTo, mayStay } of vertex.edges) {
      const needs = nodeTypes[nodes[index]?.type]?.resumes ? resuming : entering;
      const after = beforeLeaving(vertex, leadsTo, needs) | (mayStay ? finishing : 0n);
      // Any step gives the nodes that finish it their turn.
      if (nodes[index] && (leadsTo.length || footprints.some((uses) => uses.finish))) kept.add(nodes[index]);
      needed |= pullBack(nodes[index], footprints[index]?.apply, after);
    }
    for (let index = nodes.length - 1; index >= 0; index--) {
      const node = nodes[index];
      if (
        !kept.has(node) &&
        !node.assumes &&
        !(vertex.ends && index === vertex.finale) &&
        !isInDoubt(vertex, index)
      )
        continue;
      kept.add(node);
      if (node.inside !== undefined) kept.add(nodes[node.inside]);
      needed |= bitsOf(factsLookedAt(story, footprints[index].look ?? {}));
      needed |= bitsOf(factsLookedAt(story, { tests: node.assumes }));
    }
    resting[number] = needed;
    resuming[number] |= finishing;
    entering[number] |= pullThrough(vertex, "arrive", finishing, ifSent);
    return progress().some((now, at) => now !== before[at]);
  };

  /** @type {Vertex[][]} */
  const earlier = vertices.map(() => []);
  for (const vertex of vertices)
    for (const { number } of new Set([...vertex.sendsTo, ...vertex.edges.flatMap((edge) => edge.leadsTo)]))
      earlier[number].push(vertex);
  const stale = new Set(vertices);
  // Passes go each way in turn, since edges lead back as well as on.
  for (let order = vertices.toReversed(); stale.size; order = order.toReversed()) {
    for (const vertex of order) {
      if (!stale.delete(vertex)) continue;
      yield* withinBudget(() => {
        while (update(vertex)) for (const other of earlier[vertex.number]) stale.add(other);
      });
    }
  }

  const names = [...bits.keys()];
  /** @param {bigint} set */
  const factsIn = (set) => {
    const digits = set.toString(16);
    return [...digits.matchAll(/[^0]/g)].flatMap(({ 0: digit, index }) =>
      [0, 1, 2, 3].flatMap((bit) =>
        (Number.parseInt(digit, 16) >> bit) & 1 ? names[4 * (digits.length - 1 - index) + bit] : [],
      ),
    );
  };
  /** What a state can hold while a step is at a vertex, without what it brought there. @param {Vertex} vertex */
  const heldAt = (vertex) => {
    const uses = [
      leavingUse(story, vertex.id),
      ...vertex.footprints.flatMap((all) => [all.apply, all.leave, all.arrive, all.finish]),
    ];
    const written = uses.flatMap((use) => [
      ...(use?.writes ?? []),
      ...(use?.assigns ?? []).map(({ fact }) => fact),
    ]);
    return written.reduce((all, fact) => all | (bits.get(fact) ?? 0n), resting[vertex.number]);
  };
  const held = vertices.map(heldAt);
  const uses = [...keptUses(vertices, kept), ...everywhere];
  const read = uses.flatMap((use) => [
    ...factsLookedAt(story, use),
    ...(use.assigns ?? []).flatMap(({ fact, value }) => [fact, ...traitsOf(story, value).reads]),
  ]);
  return {
    kept,
    uses,
    facts: [...new Set(read)],
    neededAt: (vertex) => factsIn(resting[vertex.number]),
    counterOf(facts) {
      const counted = bitsOf(facts);
      return ({ number }) => (resting[number] & counted).toString(2).replaceAll("0", "").length;
    },
    droppedAt(vertex) {
      const passed = new Set([vertex, ...earlier[vertex.number]]);
      for (const other of passed)
        if (other.sendsTo.length) for (const one of earlier[other.number]) passed.add(one);
      return factsIn(
        [...passed].reduce((all, { number }) => all | held[number], 0n) & ~resting[vertex.number],
      );
    },
  };
}

/** Every use by a node that matters. @param {Vertex[]} vertices @param {Set<object>} kept @returns {Use[]} */
function keptUses(vertices, kept) {
  return vertices.flatMap(({ nodes, footprints }) =>
    footprints.flatMap(({ look, apply, leave, arrive, finish }, index) =>
      kept.has(nodes[index])
        ? [look, apply, leave, arrive, finish, { tests: nodes[index].assumes }].flatMap((use) =>
            use ? { ...use, assigns: use.assigns?.filter((assignment) => kept.has(assignment)) } : [],
          )
        : [],
    ),
  );
}
