import { withStep } from "../engine/history.js";
import { sceneOf } from "../engine/scene.js";
import { begin, CannotCalculate, startingState, takeStep } from "../engine/step.js";
import { notify } from "./messages.js";
import { isLoading, label, story, whenLoaded } from "./page.js";
import { openStore } from "./storage.js";

/** Lasts as long as the tab: shuffles, work in progress, and the results of plain puzzles. */
export const tabStore = openStore("sessionStorage", `ssg:${story.id}:`);

/** @type {Game} */
export let game = { state: startingState(story), past: [], round: 0 };

/** @type {((cause: Cause, before: Game) => void)[]} */
export const gameListeners = [];

/**
 * Filled in by the autosave, in stories that have one. `catchUp` takes over a game that another
 * tab has saved meanwhile, and says whether there was one. `save` is for a change that is no step.
 * @type {{isDue?: boolean, resume?: () => void, catchUp?: () => boolean, save?: () => void}}
 */
export const resumption = {};

/** @type {Chance} */
export const realChance = (roll) => roll.sample(Math.random);

/**
 * @param {Game} next
 * @param {Cause} cause
 * @returns {boolean} false if this tab was behind another, so that the change was based on an old game
 */
export function setGame(next, cause) {
  if (resumption.catchUp?.()) return false;
  const before = game;
  game = next;
  game.work ??= {};
  for (const listener of gameListeners) listener(cause, before);
  return true;
}

export function currentScene() {
  return sceneOf(story, game.state, (node) => tabStore.get(node.key)?.result);
}

/** Begins a new game at the first chapter. */
export function startGame() {
  return attempt(() => {
    const state = begin(story, realChance);
    // A reader who is looking at that chapter already keeps their place on the page.
    const cause = game.round || game.state.chapter !== state.chapter ? "arrival" : "step";
    return [{ state, past: [], round: game.round + 1 }, cause];
  }, notify);
}

/**
 * @param {Move} move
 * @param {(text: string) => void} tell where to say that it could not be made
 */
export function makeMove(move, tell = notify) {
  return attempt(() => {
    const { state, moved } = takeStep(story, game.state, move, realChance);
    return [withStep(game, state, moved), moved ? "arrival" : "step"];
  }, tell);
}

/**
 * @param {() => [Game, Cause]} change
 * @param {(text: string) => void} tell
 * @returns {boolean}
 */
function attempt(change, tell) {
  try {
    const [before, [next, cause]] = [game, change()];
    if (story.chapter(next.state.chapter) || !isLoading) return setGame(next, cause);
    // The step was sent on to a chapter that has not arrived yet.
    whenLoaded(() => game === before && attempt(change, tell));
    return false;
  } catch (error) {
    if (!(error instanceof CannotCalculate)) throw error;
    tell(label("The story could not calculate the result, so nothing has changed."));
    return false;
  }
}
