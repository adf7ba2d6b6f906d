import "../elements/link.js";
import "../engine/whenever.js";
import { pageDrawers, stage, stills } from "../dom/chapter.js";
import { cloneTemplate, one } from "../dom/elements.js";
import { makeMove } from "../dom/session.js";
import { hooks } from "../engine/registry.js";

stills.push((scene) => (hooks.isHeld?.(scene) ? scene.nodes.map(() => ({ ...scene, frozen: true })) : []));

pageDrawers.push((scene) => {
  const present = one("[data-continue]", stage);
  if (!hooks.isHeld?.(scene)) return present?.remove();
  if (present) return;
  const prompt = cloneTemplate("continue");
  const node = scene.nodes.findIndex(({ type }) => type === "continue");
  one("button", prompt).onclick = (event) => event.detail > 1 || makeMove({ node });
  one("[data-chapter]", stage).append(prompt);
});
