import "./link.js";
import { hideUnshown, pageDrawers, stage, stills, views } from "../dom/chapter.js";
import { all, focusOn, one, shownText } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { inflate, stored, story } from "../dom/page.js";
import { game, gameListeners } from "../dom/session.js";
import { takeWay } from "../dom/ways.js";
import { markedIndex } from "../engine/fork.js";
import { movesAt } from "../engine/scene.js";
import { sceneAsRead, scenesAbovePick } from "../engine/transcript.js";

const PASSAGES = "[data-said], [data-stretch]";

// What was frozen by a pick stays as it was, whatever else holds the page still.
stills.unshift(scenesAbovePick);

views["fork-option"] = (control, node, index) => {
  if (node.to) return views.choice(control, node, index);
  // The second half of a double click would land on an option of the next fork.
  control.onclick = (event) => event.detail > 1 || takeWay(index);
  return (scene) => {
    const isOpen = movesAt(scene, index).length > 0;
    control.toggleAttribute("disabled", !isOpen || !(game.round || scene.state.chapter === story.start));
    for (const excuse of all("[data-excuse]", control.parentElement ?? control)) excuse.hidden = isOpen;
  };
};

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
  const finale = story.chapter(chapter)?.finale;
  if (finale !== undefined)
    for (const end of all(".ending, .the-end", stage)) end.hidden = !scene.shown[finale];
  const article = one("[data-chapter]", stage);
  if (carriedInto.get(article) === facts.carried) return;
  carriedInto.set(article, facts.carried);
  /** @type {import("../engine/transcript.js").Carried[]} */
  const carried = Array.isArray(facts.carried) ? facts.carried.filter(Boolean) : [];
  const box = Object.assign(document.createElement("div"), { className: "carried" });
  box.append(...carried.flatMap((text) => carriedText(scene, text)));
  one(".carried", article)?.remove();
  if (box.textContent?.trim() || one("img", box)) article.prepend(box);
  article.toggleAttribute("data-continues", carried.at(-1)?.chapter === chapter);
});

const passagesOnShow = () => all(PASSAGES, stage).filter((passage) => !passage.closest("[hidden]"));

gameListeners.push((cause, before) => {
  const earlier = passagesOnShow();
  // The page is drawn by a later listener.
  queueMicrotask(() => {
    const fresh = passagesOnShow().filter((passage) => !earlier.includes(passage));
    const isSpoken = fresh[0]?.matches("[data-said], .carried > *");
    if (!isSpoken || game.round !== before.round || (cause !== "step" && cause !== "arrival")) return;
    focusOn(fresh[0], true);
    announce(fresh.slice(1).map(shownText).join(" "));
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (cause === "step") fresh[0].scrollIntoView({ behavior: isCalm ? "auto" : "smooth" });
  });
});
