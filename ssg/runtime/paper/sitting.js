// What a story's numbers, draws and conditions come to on one pupil's paper. Never in a story's page.

import "../engine/branch.js";
import "../engine/dice.js";
import "../engine/draw.js";
import "../engine/lists.js";
import "../engine/rounding.js";
import "../engine/set.js";
import "../engine/standard-form.js";
import { tryEvaluate } from "../engine/formula.js";
import { luckNamed } from "../engine/luck.js";
import { nodeTypes } from "../engine/registry.js";
import { CannotCalculate, markLeft, startingState } from "../engine/step.js";
import { tidy } from "../engine/variables.js";

/** @typedef {[id: string, rules: ChapterRules, formulas: Formula[]]} Stop */

/** @param {StoryRules} rules @param {[seed: string, stops: Stop[]][]} sittings */
export const sitAll = (rules, sittings) => sittings.map(([seed, stops]) => sit(rules, seed, stops));

/** @param {StoryRules} rules @param {string} seed @param {Stop[]} stops */
function sit(rules, seed, stops) {
  const chapters = new Map(stops.map(([id, own]) => [id, own]));
  /** @type {Story} */
  const story = { ...rules, chapter: (id) => chapters.get(id) };
  const luck = luckNamed(seed);
  /** @type {Turn} */
  const turn = { story, state: startingState(story), chance: (roll) => roll.sample(luck) };
  return stops.map(([id, { nodes }, formulas]) => {
    turn.state.chapter = id;
    for (const node of nodes.filter(({ type }) => type === "set" || type === "draw")) {
      try {
        nodeTypes[node.type].arrive?.(node, turn, {});
      } catch (error) {
        if (!(error instanceof CannotCalculate)) throw error;
      }
    }
    const scene = { ...turn, nodes, plain: () => undefined };
    const shown = nodes.flatMap((node, index) => {
      const type = node.type.replace("forking-", "");
      return /^(branch|option)$/.test(type) && nodeTypes[type].shows?.(node, scene) ? index : [];
    });
    const values = formulas.map((formula) => tryEvaluate(turn, formula));
    markLeft(story, turn.state);
    return [shown, values.map((value) => (typeof value === "number" ? tidy(value) : value))];
  });
}
