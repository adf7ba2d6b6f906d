/**
 * A chapter with forks is read from the top down, and two facts say how far: `picked:CHAPTER` marks the
 * last option picked, and `reached:CHAPTER` the last option, {set} or {goto} that has had its turn.
 * Whatever is above that pick offers nothing, so to the rules it is no longer on show. transcript.js keeps
 * it on the page.
 */

import "./branch.js";
import { choiceType, isOnOffer } from "./choice.js";
import { holds } from "./formula.js";
import { factKinds, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";
import { assignAll, noteOpening } from "./step.js";

factKinds.add("picked").add("reached");

/** @typedef {"picked" | "reached"} Marker */

/** @type {WeakMap<StoryNode[], Map<unknown, number>>} */
const indexes = new WeakMap();

/** A long conversation would spend its time on looking. @param {StoryNode[]} nodes @param {unknown} nodeOrMark */
function indexIn(nodes, nodeOrMark) {
  if (!indexes.has(nodes)) {
    const entries = nodes.flatMap((node, index) => [node, node.mark].map((key) => [key, index]));
    indexes.set(nodes, new Map(/** @type {[unknown, number][]} */ (entries.reverse())));
  }
  return indexes.get(nodes)?.get(nodeOrMark) ?? -1;
}

/** The index that a marker is at, or -1. @param {Outlook} scene @param {Marker} marker */
export function markedIndex({ state, nodes }, marker) {
  const mark = state.facts[`${marker}:${state.chapter}`];
  return mark ? indexIn(nodes, mark) : -1;
}

/** @type {WeakMap<StoryNode, Record<string, object>>} */
const subjects = new WeakMap();

/**
 * `decide`, for one of several questions about a node.
 * @param {Outlook} scene
 * @param {StoryNode} node
 * @param {string} name
 * @param {(scene: Outlook) => boolean} question
 * @param {Marker} [marker] if it goes by that alone
 */
function decideAbout(scene, node, name, question, marker) {
  if (!scene.standIn) return question(scene);
  const own = subjects.get(node) ?? {};
  subjects.set(node, own);
  own[name] ??= {};
  return scene.standIn.decide(scene, own[name], question, marker && `${marker}:${scene.state.chapter}`);
}

/** @param {Outlook} scene @param {Marker} marker @param {StoryNode} node */
const isBelow = (scene, marker, node) =>
  decideAbout(scene, node, marker, (at) => indexIn(at.nodes, node) > markedIndex(at, marker), marker);

/** A node and those around it, from the inside out. @param {StoryNode[]} nodes @param {number | undefined} index */
function lineage(nodes, index = -1) {
  const found = [];
  for (let node = nodes[index]; node; node = nodes[node.inside ?? -1]) found.push(node);
  return found;
}

/** @param {StoryNode[]} nodes @param {StoryNode} branch @returns {StoryNode} */
const firstBranch = (nodes, branch) =>
  branch.after === undefined ? branch : firstBranch(nodes, nodes[branch.after]);

/** Whether a node would be on show if no fork above it were waiting. @param {StoryNode} node @param {Outlook} scene */
function isOnThePath(node, scene) {
  if (node.type === "stretch") return isBelow(scene, "picked", node);
  if (node.type === "branch") return !!nodeTypes.branch.shows?.(node, scene);
  /** @param {Outlook} at */
  const isAnswering = (at) => {
    const picked = markedIndex(at, "picked");
    return picked === node.of || lineage(at.nodes, picked).includes(node);
  };
  if (node.type === "reply") return decideAbout(scene, node, "path", isAnswering, "picked");
  return decideAbout(scene, node, "path", (at) => {
    const { nodes } = at;
    const picked = markedIndex(at, "picked");
    // A branch stays as it was once something in its {if} has happened.
    const first = firstBranch(nodes, node);
    const taken = [...lineage(nodes, picked), ...lineage(nodes, markedIndex(at, "reached"))].find(
      (other) => other.type === node.type && firstBranch(nodes, other) === first,
    );
    return taken ? taken === node : picked < indexIn(nodes, first) && !!nodeTypes.branch.shows?.(node, at);
  });
}

/** Whether a fork, or a choice that ends a passage, keeps the reader from what follows. @param {StoryNode} node @param {Outlook} scene */
function isWaiting(node, scene) {
  return decideAbout(scene, node, "waits", (at) => {
    const { nodes } = at;
    if (!isBelow(at, "reached", node) || !lineage(nodes, node.inside).every((one) => isOnThePath(one, at)))
      return false;
    if (node.type !== "fork") return !!nodeTypes[node.type].shows?.(node, at) && isOnOffer(node, at);
    for (let fork = indexIn(nodes, node), index = fork + 1; index < nodes.length; index++) {
      const option = nodes[index];
      if (option.inside === fork && decideAbout(at, option, "offer", (now) => isOnOffer(option, now)))
        return true;
    }
    return false;
  });
}

/** Looks upwards, since the nearest fork nearly always settles it. @param {StoryNode} node @param {Outlook} scene */
function isReached(node, scene) {
  return decideAbout(scene, node, "clear", (at) => {
    for (let index = indexIn(at.nodes, node); index--; ) {
      const other = at.nodes[index];
      if (other.blocks && !isBelow(at, "reached", other)) break;
      if (other.blocks && isWaiting(other, at)) return false;
    }
    return true;
  });
}

/** @type {NonNullable<NodeType["shows"]>} */
const showsInTurn = (node, scene) => isOnThePath(node, scene) && isReached(node, scene);

nodeTypes.stretch = nodeTypes["forking-branch"] = { shows: showsInTurn };
nodeTypes.reply = { shows: isOnThePath };
nodeTypes.fork = { shows: (node, scene) => isReached(node, scene) && isWaiting(node, scene) };

nodeTypes["fork-option"] = {
  ...choiceType,

  apply(node, turn) {
    const { facts, chapter } = turn.state;
    choiceType.apply(node, turn);
    // One that leaves is a choice, and its fork is still open to a reader who returns.
    if (node.to) return;
    facts[`picked:${chapter}`] = facts[`reached:${chapter}`] = node.mark;
    noteOpening(turn);
  },
};

/** A {set} or a {goto} that runs when it is reached. */
nodeTypes.later = {
  // Nothing of it shows to readers. This tells `ssg check` whether it is ever taken.
  shows: (node, scene) => isBelow(scene, "reached", node) && holds(scene, node.if),

  finish(node, turn) {
    const { story, state } = turn;
    const nodes = nodesOf(story, state.chapter);
    const isDue = decideAbout({ ...turn, nodes, plain: () => undefined }, node, "due", (at) => {
      const around = lineage(nodes, node.inside);
      return (
        isBelow(at, "reached", node) && around.every((one) => isOnThePath(one, at)) && isReached(node, at)
      );
    });
    if (!isDue) return;
    state.facts[`reached:${state.chapter}`] = node.mark;
    if (!holds(turn, node.if)) return;
    assignAll(turn, node.set);
    return node.to;
  },
};

/** @param {StoryNode} _ @param {Turn} turn */
function startAfresh(_, { state: { facts, chapter } }) {
  delete facts[`picked:${chapter}`];
  delete facts[`reached:${chapter}`];
}

nodeTypes.conversation = {
  arrive: startAfresh,
  leave: (node, turn) => (node.kept ? undefined : startAfresh(node, turn)),

  // An edit may have taken away what a save has marked.
  settle(node, turn) {
    const { facts, chapter } = turn.state;
    const nodes = nodesOf(turn.story, chapter);
    /** @param {Marker} marker */
    const isLost = (marker) =>
      `${marker}:${chapter}` in facts && markedIndex({ ...turn, nodes, plain: () => undefined }, marker) < 0;
    if (isLost("picked")) startAfresh(node, turn);
    else if (isLost("reached")) facts[`reached:${chapter}`] = facts[`picked:${chapter}`] ?? "";
  },
};
