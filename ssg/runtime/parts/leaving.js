/**
 * The browser's Back is also how people leave a site. So a reader who presses it all the way out, and
 * does nothing else meanwhile, is put back where they were before the first press.
 */

import { story, visitType } from "../dom/page.js";
import { game, gameListeners, resumption } from "../dom/session.js";
import { stepsOf } from "../engine/progress.js";
import { faultOf } from "../engine/save.js";

/** In milliseconds. Until this long after a chapter is shown, it is the page that scrolls itself. */
const SETTLING_TIME = 1500;

/** @type {Save["leftFrom"]} */
let leftFrom;
let shownAt = 0;

/** @param {string} chapter */
export const isLoss = (chapter) => story.chapter(chapter)?.ending === "lose";

/** What the autosave notes of this. */
export function leavingNotes() {
  const isAtTheDoor = !history.state?.entry || !game.past.some((undo) => undo.chapter);
  return leftFrom && { leftFrom, rewound: isAtTheDoor || undefined };
}

/**
 * The game to take up. The clock and unfinished puzzles are no part of any step, so they stay as they are.
 * @param {Save} autosave
 * @returns {Save}
 */
export function placeToResume(autosave) {
  const earlier = { ...autosave, ...autosave.leftFrom };
  if (faultOf(story, earlier)) return autosave;
  if (visitType() !== "reload") return autosave.rewound ? earlier : autosave;
  leftFrom = autosave.leftFrom;
  return autosave;
}

gameListeners.push((cause, before) => {
  const { state, past, forgotten } = before;
  shownAt = performance.now();
  if (cause === "resume" && !before.round) return;
  if (cause !== "rewind") leftFrom = undefined;
  // A lost game never comes back unasked.
  else if (!isLoss(state.chapter) && (!leftFrom || stepsOf(before) > stepsOf(leftFrom)))
    leftFrom = { ...state, past, forgotten };
});

/** Whatever a reader does in the story, they have chosen the place where they do it. @param {Event} event */
function stayHere(event) {
  const { key = "", altKey, metaKey, ctrlKey } = /** @type {KeyboardEvent} */ (event);
  const isForBrowser = altKey || metaKey || ctrlKey || /^(Browser|Shift|F\d)/.test(key);
  if (!leftFrom || (key && isForBrowser)) return;
  leftFrom = undefined;
  resumption.save?.();
}

for (const type of ["click", "keydown", "input"]) addEventListener(type, stayHere, true);
addEventListener("scroll", (event) => performance.now() - shownAt > SETTLING_TIME && stayHere(event));
