/**
 * The search's short cut for `whenever`. The engine looks at every rule after every step, and keeps a fact
 * for each. Here the rules that read the same facts form a group, with one fact for all their truths, and a
 * group is looked at only after a step that may have changed what it reads.
 */

import { traitsOf } from "../runtime/engine/footprints.js";
import { holds } from "../runtime/engine/formula.js";
import { startingState } from "../runtime/engine/step.js";

/** @param {unknown[]} results @returns {string} a digit for each */
const asTruths = (results) => results.map((result) => Number(result === true)).join("");

class RuleGroup {
  /** @param {Story} story @param {number[]} positions of its rules @param {number} number */
  constructor(story, positions, number) {
    this.positions = positions;
    this.bit = 1n << BigInt(number);
    this.fact = `truths:${number}`;
    this.conditions = positions.map((position) => story.whenever?.[position].if ?? false);
    const start = { story, state: startingState(story) };
    this.atTheStart = asTruths(this.conditions.map((condition) => holds(start, condition)));
    const facts = [this.fact, "due"];
    /** @type {Footprint} */
    this.footprint = { finish: { tests: this.conditions, reads: facts, writes: facts }, positions: ["due"] };
  }

  /** Does what the engine does for each of its rules. @param {State["facts"]} facts @param {Formula[]} results of its conditions */
  watch(facts, results) {
    const [was, now] = [facts[this.fact] ?? this.atTheStart, asTruths(results)];
    const fired = this.positions.find((_, at) => now[at] > was[at]);
    // The first rule in the list wins, whichever group it is in.
    if (fired !== undefined && !(facts.due < fired)) facts.due = fired;
    facts[this.fact] = now;
  }

  /** What its fact would be in a real state. @param {State["facts"]} facts */
  valueIn(facts) {
    const truths = this.positions.map((position) => facts[`true:${position}`]);
    return truths[0] === undefined ? undefined : asTruths(truths);
  }
}

export class RuleGroups {
  /** @param {Story} story */
  constructor(story) {
    /** @type {Map<string, number[]>} */
    const alike = new Map();
    for (const [position, rule] of story.whenever?.entries() ?? []) {
      const name = traitsOf(story, rule.if).reads.toSorted().join("\n");
      if (!alike.get(name)?.push(position)) alike.set(name, [position]);
    }
    this.all = [...alike.values()].map((positions, number) => new RuleGroup(story, positions, number));
    this.everyBit = (1n << BigInt(this.all.length)) - 1n;
    this.byFirstRule = new Map(this.all.map((group) => [group.positions[0], group]));
    /** @type {Map<string, bigint>} by fact, the groups that read it */
    this.readers = new Map();
    for (const { conditions, bit } of this.all)
      for (const fact of traitsOf(story, conditions[0]).reads)
        this.readers.set(fact, bit | (this.readers.get(fact) ?? 0n));
  }

  /** The group that is looked at in a node's turn, if it is the first rule of one. @param {StoryNode} node */
  ledBy(node) {
    return node.type === "whenever" ? this.byFirstRule.get(node.position) : undefined;
  }

  /** What the search takes a node's footprint to be, if that is not its own. @param {StoryNode} node @returns {Footprint | undefined} */
  footprintOf(node) {
    return node.type === "whenever" ? (this.ledBy(node)?.footprint ?? {}) : undefined;
  }

  /** The groups that read anything that a use can change. @param {Use} use */
  stirredBy({ writes = [], assigns = [] }) {
    const changed = [...writes, ...assigns.map(({ fact }) => fact)];
    return changed.reduce((bits, fact) => bits | (this.readers.get(fact) ?? 0n), 0n);
  }
}
