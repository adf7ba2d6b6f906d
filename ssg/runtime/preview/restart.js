import { onAction } from "../dom/elements.js";
import { offerAction } from "../dom/offer.js";
import { story } from "../dom/page.js";
import { game, gameListeners, startGame } from "../dom/session.js";
import { previewStore } from "./store.js";

// A game keeps its place and the values that it began with, which looks to an author as if their
// edit did nothing.
const startsNow = Object.entries(story.variables).map(([fact, { start }]) => ({ fact, start }));

/** In the editor, a form adds a variable in passing, and that needs no notice. */
export const restartNotes = { tellsOfNew: true };

/** @type {HTMLElement | undefined} */
let restartNotice;

function acceptStarts() {
  previewStore.set(
    "starts",
    startsNow.map(({ fact, start }) => [fact, start ?? null]),
  );
  restartNotice?.remove();
}

/** How the variables differ from those that the game began with, or "" if it does not matter. */
function newsOfStarts() {
  const recorded = previewStore.get("starts");
  if (!game.round || !recorded) return "";
  const then = new Map(recorded);
  const changed = startsNow.filter(({ fact, start }) => then.has(fact) && then.get(fact) !== (start ?? null));
  const gained =
    game.past.length && restartNotes.tellsOfNew ? startsNow.filter(({ fact }) => !then.has(fact)) : [];
  const names = (changed.length ? changed : gained).map(({ fact }) => fact).join(", ");
  if (changed.length) return `The starting value of ${names} has changed since this game began.`;
  return names && `This game began before the story had ${names}, and is still where you left it.`;
}

gameListeners.push((cause, before) => {
  if ((cause === "arrival" || cause === "step") && game.round > before.round) acceptStarts();
});

addEventListener("DOMContentLoaded", () =>
  // The game is loaded by a later listener to the same event.
  setTimeout(() => {
    const news = newsOfStarts();
    if (!news) return acceptStarts();
    restartNotice = offerAction(news, "Restart", startGame);
    onAction("dismiss", acceptStarts, restartNotice);
  }),
);
