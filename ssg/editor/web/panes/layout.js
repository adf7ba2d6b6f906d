// A narrow window shows the chapters, the text or the preview, one at a time.

import { part } from "../dom.js";

/** @param {string} name */
export function showPane(name) {
  document.body.dataset.pane = name;
  for (const tab of part("panes").querySelectorAll("button")) tab.ariaPressed = `${tab.value === name}`;
}

for (const tab of part("panes").querySelectorAll("button")) tab.onclick = () => showPane(tab.value);
