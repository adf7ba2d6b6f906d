/**
 * Whatever opens over the story: a dialog, the menu, a side page or a panel that drops down. Each is
 * closed by the browser's Back, guarded against a double tap, brought into view, and silences what it hides.
 */

import { writeHistory } from "../dom/address.js";
import { isInTallFrame } from "../dom/frame.js";
import { browserHooks } from "../dom/navigation.js";
import { gameListeners } from "../dom/session.js";
import { silenceHidden } from "./silence.js";

/** In milliseconds and pixels, how soon and how near a second tap counts as part of the first. */
const [DOUBLE_TAP_TIME, DOUBLE_TAP_REACH] = [500, 24];

/** @type {HTMLElement[]} the topmost last. Some may have closed by themselves, as on Escape. */
let layers = [];

/** @type {MouseEvent | undefined} the reader's latest act, if that was a press with a pointer */
let press;
addEventListener("click", (event) => (press = event.detail ? event : undefined), true);
for (const type of ["keydown", "popstate"]) addEventListener(type, () => (press = undefined), true);

/** A panel that has found room beside the story is no longer a layer. */
const openLayers = () => layers.filter((layer) => layer.matches("[open]:not([data-beside]), :popover-open"));

/**
 * @param {HTMLDialogElement} dialog
 * @param {boolean} isBeside whether the story can still be played meanwhile
 */
export function openLayer(dialog, isBeside = false) {
  if (isBeside) dialog.show();
  else dialog.showModal();
  if (!isBeside && top !== window) bringIntoWindow(dialog);
  adoptLayer(dialog);
}

/** For one that the browser opens. @param {HTMLElement} layer */
export function adoptLayer(layer) {
  layers = [...openLayers().filter((other) => other !== layer), layer];
  claimEntry();
  guardAgainstDoubleTap(layer);
  silenceHidden();
}

/** @param {HTMLElement} layer */
export function closeLayer(layer) {
  if (!layer.matches("[open], :popover-open")) return;
  if (layer instanceof HTMLDialogElement) layer.close();
  else if (layer.popover) layer.hidePopover();
  else layer.removeAttribute("open");
  guardAgainstDoubleTap(openLayers().findLast((other) => other.matches(":modal")) ?? document.body);
  silenceHidden();
}

/** @param {HTMLElement} layer */
const isOverStory = (layer) => !layer.matches("dialog:not(:modal)");

export function closeLayersOverStory() {
  openLayers().filter(isOverStory).reverse().forEach(closeLayer);
}

/** Only the latest press can be the first half of a double tap. @type {HTMLElement | undefined} */
let latestCover;

/**
 * Covers the place of the press for a moment, or a second tap would land on whatever is there now.
 * @param {HTMLElement} holder which must not be inert
 */
function guardAgainstDoubleTap(holder) {
  if (!press) return;
  const cover = document.createElement("span");
  latestCover?.remove();
  latestCover = cover;
  const [left, top] = [press.x, press.y].map((middle) => middle - DOUBLE_TAP_REACH);
  cover.style.cssText = `position:fixed;z-index:9;left:${left}px;top:${top}px;padding:${DOUBLE_TAP_REACH}px`;
  cover.onclick = cover.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  holder.append(cover);
  const timing = cover.animate([], DOUBLE_TAP_TIME);
  timing.onfinish = timing.oncancel = () => cover.remove();
}

/**
 * The middle of a tall frame may be far outside the window, so the dialog opens where the reader pressed.
 * @param {HTMLDialogElement} dialog
 */
function bringIntoWindow(dialog) {
  const from = Math.max(8, Math.min((press?.y ?? 0) - 100, innerHeight - dialog.offsetHeight));
  if (isInTallFrame()) dialog.style.cssText += `;margin-top:${from}px;max-height:calc(100% - ${from + 8}px)`;
  dialog.scrollIntoView({ block: "nearest" });
}

/**
 * Layers share one entry in the browser's history. It outlasts them, since only a late and racing
 * `history.back()` could remove it. The next chapter takes it over, and a press of Back goes on through it.
 */
function claimEntry() {
  if (history.state?.isLayer) return;
  writeHistory("replaceState", { ...history.state, wasCovered: true });
  writeHistory("pushState", { entry: history.state?.entry ?? 0, isLayer: true });
}

browserHooks.leaveLayers = (isOnePress) => {
  const open = openLayers();
  if (isOnePress && !open.length) history.back();
  // All at once: an entry made for those beneath, with no act of the reader's, has browsers skip the whole story.
  for (const layer of isOnePress && !open.some(isOverStory) ? open : []) closeLayer(layer);
  closeLayersOverStory();
};

// A page that stays open beside the next chapter is part of the scenery, and Back is for the story again.
gameListeners.push((cause) => {
  if (cause === "arrival") layers = layers.filter(isOverStory);
});

addEventListener(
  "beforetoggle",
  (event) => {
    const { target, newState } = /** @type {ToggleEvent & {target: HTMLElement}} */ (event);
    if (target.popover && newState === "open") adoptLayer(target);
  },
  true,
);
addEventListener("close", silenceHidden, true);
