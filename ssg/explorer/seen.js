import { nodeTypes } from "../runtime/engine/registry.js";

/** @typedef {Map<string, boolean[]>} Seen by page, whether each node has been on show */

/** Whether a node might be hidden, and has yet to be seen on show. @param {Seen} seen @param {Page} page @param {number} index */
export function isInDoubt(seen, { id, nodes }, index) {
  return !!nodeTypes[nodes[index].type]?.shows && !seen.get(id)?.[index];
}

/** Whether a page and all that it can show have been seen. @param {Seen} seen @param {Page} page */
export function isAllSeen(seen, page) {
  return seen.has(page.id) && !page.nodes.some((_, index) => isInDoubt(seen, page, index));
}
