import { redraw, views } from "../dom/chapter.js";
import { focusOn, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { currentScene, game, makeMove, startGame, tabStore } from "../dom/session.js";
import { resultOf } from "../engine/puzzle.js";
import { movesAt } from "../engine/scene.js";

views.reveal = (root, node, index) => {
  const button = /** @type {HTMLButtonElement} */ (one("button", root));
  const passage = one("[data-revealed]", root);
  const wording = [...button.childNodes];
  let wasWaiting = false;

  button.onclick = (event) => {
    // The first half of a double click may have started the game.
    if (event.detail > 1) return;
    if (wasWaiting) return startGame();
    if (node.game && !game.round && !(startGame() && movesAt(currentScene(), index).length)) return;
    if (node.game) makeMove({ node: index });
    else {
      tabStore.set(node.key, { result: { solved: true } });
      redraw();
    }
    if (!passage.closest("[hidden]")) focusOn(passage, true);
  };

  return (scene) => {
    // A sentence cannot lose its words, so there the one press starts the game as well.
    const isWaiting = !!node.game && !game.round && !root.matches(".in-sentence");
    if (isWaiting !== wasWaiting) button.replaceChildren(...(isWaiting ? [label("Start game")] : wording));
    wasWaiting = isWaiting;
    const isOpen = !!resultOf(node, scene);
    button.disabled = isOpen || !!scene.frozen;
    button.ariaExpanded = isWaiting ? null : `${isOpen}`;
  };
};
