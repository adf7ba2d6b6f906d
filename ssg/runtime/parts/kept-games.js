// One rule keeps readers' progress: a game that is replaced by one that does not include it is kept.

import { one, shownText } from "../dom/elements.js";
import { offerAction } from "../dom/offer.js";
import { inflate, label, stored, story, visitType } from "../dom/page.js";
import { game, gameListeners } from "../dom/session.js";
import { includesGame, stepsOf } from "../engine/progress.js";
import { faultOf, gameIn } from "../engine/save.js";
import { currentSave, loadSave, saveHooks, saveStore } from "./autosave.js";

const MOST_GAMES_KEPT = 4;

/** @typedef {{name: string, save: Save}} KeptGame */

/** @type {HTMLElement | undefined} */
let offerShown;

/** @returns {KeptGame[]} the newest first */
export function keptGames() {
  const kept = saveStore.get("kept");
  return Array.isArray(kept) ? kept.filter((entry) => !faultOf(story, entry?.save)) : [];
}

/** @param {KeptGame[]} kept */
export function writeKeptGames(kept) {
  return saveStore.setText("kept", JSON.stringify(kept));
}

/**
 * @param {KeptGame[]} kept
 * @returns {KeptGame | undefined}
 */
export function furthestOf(kept) {
  return kept.toSorted((a, b) => stepsOf(b.save) - stepsOf(a.save))[0];
}

/**
 * @param {Save} save
 * @param {string} name
 * @returns {boolean} false if the browser had no room for it
 */
export function keepGame(save, name) {
  const kept = keptGames();
  if (kept.some((other) => includesGame(gameIn(other.save), gameIn(save)))) return true;
  const others = kept.filter((other) => !includesGame(gameIn(save), gameIn(other.save)));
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

/** The kept game of this round that went furthest, if that is further than the reader is now. */
function furtherGame() {
  const furthest = furthestOf(keptGames().filter(({ save }) => save.round === game.round));
  return furthest && stepsOf(furthest.save) > stepsOf(game) ? furthest : undefined;
}

/** @param {KeptGame} kept */
function offer({ name, save }) {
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
  const further = isSurprising && furtherGame();
  if (further) offer(further);
});

saveHooks.resumed = ({ rewound }) => {
  const further = visitType() !== "reload" && furtherGame();
  if (!further) return;
  // The browser's Back is also how people leave a site, which must not cost them their place.
  if (rewound && includesGame(gameIn(further.save), game)) loadSave(further.save);
  else offer(further);
};

saveHooks.setAside = (json) => {
  for (let count = 1; ; count++) {
    const key = `slot:${label("Earlier game")}${count > 1 ? ` ${count}` : ""}`;
    if ((saveStore.text(key) ?? json) === json) return saveStore.setText(key, json);
  }
};
