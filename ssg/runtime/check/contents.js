// In a linear story without variables, Previous and the Contents are moves: they lead to any chapter
// that no gate shuts off. The explorer gives them nodes, so that it can play them like any others.

import "./worded.js";
import { factsLookedAt, footprintOf, footprints, gateUse, joinUses } from "../engine/footprints.js";
import { hooks, nodeTypes } from "../engine/registry.js";
import { nodesOf } from "../engine/scene.js";

nodeTypes.contents = {
  moves: (node, scene) => (node.gated && hooks.isBeyondGate?.(scene, node.to) ? [] : [{}]),
};

/** @type {WeakMap<Story, Use>} */
const allGates = new WeakMap();

footprints.contents = (node, _, story) => ({ look: node.gated ? allGates.get(story) : {} });

/** @param {WholeStory} story gains a node for each turn that could change a finding */
export function addContents(story) {
  const ids = [...story.chapters.keys()].filter((id) => !story.chapter(id)?.outside);
  /** @param {string} id */
  const asks = (id) =>
    nodesOf(story, id).some((node) => node.assumes || node.if !== undefined || node.solvable !== undefined) ||
    !!story.whenever;
  if (!story.linear || !story.open || !ids.some(asks)) return;
  const gated = ids.some((id) => nodesOf(story, id).some((node) => node.gated));
  if (gated) allGates.set(story, joinUses(ids.map((id) => gateUse(nodesOf(story, id), story))));
  /** @param {string} id */
  const keepsFacts = (id) =>
    story.watched.includes(id) ||
    nodesOf(story, id).some(
      (node, _, nodes) => factsLookedAt(story, footprintOf(node, nodes, story).look ?? {}).length,
    );
  const matters = ids.map((id) => asks(id) || keepsFacts(id));
  // The other chapters are all alike, so those beside these can stand for them.
  const stops = ids.filter((_, at) => !at || matters[at - 1] || matters[at] || matters[at + 1]);
  for (const from of stops) {
    for (const to of stops.filter((other) => other !== from))
      nodesOf(story, from).push(/** @type {StoryNode} */ ({ type: "contents", byContents: true, to, gated }));
  }
}
