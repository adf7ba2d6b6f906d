// Shows the text that came along with a {goto}, above the chapter that it led to.

import { hideUnshown, pageDrawers, stage, views } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { inflate, stored } from "../dom/page.js";
import { markedIndex } from "../engine/fork.js";
import { sceneAsRead } from "../engine/transcript.js";

export const PASSAGES = "[data-said], [data-stretch]";

/**
 * What a chapter showed between its last pick and a {goto}, as text that does nothing.
 * @param {Scene} present
 * @param {import("../engine/transcript.js").Carried} carried
 */
function carriedText(present, { chapter, mark, facts }) {
  const holder = stored(`chapter/${chapter}`);
  if (!holder) return [];
  const [copy, scene] = [inflate(holder), sceneAsRead(present, chapter, facts)];
  const [from, to] = [markedIndex(scene, "picked"), scene.nodes.findIndex((node) => node.mark === mark)];
  hideUnshown(copy, (index) => scene.shown[index]);
  const passages = all(PASSAGES, copy).filter((passage) => {
    const index = Number(passage.closest("[data-when]")?.getAttribute("data-when"));
    return index > from && index < to && !passage.closest("[hidden]");
  });
  for (const passage of passages) {
    for (const element of all("[data-node]", passage)) {
      const [index, node] = [Number(element.dataset.node), scene.nodes[Number(element.dataset.node)]];
      if (["value", "show"].includes(node.type)) views[node.type](element, node, index)(scene);
      else element.removeAttribute("href");
    }
    for (const unwanted of all("[hidden], .choice, .ask, [data-puzzle]", passage)) unwanted.remove();
    for (const button of all("button", passage)) button.toggleAttribute("disabled", true);
    for (const element of [passage, ...all("*", passage)])
      for (const name of ["id", "data-node", "data-when"]) element.removeAttribute(name);
  }
  return passages;
}

/** @type {WeakMap<Element, unknown>} what each chapter on the page was given */
const carriedInto = new WeakMap();

// Before the others, one of which fills in pictures.
pageDrawers.unshift((scene) => {
  const { chapter, facts } = scene.state;
  const article = one("[data-chapter]", stage);
  if (carriedInto.get(article) === facts.carried) return;
  carriedInto.set(article, facts.carried);
  /** @type {import("../engine/transcript.js").Carried[]} */
  const carried = Array.isArray(facts.carried) ? facts.carried.filter(Boolean) : [];
  const box = Object.assign(document.createElement("div"), { className: "carried" });
  box.append(...carried.flatMap((text) => carriedText(scene, text)));
  const earlier = one(".carried", article);
  if (earlier?.contains(document.activeElement)) focusOn(stage, true);
  earlier?.remove();
  if (box.textContent?.trim() || one("img", box)) article.prepend(box);
  article.toggleAttribute("data-continues", carried.at(-1)?.chapter === chapter);
});
