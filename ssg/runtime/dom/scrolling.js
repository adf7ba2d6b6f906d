import { stage } from "./chapter.js";
import { focusOn, one } from "./elements.js";
import { visitType } from "./page.js";
import { game, tabStore } from "./session.js";

/** @type {Map<string, number>} how far down each chapter was when the reader left it */
const scrollPositions = new Map();

history.scrollRestoration = "manual";

addEventListener("pagehide", () => tabStore.set("scroll", [game.state.chapter, scrollY]));

/** @param {string} chapter */
export function rememberScroll(chapter) {
  scrollPositions.set(chapter, scrollY);
}

/** Takes up the position from before a reload. False if this visit is not one. */
export function recallScroll() {
  const { 0: chapter, 1: top } = tabStore.get("scroll") ?? [];
  if (visitType() === "navigate" || chapter !== game.state.chapter) return false;
  scrollPositions.set(chapter, top);
  restoreScroll();
  return true;
}

export function restoreScroll(otherwise = 0) {
  scrollTo(0, scrollPositions.get(game.state.chapter) ?? otherwise);
}

/** @param {string} [anchor] a heading of the chapter on show; its title if left out */
export function goToHeading(anchor) {
  const heading = document.getElementById(`${game.state.chapter}:${anchor}`);
  const isShown = heading && !heading.closest("[hidden]");
  focusOn((isShown && heading) || one("h1", stage) || stage, true);
  if (isShown) return heading.scrollIntoView();
  scrollTo(0, 0);
  // In a frame, it may be the page around it that has been scrolled.
  if (top !== window) one("[data-gauge]").scrollIntoView({ block: "nearest" });
}
