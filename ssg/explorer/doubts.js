/**
 * Settles what it can about computed answers and options before the search: that a puzzle always has an answer,
 * and its doubts, such as two options that can come out alike. The search takes the rest as assumptions.
 */

import { traitsOf } from "../runtime/engine/footprints.js";
import { optionAround } from "../runtime/engine/pool.js";
import { OwnRolls } from "./own-rolls.js";
import { rangeOf } from "./ranges.js";

/** @typedef {{chapter: string, node: number, detail: number, facts: State["facts"]}} Witness */

/** An author's assumption counts only while the puzzle can be checked. @param {StoryNode} node @param {number} position */
export const isDoubt = ({ firstDoubt = Number.POSITIVE_INFINITY }, position) => position >= firstDoubt;

/**
 * @param {WholeStory} story its puzzles are changed
 * @returns {Witness[]} the faults that any reader who gets the puzzle may be dealt
 */
export function settleDoubts(story) {
  /** @type {OwnRolls | undefined} */
  let made;
  /** @type {Witness[]} */
  const witnesses = [];
  for (const [chapter, { nodes }] of story.chapters) {
    nodes.forEach((node, index) => {
      if (!node.doubts && !(node.solvable !== undefined && optionAround(node, nodes))) return;
      made ??= new OwnRolls(story);
      const [rolls, before] = [made, made.setsBefore(node, nodes)];
      /** @param {string} fact */
      const exists = (fact) =>
        story.variables[fact]?.start !== undefined || before.some(({ set }) => set?.[0].fact === fact);
      /** @param {Formula} condition @returns {boolean} */
      const isSure = (condition) => {
        if (!Array.isArray(condition)) return condition === true;
        const [name, a, b] = condition;
        if (name === "and") return isSure(a) && isSure(b);
        if (name === "or") return isSure(a) || isSure(b);
        if (name === "EXISTS") return exists(a);
        if (name !== "=" || JSON.stringify(a) !== JSON.stringify(b)) return false;
        return rangeOf(a, rolls.ranges)
          ? traitsOf(story, a).reads.every(exists)
          : rolls.tryAll(condition, before) === true;
      };
      if (node.solvable !== undefined && isSure(node.solvable)) delete node.solvable;

      const firstDoubt = node.assumes?.length ?? 0;
      const open = (node.doubts ?? []).map((doubt, position) => {
        const tried = isSure(doubt) || rolls.tryAll(doubt, before);
        if (typeof tried === "object")
          witnesses.push({ chapter, node: index, detail: firstDoubt + position, facts: tried });
        return !!tried || doubt;
      });
      if (!story.assumesDoubts || open.every((doubt) => doubt === true)) return;
      /** Once it is decided, its own `set` may have changed the numbers. @type {Formula} */
      const isDecided = !!node.game && ["EXISTS", `result:${node.key}`];
      node.firstDoubt = firstDoubt;
      node.assumes = [
        ...(node.assumes ?? []),
        ...open.map((doubt) => /** @type {Formula} */ (["or", isDecided, doubt])),
      ];
    });
  }
  return witnesses;
}
