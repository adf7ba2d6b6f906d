// For stories in which a link can be on show and yet lead nowhere.

import { views } from "../dom/chapter.js";
import { setUsable } from "../dom/ways.js";
import { movesAt } from "../engine/scene.js";

views.link = (link, node, index) => (scene) => {
  setUsable(link, movesAt(scene, index).length > 0);
  if (node.next) link.hidden = !scene.shown[index];
};
