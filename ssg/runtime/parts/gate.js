import "../elements/link.js";
import "../engine/gate.js";
import { pageDrawers, stage } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { hooks } from "../engine/registry.js";

pageDrawers.push((scene) => {
  for (const note of all("[data-gate]", stage)) note.hidden = !hooks.isShut?.(scene);
});
