// A label in a sentence that has come out empty cannot be seen, so the keyboard must not find it either.

import { pageDrawers, stage } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { holds } from "../engine/formula.js";

pageDrawers.push((scene) => {
  for (const element of all("[data-node]", stage)) {
    const { type, worded } = scene.nodes[Number(element.dataset.node)];
    if (worded === undefined) continue;
    (type === "reveal" ? one("[data-label]", element) : element).inert = !holds(scene, worded);
  }
});
