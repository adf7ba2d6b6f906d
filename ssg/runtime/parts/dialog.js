import { onAction, one } from "../dom/elements.js";
import { closeLayer, openLayer } from "./layers.js";

/** @param {string} name */
export function openDialog(name) {
  const dialog = /** @type {HTMLDialogElement} */ (one(`[data-dialog="${name}"]`));
  openLayer(dialog);
  return dialog;
}

/**
 * Asks before something that cannot be undone. Sandboxed frames refuse the browser's own `confirm`.
 * @param {string} question
 * @param {string} answer the label of the button that goes ahead
 * @param {() => void} action
 */
export function askFirst(question, answer, action) {
  const dialog = one('[data-dialog="confirm"]');
  const proceed = one("[data-proceed]", dialog);
  one("[data-text]", dialog).textContent = question;
  proceed.textContent = answer;
  proceed.onclick = () => {
    closeLayer(dialog);
    action();
  };
  openDialog("confirm");
}

onAction("close", (control) => closeLayer(control.closest("dialog") ?? control));
