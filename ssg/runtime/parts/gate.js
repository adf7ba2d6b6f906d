import "../engine/gate.js";
import { pageDrawers, stage, views } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { setUsable } from "../dom/ways.js";
import { hooks } from "../engine/registry.js";

views.link = (link, node) => (scene) => setUsable(link, !(node.gated && hooks.isShut?.(scene)));

pageDrawers.push((scene) => {
  for (const note of all("[data-gate]", stage)) note.hidden = !hooks.isShut?.(scene);
});
