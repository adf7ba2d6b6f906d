import { showChapter } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { stored } from "../dom/page.js";
import { rememberScroll, restoreScroll } from "../dom/scrolling.js";
import { game } from "../dom/session.js";

// Sent by reloader.js when only prose has changed, so that the game needs no reload.
addEventListener("ssg-reworded", (event) => {
  const holders = all("[data-rules]");
  const { chapter } = game.state;
  for (const [position, markup] of /** @type {CustomEvent<[number, string][]>} */ (event).detail) {
    holders[position].textContent = markup;
    if (holders[position] !== stored(`chapter/${chapter}`)) continue;
    rememberScroll(chapter);
    showChapter();
    restoreScroll();
  }
});
