import { notify } from "../dom/messages.js";
import { label, story, whenLoaded } from "../dom/page.js";
import { game, gameListeners, realChance, resumption, setGame } from "../dom/session.js";
import { openStore } from "../dom/storage.js";
import { faultOf, fromSave, toSave } from "../engine/save.js";

export const saveStore = openStore("localStorage", `ssg:${story.id}:`);

/** The autosave as this tab last read or wrote it. */
let knownAutosave = saveStore.text("auto");
let isLoadingAutosave = false;
let hasWarned = false;
let isRewinding = false;

export function currentSave(saved = game) {
  return toSave(story, saved, new Date().toISOString());
}

/**
 * Makes a save the game under way.
 * @param {Save} save without a fault
 * @returns {boolean} false if nothing of it fits the story any more
 */
export function loadSave(save) {
  const loaded = fromSave(story, save, realChance);
  if (loaded?.state.chapter !== save.chapter) {
    notify(label("The story has changed, and your chapter is gone. You are at the last place that remains."));
  }
  isRewinding = true;
  const isLoaded = !!loaded && setGame(loaded, "return");
  isRewinding = false;
  return isLoaded;
}

/**
 * Copies a save to a slot whose name is free.
 * @param {string} json
 * @param {string} name
 */
function setAside(json, name) {
  for (let count = 1; ; count++) {
    const key = `slot:${name}${count > 1 ? ` ${count}` : ""}`;
    if ((saveStore.text(key) ?? json) === json) return saveStore.setText(key, json);
  }
}

function loadAutosave() {
  knownAutosave = saveStore.text("auto");
  if (!knownAutosave) return false;
  const save = saveStore.get("auto");
  const isFaulty = faultOf(story, save);
  // The next step overwrites the autosave, so whatever cannot be used now is kept.
  if (!story.book && (isFaulty || !story.chapter(save.chapter))) {
    const isKept = setAside(knownAutosave, label("Earlier game"));
    const copy = isKept ? label("A copy is kept under Saves.") : "";
    if (isFaulty) notify(`${label("Your saved game could not be read.")} ${copy}`);
  }
  isLoadingAutosave = true;
  const isLoaded = !isFaulty && loadSave(save);
  isLoadingAutosave = false;
  return isLoaded;
}

function autosave() {
  // A story that has only been opened has nothing to lose, and writing would delay its first words.
  const isUntouched =
    game.round === 1 && !knownAutosave && !game.past.length && !Object.keys(game.state.facts).length;
  if (!game.round || isLoadingAutosave || isUntouched) return;
  const isKept = saveStore.set("auto", currentSave());
  knownAutosave = saveStore.text("auto");
  if (!isKept && !hasWarned && !story.book) {
    notify(
      label("This browser is not keeping your progress. Use Export save, under Saves, before you leave."),
    );
    hasWarned = true;
  }
}

/**
 * The browser's Back is also how people leave a site, and would take their progress with it.
 * @param {Cause} cause
 * @param {Game} before
 */
function keepFurthest(cause, before) {
  if (cause === "return" && !isRewinding && !story.book) {
    const name = label("Before going back");
    const isKept = saveStore.set(`slot:${name}`, currentSave(before));
    if (isKept && before.past.length - game.past.length > 1) {
      notify(label("Your later steps are kept under Saves, as “{name}”.", { name }));
    }
  }
  isRewinding = cause === "return";
}

gameListeners.push(autosave, keepFurthest);
resumption.isDue = !!knownAutosave;

resumption.resume = () => {
  // Saved again at once, or a draw that the story has gained would be drawn anew on each reload.
  if (loadAutosave() && JSON.stringify(game.state.facts) !== JSON.stringify(saveStore.get("auto").facts))
    autosave();
  // Two tabs of a book may be open at different pages.
  if (story.book) return;
  const catchUp = () => {
    if (saveStore.text("auto") === knownAutosave || !loadAutosave()) return false;
    notify(label("This game has moved on in another tab, and this page has caught up."));
    return true;
  };
  resumption.catchUp = catchUp;
  addEventListener("storage", () => whenLoaded(catchUp));
};
