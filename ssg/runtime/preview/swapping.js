import { showChapter } from "../dom/chapter.js";
import { parsedRules, stored, story } from "../dom/page.js";
import { rememberScroll, restoreScroll } from "../dom/scrolling.js";
import { game, realChance, resumption, setGame } from "../dom/session.js";
import { fromSave, toSave } from "../engine/save.js";

/** @param {HTMLElement} holder */
const keysIn = (holder) => /** @type {string[]} */ (holder.dataset.rules?.match(/"key":"[^"]+"/g) ?? []);

// Sent by reloader.js when only some chapters have changed, so that the game needs no reload.
addEventListener("ssg-swapped", (event) => {
  const { chapter, facts } = game.state;
  // The page may also show text that a {goto} carried from other chapters.
  const shown = [game.state, ...(facts.carried ?? [])].map((text) => stored(`chapter/${text.chapter}`));
  for (const markup of /** @type {CustomEvent<string[]>} */ (event).detail) {
    const parent = document.createElement("div");
    parent.innerHTML = markup;
    const fresh = /** @type {HTMLElement} */ (parent.firstElementChild);
    const holder = /** @type {HTMLElement} */ (document.getElementById(fresh.id));
    // A puzzle has changed under the game, and opening the save says what that costs.
    if (keysIn(holder).some((key) => !keysIn(fresh).includes(key))) return location.reload();
    holder.replaceWith(fresh);
  }
  parsedRules.clear();
  if (shown.some((holder) => !holder?.isConnected)) {
    rememberScroll(chapter);
    showChapter();
    restoreScroll();
  }
  // The chapter may have gained something that a game keeps, such as a draw.
  const fitted = game.round && fromSave(story, toSave(story, game, ""), realChance);
  if (fitted && JSON.stringify(fitted.state) !== JSON.stringify(game.state)) {
    setGame(fitted, "resume");
    resumption.save?.();
  }
  dispatchEvent(new Event("ssg-rebuilt"));
});
