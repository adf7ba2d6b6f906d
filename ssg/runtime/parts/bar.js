import { one } from "../dom/elements.js";
import { gameListeners } from "../dom/session.js";

const bar = one("[data-bar]");

/** Drops the captions when they do not fit, which depends on the language and the size of text. */
function fitBar() {
  delete bar.dataset.crowded;
  bar.toggleAttribute("data-crowded", bar.scrollWidth > bar.clientWidth);
  const height = bar.offsetHeight;
  // On the root, a custom property would restyle the whole page just before it is first drawn.
  bar.style.setProperty("--bar-height", `${height}px`);
  document.documentElement.style.scrollPaddingTop = `${height + 12}px`;
}

// Fitting changes the size of the bar, so what is watched is an element as wide as it and one em high.
if (bar) new ResizeObserver(fitBar).observe(one("[data-gauge]"));
// Start game leaves the bar, once a later listener has drawn the page.
gameListeners.push((_, before) => bar && !before.round && requestAnimationFrame(fitBar));
