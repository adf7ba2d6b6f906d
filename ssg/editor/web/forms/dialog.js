import { button, make, newId } from "../dom.js";
import { wordsFor } from "../faults.js";
import { keepQuestionsOf, notify } from "../notices.js";

/**
 * @typedef {object} DialogPlan
 * @property {string} title
 * @property {string} [help]
 * @property {import("../dom.js").Child[] | ((close: () => void) => import("../dom.js").Child[])} body
 * @property {string} [confirm] the main button's words. Without them, there is only Close.
 * @property {() => unknown} [onConfirm] The dialog stays open if this throws.
 * @property {() => Promise<string | undefined>} [doubt] what is wrong with its fields, which the author may overrule
 * @property {() => boolean} [isUnchanged] then it is confirmed whatever its fields hold
 * @property {boolean} [isWide]
 */

/** @param {DialogPlan} plan @returns {Promise<boolean>} whether it was confirmed */
export function showDialog({ title, help, body, confirm, onConfirm, doubt, isUnchanged, isWide }) {
  const heading = make("h2", { id: newId() }, title);
  const dialog = make("dialog", { "aria-labelledby": heading.id, class: isWide && "wide" });
  const close = () => dialog.close();
  let [isTyped, isBusy] = [false, false];
  /** @type {HTMLElement | undefined} */
  let ownQuestion;

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (isBusy || !confirm || !(isUnchanged?.() || isValid(form))) return;
    isBusy = true;
    const wrong = !isUnchanged?.() && (await doubt?.());
    if (wrong) question(wrong, ["Keep it as it is", accept]);
    else await accept();
    isBusy = false;
  }

  async function accept() {
    try {
      await onConfirm?.();
      dialog.close("confirmed");
    } catch (error) {
      notify(wordsFor(error));
    }
  }

  /** One that goes with the dialog. @type {(...notice: Parameters<typeof notify>) => void} */
  function question(text, action) {
    ownQuestion?.remove();
    ownQuestion = notify(text, action);
  }

  const form = make(
    "form",
    { novalidate: true, onsubmit: submit, oninput: () => (isTyped = true) },
    make("div", { class: "dialog-head" }, heading, help && make("p", { class: "help" }, help)),
    make("div", { class: "dialog-body" }, typeof body === "function" ? body(close) : body),
    make("div", { class: "notices", role: "alert" }),
    make(
      "div",
      { class: "dialog-foot" },
      button(confirm ? "Cancel" : "Close", close),
      confirm && make("button", { class: "main" }, confirm),
    ),
  );
  // Escape is easy to press by accident, as when closing a list.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !confirm || !isTyped) return;
    event.preventDefault();
    question("What you have entered here is not in the story yet.", ["Throw it away", close]);
  });
  /** @param {Event} event */
  const warnOfLeaving = (event) => confirm && isTyped && event.preventDefault();
  addEventListener("beforeunload", warnOfLeaving);
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      removeEventListener("beforeunload", warnOfLeaving);
      ownQuestion?.remove();
      keepQuestionsOf(dialog);
      resolve(dialog.returnValue === "confirmed");
    }),
  );
}

/** @param {HTMLFormElement} form */
function isValid(form) {
  form.querySelector(":is(input, select, textarea):invalid")?.closest("details")?.setAttribute("open", "");
  return form.reportValidity();
}

/** @param {string} title @param {string} words @param {string} confirm */
export const askFirst = (title, words, confirm) =>
  showDialog({ title, body: [make("p", {}, words)], confirm });
