import { atPreviousChapter } from "../engine/history.js";
import { knownEntry, noteEntry, readAddress, writeAddress, writeHistory } from "./address.js";
import { redraw, showChapter, stage } from "./chapter.js";
import { isLoading, story, whenLoaded } from "./page.js";
import { goToHeading, recallScroll, rememberScroll, restoreScroll } from "./scrolling.js";
import { game, gameListeners, setGame } from "./session.js";
import { jumpTo, takeWay, turnTo } from "./ways.js";

/** Entries in the browser's history are numbered, which tells its Back from its Forward. */
let entry = history.state?.entry ?? 0;

/** @type {Game[]} the games that Forward returns to; they are restored, never played again */
let ahead = [];

/** Whether the browser has already made the history entry for the change under way. */
let browserLeads = false;

/**
 * For stories with dialogs. `leaveLayers` is told whether the browser went back by just their own entry.
 * @type {{leaveLayers?: (isOnePress: boolean) => void}}
 */
export const browserHooks = {};

/** Shows the reader's chapter, or the one in the address, and follows the game from then on. */
export function openStory() {
  const address = readAddress(location.hash);
  if (address) jumpTo(address.chapter)?.();
  showChapter();
  writeAddress("replaceState", entry, game.state.chapter);
  if (!recallScroll() && address?.anchor) goToHeading(address.anchor);
  gameListeners.push(followGame);
  addEventListener("popstate", () => whenLoaded(followBrowser));
  document.body.addEventListener("click", followLink);
}

/**
 * @param {Cause} cause
 * @param {Game} before
 */
function followGame(cause, before) {
  const { chapter } = game.state;
  if (!browserLeads) {
    ahead = [];
    if (cause === "arrival") writeAddress("pushState", ++entry, chapter);
    else if (chapter !== before.state.chapter) writeAddress("replaceState", entry, chapter);
  }
  if (cause !== "arrival" && chapter === before.state.chapter) return redraw();
  rememberScroll(before.state.chapter);
  showChapter();
  goToHeading();
  if (cause !== "arrival") restoreScroll();
}

function followBrowser() {
  const address = readAddress(location.hash);
  // An address that the reader typed has no number yet.
  const distance = (history.state?.entry ?? entry) - entry;
  const isNew = history.state?.entry === undefined;
  const origin = game;
  const wasLayer = knownEntry?.isLayer;
  noteEntry();
  if ((wasLayer || history.state?.isLayer) && !distance && !isNew) {
    writeAddress("replaceState", entry, game.state.chapter);
    return wasLayer && browserHooks.leaveLayers?.(true);
  }
  browserHooks.leaveLayers?.(false);
  entry += distance;
  browserLeads = true;
  const named = address?.chapter ?? (location.hash ? game.state.chapter : story.start);
  const reached = story.final ? game : travel(distance);
  // Where any address may be opened, it knows better than a game that has lost its past.
  // But the address of an entry that lay under a dialog's has not followed the game.
  const isAstray =
    story.open &&
    !history.state?.wasCovered &&
    named !== reached.state.chapter &&
    named !== game.state.chapter;
  if (reached !== game && !isAstray) setGame(reached, "rewind");
  else {
    if (named !== game.state.chapter) ahead = [];
    jumpTo(named)?.();
    if (history.state?.top >= 0) scrollTo(0, history.state.top);
    else if (address?.anchor) goToHeading(address.anchor);
    else if (!distance && !isNew) restoreScroll(scrollY);
  }
  // One that leads to no other chapter is a place in this one, so going back from it undoes nothing.
  if (isNew && game !== origin) entry++;
  browserLeads = false;
  writeAddress("replaceState", entry, game.state.chapter);
  // Reset game, Back and loading leave entries that stand for nothing. A press goes on through them.
  if (distance && game === origin && !story.final) history.go(Math.sign(distance));
}

/** @param {number} distance in chapters; negative for Back */
function travel(distance) {
  let reached = game;
  for (let count = 0; count < Math.abs(distance); count++) {
    const next = distance < 0 ? atPreviousChapter(reached) : ahead.pop();
    if (next && distance < 0) ahead.push(reached);
    reached = next ?? reached;
  }
  return reached;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const hash = link?.getAttribute("href");
  if (!link || !hash?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const index = link.dataset.node && stage.contains(link) ? Number(link.dataset.node) : undefined;
  // Anything else is an anchor in the author's own HTML.
  if (!readAddress(hash) && !isLoading) return;
  event.preventDefault();
  // The second half of a double click would land on a link in the next chapter.
  if (event.detail > 1) return;
  const origin = game;
  const follow = () => {
    const address = readAddress(hash);
    if (!address || game !== origin) return;
    if (index === undefined && address.anchor && address.chapter === game.state.chapter) {
      // The same number makes it a place in this chapter, so the browser's Back undoes nothing.
      if (history.state?.isLayer) rememberScroll(address.chapter);
      else writeHistory("replaceState", { entry, top: scrollY });
      writeHistory("pushState", { entry }, hash);
    } else if (index === undefined) turnTo(address.chapter)?.();
    else if (!takeWay(index)) return;
    if (address.anchor || game === origin) goToHeading(address.anchor);
  };
  if (readAddress(hash)) follow();
  else whenLoaded(follow);
}
