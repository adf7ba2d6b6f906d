import { cloneTemplate, onAction, one } from "./elements.js";
import { isInTallFrame } from "./frame.js";

/** @param {string} text for screen readers alone */
export function announce(text) {
  // A new node is announced even when its text is the same as the last.
  one("[data-announcer]").replaceChildren(text);
}

/** @param {string} text stays on show until the reader dismisses it */
export function notify(text) {
  const list = one("[data-notices]");
  const notice = cloneTemplate("notice");
  one("[data-text]", notice).textContent = text;
  for (const earlier of [...list.children]) {
    if (one("[data-text]", earlier).textContent === text) earlier.remove();
  }
  // The foot of a tall frame is out of sight.
  list.style.position = isInTallFrame() ? "static" : "";
  list.append(notice);
  onAction("dismiss", () => notice.remove(), notice);
  return notice;
}
