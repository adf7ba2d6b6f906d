import { pageDrawers } from "../dom/chapter.js";
import { all, cloneTemplate, onAction, one } from "../dom/elements.js";
import { openDialog } from "./dialog.js";

/** @param {HTMLElement[]} pictures */
function enlarge(pictures) {
  const copies = pictures.map((picture) => /** @type {HTMLElement} */ (picture.cloneNode()));
  one("[data-enlarged]").replaceChildren(...copies);
  openDialog("enlarge");
}

onAction("enlarge", (control) => {
  const scene = control.closest("[data-scene] > p")?.parentElement;
  enlarge(scene ? [one("img", scene)] : all("img", control.parentElement ?? control));
});

pageDrawers.push(() => {
  for (const picture of all("[data-large]")) {
    delete picture.dataset.large;
    // A pick and a scene have buttons of their own, and a button cannot stand in a link or another button.
    if (
      picture.closest("a, button, [data-puzzle=pick] > [data-board]") ||
      picture.matches("[data-areas] > *")
    )
      continue;
    const button = cloneTemplate("enlarge");
    button.ariaDescription = picture.getAttribute("alt");
    picture.onclick = button.onclick = () => enlarge([picture]);
    picture.after(button);
  }
});
