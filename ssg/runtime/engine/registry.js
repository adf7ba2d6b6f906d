/**
 * How each type of node behaves. A module adds its own when it is linked,
 * so a page carries only the types that its story uses.
 * @type {Record<string, NodeType>}
 */
export const nodeTypes = {
  link: { moves: (node, scene) => (node.gated && hooks.isShut?.(scene) ? [] : [{}]) },
};

/**
 * What the core needs from modules that only some stories have.
 * @type {{
 *   assign?: (turn: Turn, assignment: Assignment) => void,
 *   holds?: (at: Situation, condition?: Formula) => boolean,
 *   fit?: (variable: Variable, value: unknown) => Value | undefined,
 *   isShut?: (scene: Scene) => boolean,
 *   isBeyondGate?: (scene: Scene, chapter: string) => boolean,
 * }}
 */
export const hooks = {};
