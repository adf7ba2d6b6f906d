// What each node type reads and writes. No reader's page needs this, so it stands apart from the types.

import "./afresh.js";
import "./dice.js";
import "./lists.js";
import "./puzzle-moves.js";
import "./rounding.js";
import "./standard-form.js";
import { evaluate } from "./formula.js";
import { optionAround } from "./pool.js";
import { nodeTypes } from "./registry.js";
import { CannotCalculate } from "./step.js";

/** @type {Record<string, (node: StoryNode, nodes: StoryNode[], story: Story) => Footprint>} */
export const footprints = {
  link: (node, nodes, story) => ({ look: node.gated ? gateUse(nodes, story) : {} }),

  choice: choiceFootprint,

  return(node, nodes, story) {
    const { look = {}, apply } = choiceFootprint(node, nodes, story);
    const back = { reads: ["landmark"] };
    return { look: joinUses([look, back]), apply: { ...apply, ...back, sends: node.sends } };
  },

  landmark: () => ({ finish: { writes: ["landmark"], always: true } }),

  goto: (node) => ({ look: { tests: [node.if] }, arrive: { tests: [node.if], sends: [node.to] } }),

  tally: (node) => ({ leave: { assigns: node.set, always: true } }),

  whenever({ position }, _, story) {
    const facts = [`true:${position}`, "due"];
    return { finish: { tests: [story.whenever?.[position].if], reads: facts, writes: facts } };
  },

  continue(_, nodes, story) {
    const sends = story.whenever?.map((rule) => rule.to);
    const looks = joinUses([{ reads: ["due", "opened"] }, conversationUse(nodes, story)]);
    return {
      apply: { reads: ["due"], writes: ["due"], sends, always: true },
      finish: { ...looks, writes: ["due", "opened"], sends },
    };
  },

  conversation(node, nodes) {
    const afresh = { writes: markersOf(nodes), always: true };
    return { arrive: afresh, leave: node.kept ? undefined : afresh, positions: afresh.writes };
  },

  stretch: conversationFootprint,
  reply: conversationFootprint,
  fork: conversationFootprint,
  "forking-branch": conversationFootprint,

  "fork-option"(node, nodes, story) {
    const { look, apply } = choiceFootprint(node, nodes, story);
    const marked = node.to ? [] : [...markersOf(nodes), ...openingFacts(story)];
    return { look, apply: { ...apply, writes: [...(apply?.writes ?? []), ...marked] } };
  },

  later(node, nodes, story) {
    const look = joinUses([conversationUse(nodes, story), { tests: [node.if] }]);
    const sends = node.to ? [node.to] : undefined;
    return { look, finish: { ...look, assigns: node.set, writes: markersOf(nodes).slice(1), sends } };
  },

  branch(node, nodes) {
    const tests = [node.if];
    for (let at = node.after; at !== undefined; at = nodes[at].after) tests.push(nodes[at].if);
    return { look: { tests } };
  },

  set: (node) => ({ arrive: { tests: [node.if], assigns: node.set, always: node.if === undefined } }),

  ask: (node) => ({ apply: { writes: [node.fact], always: true } }),

  draw: ({ key, kept }) => ({
    arrive: { writes: [`draw:${key}`], always: true },
    leave: kept ? undefined : { writes: [`draw:${key}`], always: true },
  }),

  option: (node, nodes) => ({ look: { reads: [`draw:${nodes[node.of].key}`] } }),

  pool(node, nodes) {
    const around = optionAround(node, nodes);
    const own = [`pool:${node.key}`];
    const arrive = { reads: around ? [...own, `dealt:${around.key}`] : own, writes: own };
    return { arrive, positions: [...own, `dealing:${node.key}`] };
  },

  "pool-option"(node, nodes) {
    const [{ key }, dealt] = [nodes[node.of], `dealt:${node.key}`];
    const reads = [`pool:${key}`, dealt];
    return { look: { reads: [dealt] }, arrive: { reads, writes: [...reads, `dealing:${key}`] } };
  },

  "dealt-set"(node, nodes) {
    const reads = [`dealing:${nodes[nodes[node.inside ?? 0].of].key}`];
    return { arrive: { reads, tests: [node.if], assigns: node.set } };
  },

  "pool-end"(node, nodes) {
    const { key } = nodes[node.of];
    return { arrive: { reads: [`pool:${key}`], writes: [`pool:${key}`, `dealing:${key}`] } };
  },

  puzzle: (node, _, story) => ({
    look: { reads: resultFacts(node), tests: [node.solvable, node.fallible] },
    apply: {
      assigns: [...(node.set ?? []), ...(node.fail ?? [])],
      writes: [...resultFacts(node), ...openingFacts(story)],
    },
  }),

  reveal: (node, _, story) => ({
    look: { reads: resultFacts(node) },
    apply: { assigns: node.set, writes: [...resultFacts(node), ...openingFacts(story)], always: true },
    arrive: node.afresh ? { writes: resultFacts(node), always: true } : undefined,
  }),

  passage: (node, nodes) => ({ look: { reads: resultFacts(nodes[node.of]) } }),

  scene: ({ fact }) => ({ leave: { writes: [fact], always: true } }),

  spot: (node, _, story) => ({
    look: spotUse(node),
    apply: {
      reads: node.set && resultFacts(node),
      assigns: node.set,
      writes: [...resultFacts(node), node.fact, ...openingFacts(story)],
      always: !node.set,
    },
  }),

  "spot-passage": (node, nodes) => ({ look: spotUse(nodes[node.of]) }),

  timer: (_, nodes, story) => ({
    look: joinUses([{ reads: ["late"] }, conversationUse(nodes, story)]),
    apply: { writes: ["late"], always: true },
    befalls: true,
  }),
};

/** @param {StoryNode} node */
const resultFacts = (node) => (node.game ? [`result:${node.key}`] : []);

/** @param {StoryNode} spot @returns {Use} */
const spotUse = (spot) => ({ reads: spot.game ? [spot.fact] : [], tests: [spot.if] });

/** @param {Story} story */
const openingFacts = (story) => (story.whenever ? ["opened"] : []);

/** @param {StoryNode} node @param {StoryNode[]} nodes @param {Story} story @returns {Footprint} */
function choiceFootprint(node, nodes, story) {
  const result = node.key ? [`result:${node.key}`] : [];
  return {
    look: joinUses([
      { tests: [node.if], reads: node.once ? result : [] },
      node.gated ? gateUse(nodes, story) : {},
    ]),
    apply: { assigns: node.set, writes: result, always: true },
  };
}

/** The facts that say how far a chapter with forks has got. @param {StoryNode[]} nodes */
function markersOf(nodes) {
  const chapter = nodes.find((node) => node.type === "conversation")?.chapter;
  return chapter ? [`picked:${chapter}`, `reached:${chapter}`] : [];
}

/** @type {WeakMap<StoryNode[], Use>} */
const knownConversations = new WeakMap();

/**
 * What decides how much of a chapter shows: the markers, all that can wait, and the branches around that.
 * @param {StoryNode[]} nodes
 * @param {Story} story
 */
function conversationUse(nodes, story) {
  const known = knownConversations.get(nodes);
  if (known) return known;
  const deciding = nodes.flatMap((node) =>
    node.blocks || node.mark || node.type === "forking-branch" ? [node, ...passagesAround(node, nodes)] : [],
  );
  const uses = [...new Set(deciding)].flatMap((node) => {
    if (node.type.endsWith("branch")) return footprints.branch(node, nodes, story).look ?? [];
    const isOffer = node.type === "fork-option" || (node.blocks && node.type !== "fork");
    return (isOffer && footprints[node.type]({ ...node, gated: false }, nodes, story).look) || [];
  });
  const { reads, tests } = joinUses([{ reads: markersOf(nodes) }, ...uses]);
  const use = { reads: [...new Set(reads)], tests: [...new Set(tests)] };
  knownConversations.set(nodes, use);
  return use;
}

/** @param {StoryNode} _ @param {StoryNode[]} nodes @param {Story} story @returns {Footprint} */
function conversationFootprint(_, nodes, story) {
  return { look: conversationUse(nodes, story) };
}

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
  const known = knownFootprints.get(node);
  if (known) return known;
  const footprint = footprints[node.type]?.(node, nodes, story) ?? {};
  // While a rule of `whenever` waits for Continue, no node offers anything else.
  if (story.whenever && nodeTypes[node.type]?.moves)
    footprint.look = joinUses([footprint.look ?? {}, { reads: ["due"] }]);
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
