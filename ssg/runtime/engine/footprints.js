// What each node type reads and writes. No reader's page needs this, so it stands apart from the types.

import { evaluate } from "./formula.js";
import { CannotCalculate } from "./step.js";

/** @type {Record<string, (node: StoryNode, nodes: StoryNode[], story: Story) => Footprint>} */
export const footprints = {
  link: (node, nodes, story) => ({ look: node.gated ? gateUse(nodes, story) : {} }),

  choice: (node, nodes, story) => ({
    look: joinUses([{ tests: [node.if] }, node.gated ? gateUse(nodes, story) : {}]),
    apply: { assigns: node.set, always: true },
  }),

  branch(node, nodes) {
    const tests = [node.if];
    for (let at = node.after; at !== undefined; at = nodes[at].after) tests.push(nodes[at].if);
    return { look: { tests } };
  },

  set: (node) => ({ arrive: { tests: [node.if], assigns: node.set, always: node.if === undefined } }),

  ask: (node) => ({ apply: { writes: [node.fact], always: true } }),

  draw: ({ key }) => ({
    arrive: { writes: [`draw:${key}`], always: true },
    leave: { writes: [`draw:${key}`], always: true },
  }),

  option: (node, nodes) => ({ look: { reads: [`draw:${nodes[node.of].key}`] } }),

  puzzle: (node) => ({
    look: { reads: resultFacts(node) },
    apply: { assigns: [...(node.set ?? []), ...(node.fail ?? [])], writes: resultFacts(node) },
  }),

  reveal: (node) => ({
    look: { reads: resultFacts(node) },
    apply: { assigns: node.set, writes: resultFacts(node), always: true },
  }),

  passage: (node, nodes) => ({ look: { reads: resultFacts(nodes[node.of]) } }),
};

/** @param {StoryNode} node */
const resultFacts = (node) => (node.game ? [`result:${node.key}`] : []);

/** What the step itself does on leaving a chapter. @param {Story} story @param {string} chapter @returns {Use} */
export function leavingUse(story, chapter) {
  const visit = story.watched.includes(chapter) ? [`visited:${chapter}`] : [];
  return { writes: [...visit, "unearned"], always: true };
}

/**
 * What a chapter's gate goes by: its puzzles, and the passages around them.
 * @param {StoryNode[]} nodes
 * @param {Story} story
 */
export function gateUse(nodes, story) {
  const watched = nodes.flatMap((node) =>
    node.type === "puzzle" ? [node, ...passagesAround(node, nodes)] : [],
  );
  return joinUses(watched.map((node) => footprintOf(node, nodes, story).look ?? {}));
}

/** From the innermost outwards. @param {StoryNode} node @param {StoryNode[]} nodes */
export function passagesAround(node, nodes) {
  const around = [];
  for (let at = node.inside; at !== undefined; at = nodes[at].inside) around.push(nodes[at]);
  return around;
}

/** @param {Use[]} uses that only look @returns {Use} */
export function joinUses(uses) {
  return { reads: uses.flatMap((use) => use.reads ?? []), tests: uses.flatMap((use) => use.tests ?? []) };
}

/** @type {WeakMap<StoryNode, Footprint>} */
const knownFootprints = new WeakMap();

/** @param {StoryNode} node @param {StoryNode[]} nodes its chapter's @param {Story} story @returns {Footprint} */
export function footprintOf(node, nodes, story) {
  const footprint = knownFootprints.get(node) ?? footprints[node.type]?.(node, nodes, story) ?? {};
  knownFootprints.set(node, footprint);
  return footprint;
}

/** @param {Footprint} footprint */
export function assignmentsOf({ apply, leave, arrive, finish }) {
  return [apply, leave, arrive, finish].flatMap((use) => use?.assigns ?? []);
}

/** Every fact that a use can read before it assigns anything. @param {Story} story @param {Use} use */
export function factsLookedAt(story, { reads = [], tests = [] }) {
  return reads.concat(...tests.map((test) => traitsOf(story, test).reads));
}

/** @typedef {{reads: string[], rolls: boolean}} Traits */

/** @type {Traits} */
const OF_A_CONSTANT = { reads: [], rolls: false };

/** @type {WeakMap<object, Traits>} */
const knownTraits = new WeakMap();

/**
 * The facts that a formula can read, and whether it can roll. Each operation is tried to find that out,
 * so no list of them is kept here.
 * @param {Story} story
 * @param {Formula | undefined} formula
 * @returns {Traits}
 */
export function traitsOf(story, formula) {
  if (!Array.isArray(formula)) return OF_A_CONSTANT;
  const known = knownTraits.get(formula);
  if (known) return known;
  const [name, ...operands] = formula;
  const inner = operands.map((operand) => traitsOf(story, operand));
  const reads = new Set(inner.flatMap((traits) => traits.reads));
  let rolls = inner.some((traits) => traits.rolls);
  /** @param {unknown} _ @param {string | symbol} fact */
  const note = (_, fact) => !!reads.add(String(fact));
  /** @type {Chance} */
  const chance = ({ low }) => {
    rolls = true;
    return low;
  };
  const state = { chapter: story.start, facts: new Proxy({}, { get: note, has: note }) };
  try {
    const isNaming = operands.every((operand) => typeof operand === "string");
    evaluate({ story, state, chance }, isNaming ? formula : [name, ...operands.map(() => 1)]);
  } catch (error) {
    if (!(error instanceof CannotCalculate)) throw error;
  }
  const traits = { reads: [...reads], rolls };
  knownTraits.set(formula, traits);
  return traits;
}
