// Numbers that are rolled just for one puzzle. Trying every fall of them here keeps them out of the search.

import { assignmentsOf, footprintOf, passagesAround, traitsOf } from "../runtime/engine/footprints.js";
import { holds } from "../runtime/engine/formula.js";
import { outcomesOf } from "../runtime/engine/outcomes.js";
import { assignAll } from "../runtime/engine/step.js";
import { variableRanges } from "./ranges.js";

const MOST_FALLS = { ofOnePuzzle: 50_000, inAll: 500_000 };

export class OwnRolls {
  /** @param {WholeStory} story */
  constructor(story) {
    // Of copies, since a node's footprint is remembered, and the puzzles have yet to be changed.
    const footprints = [...story.chapters.values()].flatMap(({ nodes }) =>
      nodes.map((node) => ({ ...node })).map((node, _, copies) => footprintOf(node, copies, story)),
    );
    const assignments = footprints.flatMap(assignmentsOf);
    this.story = story;
    this.falls = 0;
    this.ranges = variableRanges(story, assignments);
    /** By fact, how many tags can change it. @type {Map<string, number>} */
    this.changers = new Map();
    for (const fact of [
      ...assignments.map((one) => one.fact),
      ...footprints.flatMap(({ apply }) => apply?.writes ?? []),
    ])
      this.changers.set(fact, (this.changers.get(fact) ?? 0) + 1);
  }

  /** The {set} tags that are sure to have run whenever a node shows. @param {StoryNode} node @param {StoryNode[]} nodes */
  setsBefore(node, nodes) {
    const around = passagesAround(node, nodes);
    return nodes.filter(
      ({ type, if: condition, inside }) =>
        condition === undefined &&
        (type === "set" || (type === "dealt-set" && around.includes(nodes[inside ?? -1]))),
    );
  }

  /**
   * @param {Formula} condition
   * @param {StoryNode[]} before from `setsBefore`
   * @returns {boolean | State["facts"]} true if it always holds, else values for which it does not. False if
   *   those tags alone do not decide it, or can fall in too many ways.
   */
  tryAll(condition, before) {
    const { story } = this;
    const sets = this.setsOf(condition, before);
    if (!sets) return false;
    /** @param {Chance} chance */
    const rolled = (chance) => {
      const turn = { story, chance, state: { chapter: story.start, facts: {} } };
      for (const { set } of sets) assignAll(turn, set);
      return turn.state;
    };
    const last = Math.min(MOST_FALLS.inAll, this.falls + MOST_FALLS.ofOnePuzzle);
    for (const { state } of outcomesOf(rolled)) {
      if (++this.falls > last) return false;
      if (state && !holds({ story, state }, condition)) return state.facts;
    }
    return true;
  }

  /** @param {Formula} formula @param {StoryNode[]} before */
  setsOf(formula, before) {
    const wanted = new Set(traitsOf(this.story, formula).reads);
    const sets = [];
    for (const node of before.toReversed()) {
      const [{ fact, value }] = /** @type {Assignment[]} */ (node.set);
      if (this.changers.get(fact) !== 1 || !wanted.delete(fact)) continue;
      sets.unshift(node);
      for (const read of traitsOf(this.story, value).reads) wanted.add(read);
    }
    // One that is dealt once does not keep in step with one that is rolled on every arrival.
    return wanted.size || new Set(sets.map(({ type }) => type)).size > 1 ? undefined : sets;
  }
}
