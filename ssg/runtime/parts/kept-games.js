// One rule keeps readers' progress: a game that is replaced by one that does not include it is kept.

import { one, shownText } from "../dom/elements.js";
import { offerAction } from "../dom/offer.js";
import { inflate, label, stored, story, visitType } from "../dom/page.js";
import { game, gameListeners } from "../dom/session.js";
import { withoutStep } from "../engine/history.js";
import { includesGame, stepsOf } from "../engine/progress.js";
import { faultOf, gameIn } from "../engine/save.js";
import { currentSave, loadSave, saveHooks, saveStore } from "./autosave.js";
import { isLoss } from "./leaving.js";

const MOST_GAMES_KEPT = 4;

/** @typedef {{name: string, save: Save}} KeptGame */

/** @type {HTMLElement | undefined} */
let offerShown;

/** @returns {KeptGame[]} the newest first */
export function keptGames() {
  const kept = saveStore.get("kept");
  const sound = Array.isArray(kept) ? kept.filter((entry) => !faultOf(story, entry?.save)) : [];
  // Returning to later steps gives no time back.
  for (const { name, save } of sound)
    if (save.round === game.round && name === label("Before going back")) save.clock = game.clock;
  return sound;
}

/** @param {KeptGame[]} kept */
export function writeKeptGames(kept) {
  return saveStore.setText("kept", JSON.stringify(kept));
}

/**
 * The name of each, unlike any other's and any named save's.
 * @param {KeptGame[]} kept
 */
export function namesOf(kept) {
  /** @type {string[]} */
  const names = [];
  for (const entry of kept) {
    let name = entry.name;
    for (let count = 2; names.includes(name) || saveStore.text(`slot:${name}`); count++)
      name = `${entry.name} ${count}`;
    names.push(name);
  }
  return names;
}

/**
 * A game that is won is further than any other. Else the one with more steps is.
 * @param {Save} save
 */
export function distanceOf(save) {
  return stepsOf(save) + (story.chapter(save.chapter)?.ending === "win" && !save.facts.unearned ? 1e9 : 0);
}

/**
 * @param {KeptGame[]} kept
 * @returns {KeptGame | undefined}
 */
export function furthestOf(kept) {
  return kept.toSorted((a, b) => distanceOf(b.save) - distanceOf(a.save))[0];
}

/**
 * @param {Save} save
 * @param {string} name
 * @returns {boolean} false if the browser had no room for it
 */
export function keepGame(save, name) {
  const kept = keptGames();
  if (kept.some((other) => includesGame(gameIn(other.save), gameIn(save)))) return true;
  // One that was only a step further within its chapter, such as a wrong guess, is not worth a place either.
  const others = kept.filter(({ save: other }) => {
    const isDetour =
      name === label("Before going back") && other.past.length > 0 && !other.past.at(-1)?.chapter;
    return !includesGame(
      gameIn(save),
      isDetour ? { ...withoutStep(gameIn(other)), work: {} } : gameIn(other),
    );
  });
  // The furthest of this round and the furthest of all are never the ones to go.
  const best = [furthestOf(others.filter((other) => other.save.round === save.round)), furthestOf(others)];
  const spare =
    others.length < MOST_GAMES_KEPT ? undefined : others.findLast((other) => !best.includes(other));
  return writeKeptGames([{ name, save }, ...others.filter((other) => other !== spare)]);
}

/** @param {string} chapter */
export function chapterTitle(chapter) {
  const holder = stored(`chapter/${chapter}`);
  return (holder && shownText(one("h1", inflate(holder)))) || chapter;
}

/** The kept game that the reader went back from, if they have taken no step since. */
function undoneGame() {
  return keptGames().find(({ save }) => stepsOf(save) > stepsOf(game) && includesGame(gameIn(save), game));
}

/** The kept game of this round that went furthest, without being lost, if that is further than the reader is now. */
function furtherGame() {
  const furthest = furthestOf(
    keptGames().filter(({ save }) => save.round === game.round && !isLoss(save.chapter)),
  );
  return furthest && distanceOf(furthest.save) > distanceOf(currentSave()) ? furthest : undefined;
}

/** @param {KeptGame | undefined} offered */
function offer(offered) {
  if (!offered) return;
  const { save } = offered;
  const kept = keptGames();
  const name = namesOf(kept)[kept.findIndex((other) => other.save.saved === save.saved)];
  offerShown = offerAction(
    label("Your later steps are kept under Saves, as “{name}”.", { name }),
    label("Return to “{chapter}”", { chapter: chapterTitle(save.chapter) }),
    () => loadSave(save),
  );
}

/** @param {Game} played */
export function hasProgress(played) {
  return stepsOf(played) > 0 || Object.keys(played.work ?? {}).length > 0;
}

gameListeners.push((cause, before) => {
  offerShown?.remove();
  const isOnward = cause === "arrival" || cause === "step";
  if (cause === "resume" || (isOnward && game.round === before.round) || !hasProgress(before)) return;
  const back = cause === "load" ? label("Before the last load") : label("Before going back");
  if (!includesGame(game, before))
    keepGame(currentSave(before), isOnward ? label("Before starting again") : back);
  // One press of the page's own Back needs no comment.
  const isSurprising = cause === "rewind" || (cause === "return" && stepsOf(before) - stepsOf(game) > 1);
  if (isSurprising) offer(undoneGame());
});

saveHooks.resumed = () => visitType() === "reload" || offer(furtherGame());

saveHooks.setAside = (json) => {
  for (let count = 1; ; count++) {
    const key = `slot:${label("Earlier game")}${count > 1 ? ` ${count}` : ""}`;
    if ((saveStore.text(key) ?? json) === json) return saveStore.setText(key, json);
  }
};
