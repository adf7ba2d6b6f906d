import { one } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { story, whenLoaded } from "../dom/page.js";
import { game, gameListeners, startGame } from "../dom/session.js";
import { openStore } from "../dom/storage.js";

// A game keeps the values that it began with, which looks to an author as if their edit did nothing.
const previewStore = openStore("localStorage", `ssg:${story.id}:preview:`);
const startsNow = Object.entries(story.variables).map(([fact, { start }]) => [fact, start ?? null]);

gameListeners.push((cause, before) => {
  if (cause !== "return" && game.round > before.round) previewStore.set("starts", startsNow);
});

whenLoaded(() =>
  // The game is loaded by a later listener to the same event.
  setTimeout(() => {
    const startsThen = new Map(previewStore.get("starts") ?? startsNow);
    const changed = startsNow.filter(
      ([fact, start]) => startsThen.has(fact) && startsThen.get(fact) !== start,
    );
    previewStore.set("starts", [...new Map(/** @type {any} */ ([...startsNow, ...startsThen]))]);
    if (!game.round || !changed.length) return;
    const names = changed.map(([fact]) => fact).join(", ");
    const notice = notify(`The starting value of ${names} has changed since this game began.`);
    const dismiss = one("button", notice);
    const restart = /** @type {HTMLElement} */ (dismiss.cloneNode());
    restart.textContent = "Restart";
    restart.onclick = startGame;
    dismiss.before(restart);
  }),
);
