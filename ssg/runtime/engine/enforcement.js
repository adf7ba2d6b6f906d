// Holds node types to their footprints, in tests and in `ssg check`. No reader's page has this.

import { factsLookedAt, footprintOf, traitsOf } from "./footprints.js";
import { isKept, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";

/** @type {[keyof NodeType, Phase | "look"][]} */
const PHASE_OF = [
  ["shows", "look"],
  ["moves", "look"],
  ["apply", "apply"],
  ["leave", "leave"],
  ["arrive", "arrive"],
  ["finish", "finish"],
];

/**
 * From now on, a node type that reads, writes or sends what it has not declared throws. Call it once.
 * @param {(at: Situation) => boolean} isWanted since it makes each call several times slower
 */
export function enforceFootprints(isWanted = () => true) {
  for (const type of new Set(Object.values(nodeTypes))) {
    for (const [name, phase] of PHASE_OF) {
      const original = /** @type {Function | undefined} */ (type[name]);
      if (original) Object.assign(type, { [name]: enforced(original, phase, isWanted) });
    }
  }
}

/** @param {Function} original @param {Phase | "look"} phase @param {(at: Situation) => boolean} isWanted */
function enforced(original, phase, isWanted) {
  /** @type {WeakMap<StoryNode, Permit>} */
  const permits = new WeakMap();
  /** @param {StoryNode} node @param {Situation & Partial<Outlook>} at @param {Move} move */
  return (node, at, move) => {
    if (!isWanted(at)) return original(node, at, move);
    const { story, state, standIn } = at;
    let permit = permits.get(node);
    if (!permit) {
      const use = footprintOf(node, at.nodes ?? nodesOf(story, state.chapter), story)[phase] ?? {};
      permit = new Permit(story, use, `The ${phase} phase of a ${node.type} node`);
      permits.set(node, permit);
    }
    permit.written.length = 0;
    const guarded = { chapter: state.chapter, facts: new Proxy(state.facts, permit) };
    const { nodes, plain, chance } = at;
    const result = original(
      node,
      { story, nodes, plain, chance, state: guarded, standIn: standIn && permit.around(standIn) },
      move,
    );
    if (phase !== "look") permit.finish(result);
    return result;
  };
}

/** A handler for a proxy of the facts, which lets through what one use declares. */
class Permit {
  /** @param {Story} story @param {Use} use @param {string} who */
  constructor(story, use, who) {
    const { assigns = [], writes = [] } = use;
    this.story = story;
    this.use = use;
    this.who = who;
    this.readable = factsLookedAt(story, use).concat(
      assigns.flatMap(({ value }) => traitsOf(story, value).reads),
    );
    this.writable = writes.concat(assigns.map(({ fact }) => fact));
    /** @type {string[]} by the call under way */
    this.written = [];
    for (const fact of writes)
      this.require(fact in story.variables || isKept(fact), `writes ${fact}, a kind of fact`);
  }

  /** @param {boolean | undefined} isDeclared @param {string} act */
  require(isDeclared, act) {
    if (!isDeclared) throw new Error(`${this.who} ${act} that it does not declare.`);
  }

  /** @param {string} fact */
  reading(fact) {
    if (!this.readable.includes(fact)) this.require(false, `reads ${fact}, a fact`);
  }

  /** @param {string} fact */
  writing(fact) {
    if (!this.writable.includes(fact)) this.require(false, `writes ${fact}, a fact`);
    this.written.push(fact);
  }

  /** @param {unknown} sent what the call returned */
  finish(sent) {
    if (sent) this.require(this.use.sends?.includes(String(sent)), `sends the reader to ${sent}, a chapter`);
    const skipped = this.use.always && this.writable.find((fact) => !this.written.includes(fact));
    if (skipped) throw new Error(`${this.who} declares that it always writes ${skipped}, but did not.`);
  }

  /** @param {StandIn} standIn @returns {StandIn} */
  around(standIn) {
    return {
      decide: standIn.decide,
      holds: (at, condition) => {
        for (const fact of traitsOf(this.story, condition).reads) this.reading(fact);
        return standIn.holds(at, condition);
      },
      assign: (turn, assignment) => {
        this.require(this.use.assigns?.includes(assignment), `sets ${assignment.fact} by an assignment`);
        this.writing(assignment.fact);
        standIn.assign(turn, assignment);
      },
    };
  }

  /** @param {State["facts"]} facts @param {string} fact */
  get(facts, fact) {
    this.reading(fact);
    return facts[fact];
  }

  /** @param {State["facts"]} facts @param {string} fact */
  has(facts, fact) {
    this.reading(fact);
    return fact in facts;
  }

  /** @param {State["facts"]} facts @param {string} fact @param {unknown} value */
  set(facts, fact, value) {
    this.writing(fact);
    facts[fact] = value;
    return true;
  }

  /** @param {State["facts"]} facts @param {string} fact */
  deleteProperty(facts, fact) {
    this.writing(fact);
    return delete facts[fact];
  }

  /** @returns {never} */
  ownKeys() {
    throw new Error(`${this.who} lists the facts, which no footprint can declare.`);
  }
}
