import { all, focusOn, one, shownText } from "./elements.js";
import { inflate, stored, story } from "./page.js";
import { currentScene, game } from "./session.js";

/**
 * By node type. A module adds its own when it is linked.
 * @type {Record<string, View>}
 */
export const views = {};

/** @type {((scene: Scene) => void)[]} run on every change, whatever the chapter */
export const pageDrawers = [];

/**
 * For stories in which part of a page can stand still. Each gives the scenes to draw some nodes from.
 * @type {((scene: Scene) => (Scene | undefined)[])[]}
 */
export const stills = [];

/** @type {[index: number, draw: (scene: Scene) => void][]} */
let chapterDrawers = [];

export const stage = one("[data-stage]");

/** Puts the game's chapter on the page. */
export function showChapter() {
  stage.replaceChildren(inflate(/** @type {HTMLElement} */ (stored(`chapter/${game.state.chapter}`))));
  const { nodes } = currentScene();
  chapterDrawers = all("[data-node]", stage).flatMap((element) => {
    const index = Number(element.dataset.node);
    const draw = views[nodes[index].type]?.(element, nodes[index], index);
    return draw ? [[index, draw]] : [];
  });
  redraw();
}

/** Updates the page in place, so that focus, scroll position and unfinished puzzles stay as they are. */
export function redraw() {
  const scene = currentScene();
  const focused = document.activeElement;
  const still = stills.map((scenesIn) => scenesIn(scene));
  /** @param {number} index */
  const sceneFor = (index) => still.find((scenes) => scenes[index])?.[index] ?? scene;
  hideUnshown(stage, (index) => sceneFor(index).shown[index]);
  for (const [index, draw] of chapterDrawers) draw(sceneFor(index));
  for (const draw of pageDrawers) draw(scene);
  const title = shownText(one("h1", stage));
  document.title = title && title !== story.title ? `${title} · ${story.title}` : story.title;
  if (stage.contains(focused) && focused?.closest("[hidden]")) focusNear(focused);
}

/** @param {ParentNode} within @param {(index: number) => boolean} isShown */
export function hideUnshown(within, isShown) {
  for (const element of all("[data-when]", within)) {
    element.hidden = !element.dataset.when?.split(" ").map(Number).some(isShown);
  }
}

/** @param {Element} vanished */
function focusNear(vanished) {
  const visible = all("*", stage).filter((element) => !element.closest("[hidden]"));
  const follows = (/** @type {Element} */ element) =>
    vanished.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  focusOn(visible.find(follows) ?? visible.at(-1) ?? stage, true);
}
