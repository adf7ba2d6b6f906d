// In a linear story without variables, Previous and the Contents are moves: they lead to any chapter
// that no gate shuts off. The explorer gives them nodes, so that it can play them like any others.

import { factsLookedAt, footprintOf, footprints, gateUse, joinUses } from "../runtime/engine/footprints.js";
import { hooks, nodeTypes } from "../runtime/engine/registry.js";
import { nodesOf } from "../runtime/engine/scene.js";

nodeTypes.contents = {
  moves: (node, scene) => (node.gated && hooks.isBeyondGate?.(scene, node.to) ? [] : [{}]),
};

/** @type {WeakMap<Story, Use>} */
const allGates = new WeakMap();

footprints.contents = (node, _, story) => ({ look: node.gated ? allGates.get(story) : {} });

/** Whether what a node does can depend on the chapters that a reader has turned to. @param {StoryNode} node */
const asksAboutOthers = (node) =>
  !!node.assumes || node.if !== undefined || node.solvable !== undefined || node.type === "return";

/** @param {WholeStory} story gains a node for each turn that could change a finding */
export function addContents(story) {
  const everyId = [...story.chapters.keys()];
  /** @param {string} id */
  const asks = (id) => nodesOf(story, id).some(asksAboutOthers) || !!story.whenever;
  if (!story.linear || !story.open || !everyId.some(asks)) return;
  const ids = everyId.filter((id) => !story.chapter(id)?.outside);
  const gated = ids.some((id) => nodesOf(story, id).some((node) => node.gated));
  if (gated) allGates.set(story, joinUses(ids.map((id) => gateUse(nodesOf(story, id), story))));
  /** A choice with an id is remembered, and so is a visit that is counted. @param {string} id */
  const keepsFacts = (id) =>
    story.watched.includes(id) ||
    nodesOf(story, id).some(
      (node, _, nodes) =>
        (node.type === "choice" && node.key) ||
        node.type === "tally" ||
        factsLookedAt(story, footprintOf(node, nodes, story).look ?? {}).length,
    );
  const matters = ids.map((id) => asks(id) || keepsFacts(id));
  // The other chapters are all alike, so those beside these can stand for them.
  const stops = ids.filter((_, at) => !at || matters[at - 1] || matters[at] || matters[at + 1]);
  // From any other chapter Next leads to one of those, but not from an ending or one outside the Contents.
  const last = everyId.filter((id) => story.chapter(id)?.ends || story.chapter(id)?.outside);
  for (const from of new Set([...stops, ...last])) {
    for (const to of stops.filter((other) => other !== from))
      nodesOf(story, from).push(/** @type {StoryNode} */ ({ type: "contents", byContents: true, to, gated }));
  }
}
