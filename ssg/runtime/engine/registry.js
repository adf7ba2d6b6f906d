/**
 * How each type of node behaves. A module adds its own when it is linked,
 * so a page carries only the types that its story uses.
 * @type {Record<string, NodeType>}
 */
export const nodeTypes = {
  link: { moves: (node, scene) => (node.gated && hooks.isShut?.(scene) ? [] : [{}]) },
};

/**
 * The kinds of fact that a save keeps, beside variables. A fact's kind is its name up to any colon.
 * A module adds those that its node types write.
 */
export const factKinds = new Set(["visited", "unearned"]);

/** @param {string} fact */
export const isKept = (fact) => factKinds.has(fact.split(":")[0]);

/**
 * What the core needs from modules that only some stories have.
 * @type {{
 *   assign?: (turn: Turn, assignment: Assignment) => void,
 *   holds?: (at: Situation, condition?: Formula) => boolean,
 *   fit?: (variable: Variable, value: unknown) => Value | undefined,
 *   isShut?: (scene: Outlook) => boolean,
 *   isBeyondGate?: (scene: Outlook, chapter: string) => boolean,
 *   isHeld?: (scene: Outlook) => boolean,
 *   countVisits?: (story: Story, saved: State["facts"], fitted: State["facts"]) => void,
 *   watch?: (turn: Turn) => (stage: Stage) => void,
 *   fill?: (data: unknown, state: State) => unknown,
 *   showWrong?: (board: HTMLElement, feedback: HTMLElement, verdict?: Verdict) => void,
 *   holdsClock?: () => boolean,
 *   readNumber?: (field: HTMLInputElement, node: StoryNode) => number | undefined,
 *   isInHand?: (option: StoryNode, nodes: StoryNode[], facts: State["facts"]) => boolean,
 *   luckOf?: (name: string, facts: State["facts"]) => () => number,
 *   isQuantity?: (typed: string, expected: Quantity, read: (text: string) => number[]) => boolean,
 *   hasWrongUnit?: (typed: string, answers: {units?: string[]}[]) => boolean,
 *   listIn?: (facts: State["facts"], list: string) => string[] | undefined,
 *   noteCheck?: (node: StoryNode, verdict: Verdict, work: any) => void,
 * }}
 */
export const hooks = {};
