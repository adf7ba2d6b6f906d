import { redraw, views } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { currentScene, game, gameListeners, makeMove, startGame, tabStore } from "../dom/session.js";
import { movesAt, nodesOf } from "../engine/scene.js";
import { isOpen } from "../engine/spot.js";

const SPOT_PASSAGES = "[data-scene] > * > * > [data-revealed]";

/** @param {string} chapter @param {string} [fact] a scene's, to close only its own */
function closePlainSpots(chapter, fact) {
  for (const node of nodesOf(story, chapter))
    if (node.type === "spot" && node.fact === (fact ?? node.fact)) tabStore.remove(node.key);
}

gameListeners.push((cause, { state }) => {
  if (cause !== "resume" && state.chapter !== game.state.chapter) closePlainSpots(state.chapter);
  // A step within a passage may swap its scene for another with the same spots. A later listener draws that.
  const passage = document.activeElement?.closest(SPOT_PASSAGES);
  if (passage) {
    queueMicrotask(() => {
      const twin = all(SPOT_PASSAGES).find((other) => !other.closest("[hidden]"));
      if (twin && passage.isConnected && passage.closest("[hidden]")) bringIntoView(twin);
    });
  }
});

/** @param {HTMLElement} passage */
function bringIntoView(passage) {
  focusOn(passage, true);
  passage.scrollIntoView({ block: "nearest" });
}

views.spot = (root, node, index) => {
  const button = /** @type {HTMLButtonElement} */ (one("button", root));
  const passage = one("[data-revealed]", root);

  button.onclick = (event) => {
    // The first half of a double click may have uncovered another spot.
    if (event.detail > 1) return;
    if (node.game) {
      if (!game.round && !(startGame() && root.isConnected)) return;
      if (movesAt(currentScene(), index).length) makeMove({ node: index });
    } else {
      closePlainSpots(game.state.chapter, node.fact);
      tabStore.set(node.key, { result: { solved: true } });
      redraw();
    }
    if (!passage.closest("[hidden]")) bringIntoView(passage);
  };

  return (scene) => {
    button.disabled = !!scene.frozen;
    button.ariaExpanded = `${isOpen(node, scene)}`;
  };
};
