// Within a chapter, a footnote's links are ordinary addresses. This serves the text that stands outside one.

import { readAddress } from "../dom/address.js";
import { pageDrawers, stage, views } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { inflate, stored, story } from "../dom/page.js";

/** @param {Element} link @param {ParentNode} within */
function footnoteTarget(link, within) {
  const id = decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "");
  return one(`[id="${CSS.escape(id)}"]`, within);
}

// The notebook and examined items have no address.
for (const page of all("[data-side-page]")) {
  page.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("[data-footnote]");
    if (!link) return;
    event.preventDefault();
    focusOn(footnoteTarget(link, page));
  });
}

/** A copy that does nothing, like the text that it belongs to. @param {Element} mark @param {Scene} scene */
function carriedNote(mark, scene) {
  const chapter = readAddress(mark.getAttribute("href") ?? "")?.chapter ?? "";
  const note = footnoteTarget(mark, inflate(/** @type {HTMLElement} */ (stored(`chapter/${chapter}`))));
  for (const unwanted of all("[hidden], [data-footnote]", note)) unwanted.remove();
  for (const element of all("[data-node]", note)) {
    const index = Number(element.dataset.node);
    const node = story.chapter(chapter)?.nodes[index];
    if (node && ["value", "show"].includes(node.type)) views[node.type](element, node, index)(scene);
    for (const name of ["href", "data-node"]) element.removeAttribute(name);
  }
  for (const name of ["id", "data-when", "hidden"]) note.removeAttribute(name);
  for (const name of ["href", "role", "aria-label"]) mark.removeAttribute(name);
  return note;
}

// Text that came along with a {goto} brings its notes, since following a mark would leave the chapter.
pageDrawers.push((scene) => {
  const notes = all(".carried [data-footnote][href]", stage).map((mark) => carriedNote(mark, scene));
  if (!notes.length) return;
  const list = Object.assign(document.createElement("ol"), { className: "footnotes" });
  list.append(...new Map(notes.map((note) => [note.outerHTML, note])).values());
  one(".carried", stage).append(list);
});
