// The order of facts in the diagrams, which decides their size: facts that change together belong together.

import { factsLookedAt, leavingUse, passagesAround, traitsOf } from "../runtime/engine/footprints.js";

const PASSES = 40;

/**
 * @param {Story} story
 * @param {Vertex[]} vertices in the order that a reader might meet them
 * @param {import("./relevance.js").Relevance} relevance
 * @returns {string[]} from the top of a diagram to its bottom
 */
export function orderFacts(story, vertices, { facts, kept }) {
  // At the top, a position splits a set into its parts at no cost.
  const positions = new Set(
    vertices.flatMap(({ footprints }) => footprints.flatMap((one) => one.positions ?? [])),
  );
  const matters = new Set(facts.filter((fact) => !positions.has(fact)));
  const groups = vertices
    .flatMap((vertex) => groupsAt(story, vertex, kept))
    .map((group) => [...new Set(group)].filter((fact) => matters.has(fact)));
  const names = [...new Set([...groups.flat(), ...matters])];
  const numbers = new Map(names.map((fact, number) => [fact, number]));
  const distinct = new Map(
    groups.filter((group) => group.length > 1).map((group) => [`${group.toSorted()}`, group]),
  );
  const numbered = [...distinct.values()].map((group) => group.map((fact) => numbers.get(fact) ?? 0));
  const rest = drawTogether(names.length, numbered).map((number) => names[number]);
  return [...facts.filter((fact) => positions.has(fact)), ...rest];
}

/** For each thing that changes facts, those and the facts that it goes by. @param {Story} story @param {Vertex} vertex @param {Set<object>} kept */
function groupsAt(story, vertex, kept) {
  const { nodes, footprints } = vertex;
  const groups = footprints.flatMap(({ apply, arrive, finish }, index) =>
    [apply, arrive, finish].flatMap((use) => {
      if (!use || !kept.has(nodes[index])) return [];
      const assigns = use.assigns?.filter((assignment) => kept.has(assignment)) ?? [];
      const written = [...(use.writes ?? []), ...assigns.map(({ fact }) => fact)];
      if (!written.length) return [];
      const looks = [nodes[index], ...passagesAround(nodes[index], nodes)].map(
        (one) => footprints[nodes.indexOf(one)].look,
      );
      const read = [use, ...looks].flatMap((one) => factsLookedAt(story, one ?? {}));
      return [
        written,
        [...written, ...read, ...assigns.flatMap(({ value }) => traitsOf(story, value).reads)],
      ];
    }),
  );
  const visit = leavingUse(story, vertex.id).writes ?? [];
  return [...groups, [...visit, ...(visit.length > 1 ? (groups[0] ?? []) : [])]];
}

/**
 * Moves each fact towards the middles of its groups, again and again, and keeps the order in which the
 * groups are narrowest. A fact that is in many groups, such as a score, pulls on each of them less.
 * @param {number} count
 * @param {number[][]} groups
 */
function drawTogether(count, groups) {
  let order = Array.from({ length: count }, (_, fact) => fact);
  const degrees = order.map(() => 0);
  for (const group of groups) for (const fact of group) degrees[fact]++;
  let best = { order, cost: Number.POSITIVE_INFINITY };
  for (let pass = 0; pass < PASSES; pass++) {
    const positions = order.map(() => 0);
    order.forEach((fact, position) => {
      positions[fact] = position;
    });
    const [pulls, weights] = [positions.map((position) => position / 100), positions.map(() => 1 / 100)];
    let cost = 0;
    for (const group of groups) {
      const middle =
        sumOf(group, (fact) => positions[fact] / degrees[fact]) / sumOf(group, (fact) => 1 / degrees[fact]);
      cost += sumOf(group, (fact) => Math.abs(positions[fact] - middle) / degrees[fact]);
      for (const fact of group) {
        pulls[fact] += middle / group.length;
        weights[fact] += 1 / group.length;
      }
    }
    if (cost < best.cost) best = { order, cost };
    order = order.toSorted((a, b) => pulls[a] / weights[a] - pulls[b] / weights[b]);
  }
  return best.order;
}

/** @param {number[]} facts @param {(fact: number) => number} term */
const sumOf = (facts, term) => facts.reduce((sum, fact) => sum + term(fact), 0);
