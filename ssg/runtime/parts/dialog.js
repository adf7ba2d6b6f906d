import { onAction, one } from "../dom/page.js";

/** @param {string} name */
export function openDialog(name) {
  const dialog = /** @type {HTMLDialogElement} */ (one(`[data-dialog="${name}"]`));
  dialog.showModal();
  return dialog;
}

onAction("close", (control) => control.closest("dialog")?.close());
