/**
 * How each type of node behaves. A module adds its own when it is linked,
 * so a page carries only the types that its story uses.
 * @type {Record<string, NodeType>}
 */
export const nodeTypes = {
  link: { moves: () => [{}] },
};
