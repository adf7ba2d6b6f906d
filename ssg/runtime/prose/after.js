// The stylesheet holds back what stands in an {after}. A key or a press shows it at once.

function showHeldText() {
  for (const animation of document.getAnimations())
    if (/** @type {CSSAnimation} */ (animation).animationName === "held-back") animation.finish();
}

addEventListener("keydown", showHeldText, true);
// Not on pointerdown, or the same press would land on a link that it had just shown.
addEventListener("click", showHeldText, true);
