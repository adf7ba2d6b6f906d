import { onAction, one } from "../dom/elements.js";

/** @param {string} name */
export function openDialog(name) {
  const dialog = /** @type {HTMLDialogElement} */ (one(`[data-dialog="${name}"]`));
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. Sandboxed frames refuse the browser's own `confirm`.
 * @param {string} question
 * @param {string} answer the label of the button that goes ahead
 * @param {() => void} action
 */
export function askFirst(question, answer, action) {
  const dialog = /** @type {HTMLDialogElement} */ (one('[data-dialog="confirm"]'));
  const proceed = one("[data-proceed]", dialog);
  one("[data-text]", dialog).textContent = question;
  proceed.textContent = answer;
  proceed.onclick = () => {
    dialog.close();
    action();
  };
  dialog.showModal();
}

onAction("close", (control) => control.closest("dialog")?.close());
