import { withoutStep, withStep } from "./history.js";
import { hooks, isKept, nodeTypes } from "./registry.js";
import { nodesOf } from "./scene.js";
import { markLeft, startingState } from "./step.js";

const SAVE_FORMAT = 1;

/** @type {Record<string, string>} */
const STORED_AS = {
  yesno: "boolean",
  number: "number",
  percent: "number",
  age: "number",
  text: "string",
  dropdown: "string",
};

/**
 * @param {Story} story
 * @param {Game} game
 * @param {string} saved the time, in ISO 8601
 * @returns {Save}
 */
export function toSave(story, { state, ...rest }, saved) {
  const types = Object.fromEntries(Object.entries(story.variables).map(([fact, { type }]) => [fact, type]));
  return { format: SAVE_FORMAT, story: story.id, title: story.title, saved, types, ...state, ...rest };
}

/**
 * The game as it was saved.
 * @param {Save} save without a fault
 * @returns {Game}
 */
export function gameIn({ chapter, facts, past, round, forgotten, work, clock }) {
  return { state: { chapter, facts }, past, round, forgotten, work, clock };
}

/**
 * Why something cannot be loaded, if it cannot.
 * @param {Story} story
 * @param {any} save
 * @returns {"damaged" | "newer" | "foreign" | undefined}
 */
export function faultOf(story, save) {
  /** @param {any} value */
  const isRecord = (value) => value?.constructor === Object;
  /** @param {any} step */
  const isStored = (step) => isRecord(step?.facts) && typeof (step.chapter ?? "") === "string";
  if (typeof save?.story !== "string" || !(save.format >= 1)) return "damaged";
  if (save.story !== story.id && save.story !== story.formerId) return "foreign";
  if (save.format > SAVE_FORMAT) return "newer";
  const hasPast = Array.isArray(save.past) && save.past.every(isStored);
  const hasRound = Number.isInteger(save.round) && save.round > 0;
  if (!(hasPast && hasRound && isStored(save) && save.chapter && isRecord(save.types))) return "damaged";
  if (!isRecord(save.work ?? {}) || !Number.isInteger(save.forgotten ?? 0)) return "damaged";
  for (const [fact, value] of Object.entries(save.facts)) {
    if (fact.startsWith("game:") && typeof value !== STORED_AS[save.types[fact]]) return "damaged";
  }
}

/**
 * The game that a save holds, with every step fitted to the story as it is now.
 * @param {Story} story
 * @param {Save} save without a fault
 * @param {Chance} chance for a draw that the story has gained
 * @returns {Game | undefined} undefined if none of its chapters is left
 */
export function fromSave(story, save, chance) {
  const steps = [gameIn(save)];
  while (steps[0].past.length) steps.unshift(withoutStep(steps[0]));
  /** @type {Game | undefined} */
  let game;
  /** @type {State["facts"]} What the save could not have recorded about the chapters left. */
  const passed = {};
  /** @type {State["facts"]} The same about the present chapter, carried from step to step. */
  let gained = {};
  for (const { state, past } of steps) {
    const left = past.at(-1)?.chapter;
    if (left !== undefined) {
      gained = {};
      markLeft(story, { chapter: left, facts: passed });
    }
    if (!story.chapter(state.chapter)) continue;
    const facts = { ...passed, ...fitFacts(story, state.facts, save.types), ...gained };
    hooks.countVisits?.(story, state.facts, facts);
    const turn = { story, chance, state: { chapter: state.chapter, facts: { ...facts } } };
    for (const node of nodesOf(story, state.chapter)) nodeTypes[node.type]?.settle?.(node, turn);
    for (const fact in turn.state.facts)
      if (turn.state.facts[fact] !== facts[fact]) gained[fact] = turn.state.facts[fact];
    game = game ? withStep(game, turn.state, left !== undefined) : { ...steps[0], state: turn.state };
  }
  return game;
}

/**
 * A new or retyped variable takes its start, and a removed one is dropped.
 * @param {Story} story
 * @param {State["facts"]} saved
 * @param {Save["types"]} types
 */
function fitFacts(story, saved, types) {
  const { facts } = startingState(story);
  for (const [fact, value] of Object.entries(saved)) {
    const variable = story.variables[fact];
    const fitted = isKept(fact)
      ? value
      : variable && variable.type === types[fact]
        ? hooks.fit?.(variable, value)
        : null;
    if (fitted !== undefined && fitted !== null) facts[fact] = fitted;
  }
  return facts;
}
