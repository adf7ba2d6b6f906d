import { stage } from "./chapter.js";
import { all, focusOn, one } from "./elements.js";
import { visitType, whenLoaded } from "./page.js";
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

export function restoreScroll() {
  const top = scrollPositions.get(game.state.chapter) ?? 0;
  scrollWhenReady(() => scrollTo(0, top));
}

/** @param {string} [anchor] a heading of the chapter on show; its title if left out */
export function goToHeading(anchor) {
  const heading = document.getElementById(`${game.state.chapter}:${anchor}`);
  const isShown = heading && !heading.closest("[hidden]");
  focusOn((isShown && heading) || one("h1", stage) || stage, true);
  scrollWhenReady(() => (isShown ? heading.scrollIntoView() : scrollTo(0, 0)));
}

/**
 * Scrolls now, and again once pictures have taken up their room unless the reader has moved.
 * @param {() => void} scroll
 */
function scrollWhenReady(scroll) {
  scroll();
  const chapter = stage.firstElementChild;
  const pictures = /** @type {HTMLImageElement[]} */ (all("img", stage));
  let readerMoved = false;
  if (!pictures.length) return;
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (readerMoved = true), { once: true });
  }
  whenLoaded(async () => {
    await Promise.allSettled(pictures.map((picture) => picture.decode()));
    if (!readerMoved && chapter?.isConnected) scroll();
  });
}
