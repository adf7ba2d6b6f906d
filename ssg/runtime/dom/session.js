import { withStep } from "../engine/history.js";
import { sceneOf } from "../engine/scene.js";
import { destination, play } from "../engine/step.js";
import { story } from "./page.js";
import { openStore } from "./storage.js";

/** Lasts as long as the tab: shuffles, work in progress, and the results of plain puzzles. */
export const tabStore = openStore("sessionStorage", `ssg:${story.id}:`);

/** @type {Game} */
export let game = { state: { chapter: story.start, facts: {} }, past: [] };

/** @type {((cause: Cause, before: Game) => void)[]} */
export const gameListeners = [];

/**
 * @param {Game} next
 * @param {Cause} cause
 */
export function setGame(next, cause) {
  const before = game;
  game = next;
  for (const listener of gameListeners) listener(cause, before);
}

export function currentScene() {
  return sceneOf(story, game.state, (node) => tabStore.get(node.key)?.result);
}

/** @param {Move} move */
export function makeMove(move) {
  const moved = destination(story, game.state, move) !== undefined;
  setGame(withStep(game, play(story, game.state, move), moved), moved ? "arrival" : "step");
}
