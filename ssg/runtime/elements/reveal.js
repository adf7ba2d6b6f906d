import { redraw, views } from "../dom/chapter.js";
import { focusOn, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { game, makeMove, startGame, tabStore } from "../dom/session.js";
import { resultOf } from "../engine/puzzle.js";

/** @param {HTMLElement} root @param {StoryNode} node @param {number} index */
export function openReveal(root, node, index) {
  const passage = one("[data-revealed]", root);
  if (node.game) makeMove({ node: index });
  else {
    tabStore.set(node.key, { result: { solved: true } });
    redraw();
  }
  if (!passage.closest("[hidden]")) focusOn(passage, true);
}

views.reveal = (root, node, index) => {
  const button = /** @type {HTMLButtonElement} */ (one("button", root));
  const wording = [...button.childNodes];
  let wasWaiting = false;

  button.onclick = (event) => {
    // The first half of a double click may have started the game.
    if (event.detail > 1) return;
    if (wasWaiting) startGame();
    else openReveal(root, node, index);
  };

  return (scene) => {
    const isWaiting = !!node.game && !game.round;
    if (isWaiting !== wasWaiting) button.replaceChildren(...(isWaiting ? [label("Start game")] : wording));
    wasWaiting = isWaiting;
    const isOpen = !!resultOf(node, scene);
    button.disabled = isOpen || !!scene.frozen;
    button.ariaExpanded = isWaiting ? null : `${isOpen}`;
  };
};
