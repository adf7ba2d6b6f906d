import { one } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { story } from "../dom/page.js";
import { game, realChance, setGame, tabStore } from "../dom/session.js";
import { withStep } from "../engine/history.js";
import { outcomeOf } from "../engine/outcomes.js";
import { fromSave, toSave } from "../engine/save.js";
import { begin, takeStep } from "../engine/step.js";
import { forcePlain, startAt } from "./forcing.js";
import { previewStore } from "./store.js";

/**
 * What the author had before a replay: the game, and the tab's record of each puzzle and reveal, by key.
 * @typedef {{save: Save, records: Record<string, unknown>}} OwnGame
 */

/** @returns {OwnGame | undefined} */
const ownGame = () => previewStore.get("own-game");

export const hasOwnGame = () => !!ownGame();

function keyedNodes() {
  const { options } = /** @type {HTMLSelectElement} */ (one("[data-jump]"));
  return [...options].flatMap(({ value }) => story.chapter(value)?.nodes ?? []).filter((node) => node.key);
}

/** The game that is kept stays until the author returns to it, whatever they replay or reset meanwhile. */
function keepOwnGame() {
  if (hasOwnGame()) return;
  previewStore.set("own-game", {
    save: toSave(story, game, new Date().toISOString()),
    records: Object.fromEntries(keyedNodes().map(({ key }) => [key, tabStore.get(key)])),
  });
}

export function returnToOwnGame() {
  const kept = ownGame();
  if (!kept) return;
  for (const { key } of keyedNodes()) {
    if (kept.records[key]) tabStore.set(key, kept.records[key]);
    else tabStore.remove(key);
  }
  const own = fromSave(story, kept.save, realChance);
  // One that had not begun is begun now, or a reload would bring back the replay's autosave.
  const isBack = own?.round ? setGame(own, "arrival") : startAt(own?.state.chapter ?? story.start);
  if (isBack) previewStore.remove("own-game");
}

/** @param {RouteStep[]} route */
export function replayRoute(route) {
  /** @type {Game} */
  let replayed = { state: game.state, past: [], round: game.round + 1 };
  keepOwnGame();
  // Plain results outlive a game, so they would leave ways open that the route never opened.
  for (const node of keyedNodes()) if (!node.game && tabStore.get(node.key)?.result) forcePlain(node, false);
  for (const step of route) {
    const { state: before } = replayed;
    const rolls = step.rolls.map((roll) => roll.value);
    if (step.plain) {
      forcePlain(/** @type {StoryNode} */ (story.chapter(step.chapter)?.nodes[step.node ?? 0]), true);
      continue;
    }
    const isStart = step === route[0];
    let moved = false;
    const { state } = outcomeOf(
      (chance) => {
        if (isStart) return begin(story, chance);
        const taken = takeStep(story, before, step, chance);
        moved = taken.moved;
        return taken.state;
      },
      (roll) => rolls.shift() ?? roll.low,
    );
    if (!state) notify("The route's last action cannot be calculated. This is the moment before it.");
    else if (isStart) replayed = { ...replayed, state, past: [] };
    else replayed = withStep(replayed, state, moved);
  }
  if (replayed.state !== game.state) setGame(replayed, "arrival");
}
