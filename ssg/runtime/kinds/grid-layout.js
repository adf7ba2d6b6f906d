// Whether a grid fits depends on its words, the font and the window, so each layout is tried and measured.

import { one } from "../dom/elements.js";

/** In pixels. A cell is also as large as a line of its heading. */
const SMALLEST_CELL = 24;
const LARGEST_CELL = 48;
const WINDOW_MARGIN = 16;
const WIDEST_PHONE = 640;
const TALLEST_PHONE_SIDEWAYS = 480;
const FINGER_CELL = 36;

/**
 * Shows the whole staircase where it fits, wider than the text if need be. Else it shows one pair of
 * categories, and with no room even for that, each row under its name.
 * @param {HTMLElement} board
 * @param {import("./grid-logic.js").Shape} shape
 */
export function fitToWindow(board, { categories, size }) {
  const root = /** @type {HTMLElement} */ (board.closest("[data-puzzle]"));
  const staircase = one("[data-staircase]", board);
  // A theme's copy of an earlier template lays itself out.
  if (!staircase) return;

  const fit = () => {
    root.style.marginLeft = root.style.marginRight = "";
    const natural = board.clientWidth;
    if (!natural) return;
    const [left, right] = roomAround(root);
    const smallest = Math.ceil(
      Math.max(SMALLEST_CELL, 1.35 * Number.parseFloat(getComputedStyle(staircase).fontSize)),
    );
    /** @param {number} cell */
    const widthWith = (cell) => {
      staircase.style.setProperty("--cell", `${cell}px`);
      return Math.ceil(staircase.getBoundingClientRect().width);
    };
    // On a phone, one pair has cells that are large enough for a finger.
    const isSideways = innerHeight < TALLEST_PHONE_SIDEWAYS && innerWidth > innerHeight;
    for (const layout of ["whole", "pair", "stacked"].slice(
      innerWidth < WIDEST_PHONE || isSideways ? 1 : 0,
    )) {
      board.dataset.layout = layout;
      const columns = layout === "whole" ? size * (categories - 1) : size;
      const width = widthWith(smallest);
      const spare = natural + (layout === "whole" ? left + right : 0) - width;
      if (spare < 0 && layout !== "stacked") continue;
      // Cells grow as far as the text's width allows, and beyond that while the grid is no taller than the window.
      const tall = (innerHeight * 0.85 - staircase.offsetHeight) / columns;
      // Held sideways, a phone has width to spare, and the headings need the height.
      const wide = isSideways ? FINGER_CELL - smallest : (natural - width) / columns;
      const growth = Math.min(spare / columns, Math.max(wide, tall, 0));
      const cell = Math.max(
        SMALLEST_CELL,
        Math.min(Math.max(LARGEST_CELL, smallest), Math.floor(smallest + growth)),
      );
      const extra = Math.max(0, widthWith(cell) - natural);
      if (layout === "whole" && extra) widen(root, extra, Math.max(extra - right, Math.min(left, extra / 2)));
      return;
    }
  };

  // The gauge follows the window and the size of text. The other changes when a hidden puzzle is shown.
  const observer = new ResizeObserver(() => (root.isConnected ? fit() : observer.disconnect()));
  observer.observe(one("[data-gauge]"));
  observer.observe(one("[data-grid-gauge]", board));
}

/**
 * The free width to the left and right of an element, short of the window's edges and of the panel.
 * @param {HTMLElement} element
 */
function roomAround(element) {
  const own = element.getBoundingClientRect();
  let [from, to] = [0, document.documentElement.clientWidth];
  const panel = one("[data-beside] > [data-panel-body]")?.getBoundingClientRect();
  if (panel?.width && panel.left > own.left) to = panel.left;
  else if (panel?.width) from = panel.right;
  // Inside another puzzle, it stays within that one's frame.
  const isNested = !!element.parentElement?.closest("[data-puzzle]");
  return [own.left - from, to - own.right].map((room) => (isNested ? 0 : Math.max(0, room - WINDOW_MARGIN)));
}

/**
 * @param {HTMLElement} element
 * @param {number} extra pixels in all
 * @param {number} left how many of them go to the left
 */
function widen(element, extra, left) {
  const [marginLeft, marginRight] = /** @type {const} */ (["marginLeft", "marginRight"]).map((side) =>
    Number.parseFloat(getComputedStyle(element)[side]),
  );
  element.style.marginLeft = `${marginLeft - left}px`;
  element.style.marginRight = `${marginRight - (extra - left)}px`;
}
