// Shows the text that came along with a {goto}, above the chapter that it led to.

import { hideUnshown, pageDrawers, stage, views } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { inflate, stored } from "../dom/page.js";
import { game } from "../dom/session.js";
import { markedIndex } from "../engine/fork.js";
import { atPreviousChapter } from "../engine/history.js";
import { sceneOf } from "../engine/scene.js";
import { sceneAsRead, scenesAbovePick } from "../engine/transcript.js";

export const PASSAGES = "[data-said], [data-silent], [data-stretch]";

/** @typedef {import("../engine/transcript.js").Carried} Carried */

/** @param {State} state @returns {Carried[]} */
const carriedIn = ({ facts }) => (Array.isArray(facts.carried) ? facts.carried.filter(Boolean) : []);

/**
 * What a chapter showed between two of its nodes, as text that does nothing.
 * @param {string} chapter
 * @param {(index: number) => Scene} sceneFor
 * @param {number} from
 * @param {number} to
 */
function stillText(chapter, sceneFor, from, to) {
  const holder = stored(`chapter/${chapter}`);
  if (!holder) return [];
  const copy = inflate(holder);
  hideUnshown(copy, (index) => sceneFor(index).shown[index]);
  const passages = all(PASSAGES, copy).filter((passage) => {
    const index = Number(passage.closest("[data-when]")?.getAttribute("data-when"));
    return index > from && index < to && !passage.closest("[hidden]");
  });
  for (const passage of passages) {
    for (const element of all("[data-node]", passage)) {
      const index = Number(element.dataset.node);
      const [scene, node] = [sceneFor(index), sceneFor(index).nodes[index]];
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

/** What each chapter showed between its last pick and its {goto}. @param {Scene} present */
function carriedText(present) {
  return carriedIn(present.state).flatMap(({ chapter, mark, facts }) => {
    const scene = sceneAsRead(present, chapter, facts);
    const to = scene.nodes.findIndex((node) => node.mark === mark);
    return stillText(chapter, () => scene, markedIndex(scene, "picked"), to);
  });
}

/** @type {WeakMap<Undo, HTMLElement[]>} by the step that ended it, so that a long loop makes each round once */
const roundsMade = new WeakMap();

/**
 * The earlier rounds of a loop of topics, oldest first. The steps that Back undoes have all that they showed.
 * @param {Scene} present
 */
function earlierRounds(present) {
  const { story, plain, state } = present;
  const rounds = [];
  const { chapter } = state;
  let [later, earlier] = [game, atPreviousChapter(game)];
  for (; earlier; [later, earlier] = [earlier, atPreviousChapter(earlier)]) {
    const [wasHere, isHere] = [earlier, later].map((one) => one.state.chapter === chapter);
    // A page that the reader has returned from interrupts nothing.
    if (!wasHere && earlier.state.facts.landmark !== chapter) break;
    if (isHere && !carriedIn(later.state).length) break;
    if (!wasHere || !isHere) continue;
    const ending = later.past[earlier.past.length];
    if (!roundsMade.has(ending)) {
      const scene = sceneOf(story, earlier.state, plain);
      const [above, [next]] = [scenesAbovePick(scene), carriedIn(later.state)];
      const to = markedIndex(sceneAsRead(scene, chapter, next.facts), "picked");
      roundsMade.set(ending, [
        ...carriedText(scene),
        ...stillText(chapter, (index) => above[index] ?? scene, -1, to),
      ]);
    }
    rounds.unshift(...(roundsMade.get(ending) ?? []).map((passage) => passage.cloneNode(true)));
  }
  return rounds;
}

/** @type {WeakMap<Element, unknown>} what each chapter on the page was given */
const carriedInto = new WeakMap();

// Before the others, one of which fills in pictures.
pageDrawers.unshift((scene) => {
  const { chapter, facts } = scene.state;
  const article = one("[data-chapter]", stage);
  if (carriedInto.get(article) === facts.carried) return;
  carriedInto.set(article, facts.carried);
  const box = Object.assign(document.createElement("div"), { className: "carried" });
  const rounds = document.createElement("div");
  rounds.dataset.earlier = "";
  rounds.append(...earlierRounds(scene));
  box.append(...(rounds.firstChild ? [rounds] : []), ...carriedText(scene));
  const earlier = one(".carried", article);
  if (earlier?.contains(document.activeElement)) focusOn(stage, true);
  earlier?.remove();
  if (box.textContent?.trim() || one("img", box)) article.prepend(box);
  article.toggleAttribute("data-continues", carriedIn(scene.state).at(-1)?.chapter === chapter);
});
