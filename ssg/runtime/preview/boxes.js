// Dragging a box on a picture gives the `at …` for a spot or an option, and outlines those that it has.

import { pageDrawers, stage } from "../dom/chapter.js";
import { all, cloneTemplate, onAction, one, shownText } from "../dom/elements.js";
import { hooks } from "../engine/registry.js";

/** In pixels. Less than this is a press. */
const SHORTEST_DRAG = 6;

/** @typedef {[x: number, y: number]} Point in whole percentages of a picture */

/** @type {HTMLElement | undefined} lies over a picture on which a box has been dragged */
let sheet;

const areToolsOpen = () => !!one("[data-tools][open]");

/** @param {HTMLElement} picture @param {PointerEvent} event @returns {Point} */
function pointOn(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  /** @param {number} share */
  const percentage = (share) => Math.round(100 * Math.max(0, Math.min(1, share)));
  return [percentage((clientX - left) / width), percentage((clientY - top) / height)];
}

/** A sheet that follows a picture, with an outline for each box on it. @param {HTMLElement} picture */
function sheetOver(picture) {
  const over = cloneTemplate("tools-sheet");
  const holder = picture.parentElement;
  for (const area of holder?.matches("[data-areas]") ? all("[data-area]", holder) : []) {
    if (area.closest("[data-areas]") !== holder) continue;
    const outline = cloneTemplate("tools-outline");
    outline.style.cssText = area.style.cssText;
    outline.toggleAttribute("data-absent", !!area.closest("[hidden]"));
    outline.textContent = shownText(area) ?? "";
    over.prepend(outline);
  }
  const follow = () => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    if (!picture.isConnected) over.remove();
    if (!over.isConnected) return;
    over.style.cssText = `left:${left + scrollX}px;top:${top + scrollY}px;width:${width}px;height:${height}px`;
    over.hidden = !width;
    requestAnimationFrame(follow);
  };
  document.documentElement.append(over);
  follow();
  return over;
}

function outlineAll() {
  for (const old of all("[data-tools-sheet]")) if (old !== sheet) old.remove();
  if (areToolsOpen() && !sheet?.isConnected) all("[data-areas] > img", stage).forEach(sheetOver);
}

function putAway() {
  sheet?.remove();
  outlineAll();
}

/** @param {HTMLElement} on @param {Point} from @param {Point} to */
function drawBox(on, from, to) {
  const [width, height] = [0, 1].map((axis) => Math.max(1, Math.abs(from[axis] - to[axis])));
  const [x, y] = [width, height].map((size, axis) => Math.min(from[axis], to[axis], 100 - size));
  one("[data-box]", on).style.cssText = `--x:${x}%;--y:${y}%;--w:${width}%;--h:${height}%`;
  /** @type {HTMLInputElement} */ (one("input", on)).value = `at ${x} ${y} ${width} ${height}`;
  on.dataset.measured = "";
}

/** @param {PointerEvent} event */
function pictureAt({ target, clientX, clientY }) {
  const pressed = /** @type {Element} */ (target);
  // In other puzzles, dragging a picture is how a reader answers.
  if (!pressed.closest("[data-areas]") && pressed.closest("[data-board]")) return;
  const found = document.elementsFromPoint(clientX, clientY).find((element) => element.matches("img"));
  return /** @type {HTMLElement | undefined} */ (found);
}

stage.addEventListener("pointerdown", (down) => {
  const picture = pictureAt(down);
  // A finger scrolls the page, unless the author has come to measure.
  if (!picture || down.button || (down.pointerType === "touch" && !areToolsOpen())) return;
  const from = pointOn(picture, down);
  const drag = new AbortController();
  const during = { signal: drag.signal, capture: true };
  let isDragged = false;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!isDragged && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SHORTEST_DRAG)
      return;
    if (!isDragged) {
      sheet = sheetOver(picture);
      onAction("put-away", putAway, sheet);
      onAction("copy", (control) => copyBox(control), sheet);
      outlineAll();
    }
    isDragged = true;
    if (sheet) drawBox(sheet, from, pointOn(picture, event));
  };
  const end = () => {
    /** @type {HTMLInputElement | null} */ (isDragged && sheet ? one("input", sheet) : null)?.select();
    // The click that follows must not press the spot under it.
    setTimeout(() => drag.abort());
  };
  /** @param {Event} event */
  const refuse = (event) => {
    if (event.type === "click" && !isDragged) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointermove", (event) => event.buttons && move(event), during);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, during);
  for (const type of ["click", "dragstart", "selectstart"]) addEventListener(type, refuse, during);
});

/** @param {HTMLElement} control */
async function copyBox(control) {
  const field = /** @type {HTMLInputElement} */ (one("input", control.parentElement ?? control));
  field.select();
  // A preview that another machine opens has no clipboard, and the text stays selected instead.
  await navigator.clipboard?.writeText(field.value);
  if (navigator.clipboard) control.textContent = "Copied";
}

hooks.holdsClock = () => areToolsOpen() || !!sheet?.isConnected;

addEventListener("keydown", ({ key }) => key === "Escape" && putAway());
addEventListener("toggle", outlineAll, true);
pageDrawers.push(outlineAll);
