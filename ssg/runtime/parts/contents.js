import { readAddress } from "../dom/address.js";
import { all, inflate, onAction, one, stored, whenLoaded } from "../dom/page.js";
import { game } from "../dom/session.js";
import { openDialog } from "./dialog.js";

onAction("contents", () =>
  whenLoaded(() => {
    const list = one("[data-contents]");
    list.replaceChildren(inflate(/** @type {HTMLElement} */ (stored("contents"))));
    const dialog = openDialog("contents");
    list.onclick = (event) => {
      if (/** @type {Element} */ (event.target).closest("a[href]")) dialog.close();
    };
    for (const link of all("a", list)) {
      if (readAddress(link.getAttribute("href") ?? "")?.chapter === game.state.chapter) {
        link.setAttribute("aria-current", "page");
        link.focus();
      }
    }
  }),
);
