import "../engine/choice.js";
import { views } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { setUsable } from "../dom/ways.js";
import { hooks } from "../engine/registry.js";
import { movesAt } from "../engine/scene.js";

views.choice = (link, node, index) => (scene) => {
  const isPlayable = game.round > 0 || scene.state.chapter === story.start;
  setUsable(link, isPlayable && movesAt(scene, index).length > 0);
  // Within a sentence, one that is not on offer is plain text.
  if (link.matches(".in-sentence > *")) link.role = link.ariaDisabled = null;
  for (const excuse of all("[data-excuse]", link.parentElement ?? link)) {
    excuse.hidden = !scene.shown[index] || !!hooks.holds?.(scene, node.if);
  }
};
