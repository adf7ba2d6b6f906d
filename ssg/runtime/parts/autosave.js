import { notify } from "../dom/messages.js";
import { label, story, whenLoaded } from "../dom/page.js";
import { game, gameListeners, realChance, resumption, setGame } from "../dom/session.js";
import { openStore } from "../dom/storage.js";
import { faultOf, fromSave, toSave } from "../engine/save.js";
import { leavingNotes, placeToResume } from "./leaving.js";

export const saveStore = openStore("localStorage", `ssg:${story.id}:`);

/**
 * What a story with Saves adds. `update` fits a save to this edition's puzzles, `setAside` keeps an
 * autosave that is about to be overwritten, and `resumed` follows the opening of one.
 * @type {{update?: (save: Save) => Save, setAside?: (json: string) => boolean, resumed?: () => void}}
 */
export const saveHooks = {};

/** The autosave as this tab last read or wrote it. */
let knownAutosave = saveStore.text("auto");
let hasWarned = false;

export function currentSave(saved = game) {
  return toSave(story, saved, new Date().toISOString());
}

/**
 * Makes a save the game under way.
 * @param {Save} save without a fault
 * @param {Cause} cause
 * @returns {boolean} false if nothing of it fits the story any more
 */
export function loadSave(save, cause = "load") {
  const loaded = fromSave(story, saveHooks.update?.(save) ?? save, realChance);
  if (loaded?.state.chapter !== save.chapter) {
    notify(label("The story has changed, and your chapter is gone. You are at the last place that remains."));
  }
  return !!loaded && setGame(loaded, cause);
}

/**
 * @param {(save: Save) => Save} placeIn
 * @returns {Save | undefined} the autosave, if the game under way is now from it
 */
function loadAutosave(placeIn = (save) => save) {
  knownAutosave = saveStore.text("auto");
  if (!knownAutosave) return;
  const save = saveStore.get("auto");
  const isFaulty = faultOf(story, save);
  // The next step overwrites the autosave, so whatever cannot be used now is kept.
  if (saveHooks.setAside && (isFaulty || !story.chapter(save.chapter))) {
    const copy = saveHooks.setAside(knownAutosave) ? label("A copy is kept under Saves.") : "";
    if (isFaulty) notify(`${label("Your saved game could not be read.")} ${copy}`);
  }
  if (!isFaulty && loadSave(placeIn(save), "resume")) return save;
}

/** @param {Cause} [cause] */
function autosave(cause) {
  // A story that has only been opened has nothing to lose, and writing would delay its first words.
  const isUntouched =
    game.round === 1 && !knownAutosave && !game.past.length && !Object.keys(game.state.facts).length;
  if (!game.round || cause === "resume" || (cause && isUntouched)) return;
  const isKept = saveStore.set("auto", { ...currentSave(), ...leavingNotes() });
  knownAutosave = saveStore.text("auto");
  if (!isKept && !hasWarned && !story.book) {
    notify(
      label("This browser is not keeping your progress. Use Export save, under Saves, before you leave."),
    );
    hasWarned = true;
  }
}

function catchUp() {
  const { state } = game;
  if (saveStore.text("auto") === knownAutosave || !loadAutosave()) return false;
  if (JSON.stringify(state) !== JSON.stringify(game.state)) {
    notify(label("This game has moved on in another tab, and this page has caught up."));
  }
  return true;
}

gameListeners.push(autosave);
resumption.isDue = !!knownAutosave;
resumption.save = autosave;

resumption.resume = () => {
  const save = loadAutosave(placeToResume);
  if (save) {
    // Saved again at once, or each reload would draw anew what the story has gained, and tell of its changes.
    /** @param {Save} one */
    const contentOf = ({ facts, types, work = {} }) => JSON.stringify([facts, types, work]);
    if (contentOf(currentSave()) !== contentOf(save) || (save.leftFrom && !leavingNotes())) autosave();
    saveHooks.resumed?.();
  }
  // Two tabs of a book may be open at different pages.
  if (story.book) return;
  resumption.catchUp = catchUp;
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => whenLoaded(catchUp));
};
