/** In pixels, what stays clear below the lowest card. */
const FOOT_MARGIN = 8;

/**
 * Keeps each column beside the reader while they scroll through a longer one. One that is taller than
 * the window moves with the page only until its end is in view.
 * @param {HTMLElement} board
 * @param {HTMLElement[]} columns
 */
export function keepInReach(board, columns) {
  let lastScroll = scrollY;
  const place = () => {
    if (!board.isConnected) return removeEventListener("scroll", place);
    const areSideBySide = columns[0].offsetLeft !== columns[1].offsetLeft;
    const belowBar = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    for (const column of columns) {
      const footInView = innerHeight - column.offsetHeight - FOOT_MARGIN;
      const top = Math.max(footInView, (Number.parseFloat(column.style.top) || 0) + lastScroll - scrollY);
      column.style.top = `${Math.min(belowBar, top)}px`;
      column.toggleAttribute("data-follows", areSideBySide);
    }
    lastScroll = scrollY;
  };
  addEventListener("scroll", place);
}
