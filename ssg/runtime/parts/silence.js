// A recording or a video pauses once the reader can no longer reach its controls, or moves to another chapter.

import { pageDrawers } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { gameListeners } from "../dom/session.js";

const players = () => /** @type {HTMLMediaElement[]} */ (all("audio, video", document.body));

export function silenceHidden() {
  const covering = all("dialog:modal");
  for (const player of players()) {
    const isCovered = covering.some((dialog) => !dialog.contains(player));
    if (isCovered || player.closest("[hidden], dialog:not([open])")) player.pause();
  }
}

// Last, after side pages have been drawn too.
pageDrawers.push(() => queueMicrotask(silenceHidden));
gameListeners.push((cause) => {
  if (cause === "arrival") for (const player of players()) player.pause();
});
