/**
 * A pool is dealt option by option, with a count of how many are still wanted. So each stage has one small
 * roll, and `ssg check` never has to list the hands.
 */

import { factKinds, hooks, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";
import { assignAll } from "./step.js";

/** The option of another pool that a node stands in, if any. @param {StoryNode} node @param {StoryNode[]} nodes */
export function optionAround(node, nodes) {
  let around = nodes[node.inside ?? -1];
  while (around && around.type !== "pool-option") around = nodes[around.inside ?? -1];
  return /** @type {StoryNode | undefined} */ (around);
}

/** @param {Situation} at */
const nodesAt = ({ story, state }) => nodesOf(story, state.chapter);

/** @param {StoryNode} node @param {Turn} turn */
function beginDealing(node, turn) {
  const { facts } = turn.state;
  const around = optionAround(node, nodesAt(turn));
  if (facts[`pool:${node.key}`] === undefined && (!around || facts[`dealt:${around.key}`]))
    facts[`pool:${node.key}`] = node.count;
}

/** @param {StoryNode} node @param {Turn} turn */
function dealOption(node, turn) {
  const { facts } = turn.state;
  const nodes = nodesAt(turn);
  const { key, size } = nodes[node.of];
  const [wanted, dealt, left] = [facts[`pool:${key}`], `dealt:${node.key}`, size - node.position];
  if (typeof wanted !== "number") return;
  /** @type {Roll["sample"]} */
  const sample = (random) => Number(hooks.isInHand?.(node, nodes, facts) ?? random() * left < wanted);
  const low = Number(wanted >= left);
  const isTaken = wanted > 0 && !!turn.chance({ name: "pool", origin: node, low, high: 1, sample });
  // It can have been dealt already, by an earlier edition of the story.
  const wasDealt = !!facts[dealt];
  if (isTaken !== wasDealt) facts[dealt] = isTaken;
  facts[`dealing:${key}`] = isTaken && !wasDealt;
  facts[`pool:${key}`] = wanted - Number(isTaken);
}

/** @param {StoryNode} node @param {Turn} turn */
function setIfJustDealt(node, turn) {
  const { facts } = turn.state;
  const [nodes, at] = [nodesAt(turn), node.inside ?? 0];
  if (!facts[`dealing:${nodes[nodes[at].of].key}`] || !hooks.holds?.(turn, node.if)) return;
  const luck = hooks.luckOf?.(`${nodes[at].key} ${nodes.indexOf(node, at) - at}`, facts);
  /** @type {Chance} */
  const chance = (roll) => turn.chance({ ...roll, sample: (random) => roll.sample(luck ?? random) });
  assignAll({ ...turn, chance }, node.set);
}

/** @param {StoryNode} node @param {Turn} turn */
function endDealing(node, turn) {
  const { facts } = turn.state;
  const { key } = nodesAt(turn)[node.of];
  if (facts[`pool:${key}`] === 0) facts[`pool:${key}`] = true;
  delete facts[`dealing:${key}`];
}

for (const kind of ["pool", "dealt", "dealing", "seed"]) factKinds.add(kind);

nodeTypes.pool = { arrive: beginDealing, settle: beginDealing };

nodeTypes["pool-option"] = {
  arrive: dealOption,
  settle: dealOption,
  shows: (node, { state }) => !!state.facts[`dealt:${node.key}`],
};

nodeTypes["dealt-set"] = { arrive: setIfJustDealt, settle: setIfJustDealt };

nodeTypes["pool-end"] = { arrive: endDealing, settle: endDealing };
