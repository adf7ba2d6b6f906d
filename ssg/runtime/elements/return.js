// A reader who returns finds the page scrolled as they left it.

import "../engine/return.js";
import "./choice.js";
import { views } from "../dom/chapter.js";
import { restoreScroll } from "../dom/scrolling.js";
import { game, gameListeners } from "../dom/session.js";

/** @type {Game | undefined} */
let returningFrom;

views.return = (link, node, index) => {
  link.onclick = () => {
    returningFrom = game;
  };
  return views.choice(link, node, index);
};

gameListeners.push((cause, before) => {
  const isReturn = cause === "arrival" && before === returningFrom;
  // A later listener draws the chapter, and scrolls to its top.
  if (isReturn && game.state.chapter === before.state.facts.landmark) queueMicrotask(restoreScroll);
  returningFrom = undefined;
});
