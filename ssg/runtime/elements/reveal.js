import { redraw, views } from "../dom/chapter.js";
import { focusOn, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { game, makeMove, startGame, tabStore } from "../dom/session.js";
import { resultOf } from "../engine/puzzle.js";

views.reveal = (root, node, index) => {
  const button = /** @type {HTMLButtonElement} */ (one("button", root));
  const passage = one("[data-revealed]", root);
  const wording = [...button.childNodes];
  let wasWaiting = false;

  button.onclick = (event) => {
    // The first half of a double click may have started the game.
    if (event.detail > 1) return;
    if (wasWaiting) return startGame();
    if (node.game) makeMove({ node: index });
    else {
      tabStore.set(node.key, { result: { solved: true } });
      redraw();
    }
    if (!passage.closest("[hidden]")) focusOn(passage, true);
  };

  return (scene) => {
    const isWaiting = !!node.game && !game.round;
    if (isWaiting !== wasWaiting) button.replaceChildren(...(isWaiting ? [label("Start game")] : wording));
    wasWaiting = isWaiting;
    button.disabled = !!resultOf(node, scene);
    button.ariaExpanded = isWaiting ? null : `${button.disabled}`;
  };
};
