// Each {sound} plays once, when it appears.

import { pageDrawers, stage } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { mediaAddress } from "../parts/media.js";
import { maySound } from "../parts/sound.js";

/** Those on show, each with its player if it has had one. @type {Map<HTMLElement, HTMLAudioElement | undefined>} */
const cuesOnShow = new Map();

/** @param {HTMLElement} cue */
async function playCue(cue) {
  // The press that has shown it may be the reader's first, and is noted only afterwards.
  await new Promise((resolve) => setTimeout(resolve));
  await Promise.allSettled(
    cue
      .closest("[data-after]")
      ?.getAnimations()
      .map(({ finished }) => finished) ?? [],
  );
  const address = maySound() && cuesOnShow.has(cue) && mediaAddress(`${cue.dataset.cue}`);
  if (!address) return;
  const player = new Audio(address);
  cuesOnShow.set(cue, player);
  // A browser may still refuse it, and it is then missed.
  player.play().catch(() => {});
}

function followCues() {
  const shown = all("[data-cue]", stage).filter((cue) => !cue.closest("[hidden], [data-earlier]"));
  for (const [cue, player] of cuesOnShow) {
    if (!shown.includes(cue) || !maySound()) player?.pause();
    if (!shown.includes(cue)) cuesOnShow.delete(cue);
  }
  for (const cue of shown.filter((one) => !cuesOnShow.has(one))) {
    cuesOnShow.set(cue, undefined);
    playCue(cue);
  }
}

pageDrawers.push(followCues);
// The Sound switch draws nothing.
addEventListener("click", followCues);
