// A small box on a picture is given a margin, to be large enough for a finger. That must not rob its neighbours.

import { all, one } from "../dom/elements.js";

/** As the author wrote it: left, top, right and bottom, in percentages. @param {HTMLElement} area */
function ownBox({ style }) {
  const [x, y, width, height] = [..."xywh"].map((name) =>
    Number.parseFloat(style.getPropertyValue(`--${name}`)),
  );
  return [x, y, x + width, y + height];
}

/** @param {number[]} box @param {number[]} inner a box, or a point twice over */
const enclosesBox = (box, inner) =>
  box[0] <= inner[0] && box[1] <= inner[1] && box[2] >= inner[2] && box[3] >= inner[3];

/** A phone moves a click to what it thinks was meant, but leaves this where the finger was. */
let touched = { x: 0, y: 0 };
addEventListener("pointerdown", (event) => (touched = event), true);

addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("[data-area]");
    const picture = pressed?.closest("[data-areas]");
    if (!(pressed instanceof HTMLElement) || !picture || !event.detail) return;
    const { left, top, width, height } = one("img", picture).getBoundingClientRect();
    const point = [(100 * (touched.x - left)) / width, (100 * (touched.y - top)) / height];
    const meant = all("[data-area]", picture).findLast(
      (area) =>
        area.closest("[data-areas]") === picture &&
        !area.closest("[hidden]") &&
        enclosesBox(ownBox(area), [...point, ...point]),
    );
    // A small box inside a larger one keeps its margin.
    if (!meant || enclosesBox(ownBox(meant), ownBox(pressed))) return;
    event.preventDefault();
    event.stopPropagation();
    // After this click is over, since cancelling it puts a ticked box back.
    if (event.detail === 1) setTimeout(() => one("a, button, input", meant).click());
  },
  true,
);
