/**
 * Keeps a conversation as it read. No rule looks at these facts. `read:MARK` has the facts that the text
 * went by when that option was picked, and `carried` lists the text that came along with each {goto}.
 */

import { markedIndex } from "./fork.js";
import { tryEvaluate } from "./formula.js";
import { factKinds, hooks } from "./registry.js";
import { nodesOf, sceneOf } from "./scene.js";

factKinds.add("read").add("carried");

/** The text that stood above the chapter which `return` leads to. */
export const LEFT_BEHIND = "carried:landmark";

/** @typedef {{chapter: string, mark: string, facts: State["facts"]}} Carried */

/** The facts that the text on show goes by, with null for each that has no value. @param {Turn} turn */
function factsInView({ story, state }) {
  /** @type {State["facts"]} */
  const seen = {};
  /** @param {unknown} _ @param {string} fact */
  const get = (_, fact) => {
    seen[fact] = state.facts[fact] ?? null;
    return state.facts[fact];
  };
  const facts = new Proxy({}, { get, has: (_, fact) => get(_, String(fact)) !== undefined });
  const scene = sceneOf(story, { ...state, facts }, () => ({ solved: true }));
  scene.nodes.forEach(({ fact, formula }, index) => {
    if (scene.shown[index]) tryEvaluate(scene, formula ?? (fact ? ["get", fact] : 0));
  });
  return seen;
}

hooks.watch = (turn) => {
  const { story, state } = turn;
  /** @type {Carried[]} */
  const carried = [];
  /** @type {StoryNode | undefined} */
  let previous;
  return ({ phase, index, hops, resumes }) => {
    const { chapter, facts } = state;
    const nodes = nodesOf(story, chapter);
    const node = nodes[index];
    if (phase === "apply" && node?.mark && !node.to) facts[`read:${node.mark}`] = factsInView(turn);
    if (phase === "leave" && !index) {
      if (previous?.type === "later" && !previous.drops)
        carried.push({ chapter, mark: previous.mark, facts: factsInView(turn) });
      if (hops === 1 && chapter === facts.landmark) {
        if (facts.carried) facts[LEFT_BEHIND] = facts.carried;
        else delete facts[LEFT_BEHIND];
      }
      if (carried.length) facts.carried = carried;
      else if (resumes && facts[LEFT_BEHIND]) facts.carried = facts[LEFT_BEHIND];
      else delete facts.carried;
    }
    if (node?.type === "conversation" && (phase === "arrive" || (phase === "leave" && !node.kept)))
      for (const { mark } of nodes) delete facts[`read:${mark}`];
    previous = node;
  };
};

/**
 * A chapter as it read when it went by these facts.
 * @param {Scene} scene the present one
 * @param {string} chapter
 * @param {State["facts"]} seen
 * @returns {Scene}
 */
export function sceneAsRead({ story, state, plain }, chapter, seen) {
  const facts = { ...state.facts, ...seen };
  for (const fact in facts) if (facts[fact] === null) delete facts[fact];
  return { ...sceneOf(story, { chapter, facts }, plain), frozen: true };
}

/**
 * For each node above the last pick, the scene in which the reader last saw it.
 * @param {Scene} scene
 * @returns {(Scene | undefined)[]}
 */
export function scenesAbovePick(scene) {
  const { nodes, state } = scene;
  const scenes = [];
  let earlier;
  for (let index = markedIndex(scene, "picked"); index >= 0; index--) {
    const { mark, type } = nodes[index];
    if (mark && state.facts[`read:${mark}`])
      earlier = sceneAsRead(scene, state.chapter, state.facts[`read:${mark}`]);
    // A fork that has been answered is gone, though it was on show then.
    scenes[index] = type === "fork" ? undefined : earlier;
  }
  return scenes;
}
