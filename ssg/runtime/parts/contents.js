import { readAddress } from "../dom/address.js";
import { pageDrawers, stage } from "../dom/chapter.js";
import { all, onAction, one } from "../dom/elements.js";
import { inflate, stored, whenLoaded } from "../dom/page.js";
import { game } from "../dom/session.js";
import { setUsable, turnTo } from "../dom/ways.js";
import { openDialog } from "./dialog.js";
import { closeLayer } from "./layers.js";

onAction("contents", () =>
  whenLoaded(() => {
    const list = one("[data-contents]");
    list.replaceChildren(inflate(/** @type {HTMLElement} */ (stored("contents"))));
    const dialog = openDialog("contents");
    list.onclick = (event) => {
      if (/** @type {Element} */ (event.target).closest("a[href]")) closeLayer(dialog);
    };
    for (const link of all("a", list)) {
      const chapter = readAddress(link.getAttribute("href") ?? "")?.chapter ?? "";
      setUsable(link, !!turnTo(chapter));
      if (chapter === game.state.chapter) {
        link.setAttribute("aria-current", "page");
        link.focus();
      }
    }
  }),
);

pageDrawers.push(() => {
  for (const link of all('a[rel="prev"]', stage)) {
    setUsable(
      link,
      !!turnTo(readAddress(link.dataset.href ?? link.getAttribute("href") ?? "")?.chapter ?? ""),
    );
  }
});
