// Its label is no <button>, because one of those cannot break across lines as the words around it do.

import { views } from "../dom/chapter.js";
import { one } from "../dom/elements.js";
import { currentScene, game, startGame } from "../dom/session.js";
import { resultOf } from "../engine/puzzle.js";
import { movesAt } from "../engine/scene.js";
import { openReveal } from "./reveal.js";

const revealAsBlock = views.reveal;

views.reveal = (root, node, index) => {
  if (!root.matches(".in-sentence")) return revealAsBlock(root, node, index);
  const words = one("[data-label]", root);

  words.onclick = (event) => {
    if (!words.role || event.detail > 1) return;
    // A sentence cannot lose its words to "Start game", so the one press does both.
    if (node.game && !game.round && !(startGame() && movesAt(currentScene(), index).length)) return;
    openReveal(root, node, index);
  };
  words.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    words.click();
  };

  return (scene) => {
    const isOnOffer = !resultOf(node, scene) && !scene.frozen;
    words.role = isOnOffer ? "button" : null;
    words.ariaExpanded = isOnOffer ? "false" : null;
    words.tabIndex = isOnOffer ? 0 : -1;
  };
};
