// A chapter's `sound`, which loops quietly once the reader has pressed something.

import { pageDrawers } from "../dom/chapter.js";
import { all, onAction, one } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { openStore } from "../dom/storage.js";
import { mediaAddress } from "./media.js";

/** The reader's wish holds for every story on a site. */
const soundStore = openStore("localStorage", "ssg:");
const loop = Object.assign(new Audio(), { loop: true, volume: 0.3 });
document.head.append(loop);

let hasPressed = false;
/** @type {string | undefined} */
let loopKey;

export const maySound = () => hasPressed && !document.hidden && !soundStore.get("silent");

function playSound() {
  const isOn = !soundStore.get("silent");
  for (const control of all('[data-action="sound"]')) control.ariaPressed = `${isOn}`;
  const key = story.chapter(game.state.chapter)?.sound;
  const isOtherPlaying = all("audio, video", document.body).some(
    (player) => !(/** @type {HTMLMediaElement} */ (player).paused),
  );
  const isWanted = key && maySound() && !isOtherPlaying;
  const address = isWanted && key !== loopKey && mediaAddress(key);
  if (address) [loop.src, loopKey] = [address, key];
  // A browser that still refuses it is asked again at the next press.
  if (isWanted && key === loopKey && !one('[data-dialog="pause"][open]')) loop.play().catch(() => {});
  else loop.pause();
}

onAction("sound", () => soundStore.set("silent", !soundStore.get("silent")));

// After the press has done its work, which may be to turn the sound off or to leave the chapter.
addEventListener("click", () => {
  hasPressed = true;
  playSound();
});
for (const type of ["play", "pause", "close"]) document.body.addEventListener(type, playSound, true);
document.addEventListener("visibilitychange", playSound);
addEventListener("storage", playSound);
new MutationObserver(playSound).observe(one("main"), { childList: true });
pageDrawers.push(playSound);
