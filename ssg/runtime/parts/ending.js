import { stage } from "../dom/chapter.js";
import { one } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { isFinaleShown } from "../engine/finale.js";

/** Where to add to an ending, if the reader is at one. A theme's chapter may have no box for it. @param {Scene} scene */
export function endingBox(scene) {
  const hasEnded = game.round && story.endings.includes(scene.state.chapter) && isFinaleShown(scene);
  return hasEnded ? (one(".ending", stage) ?? one("[data-chapter]", stage)) : undefined;
}
