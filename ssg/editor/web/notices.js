import { button, make, part } from "./dom.js";

const SECONDS_ON_SHOW = 12;

/** A dialog makes everything behind it inert. */
const topHolder = () => [...document.querySelectorAll("dialog[open] .notices")].at(-1) ?? part("notices");

/** Notices with an action outlast the dialog that they came up in. @param {HTMLElement} closed */
export const keepQuestionsOf = (closed) => topHolder().append(...closed.querySelectorAll(".notice.question"));

/**
 * Tells the author something. One with an action stays until it is answered.
 * @param {string} text
 * @param {[label: string, act: () => unknown]} [action]
 */
export function notify(text, action) {
  const holder = topHolder();
  for (const same of [...holder.children].filter((one) => one.firstChild?.textContent === text))
    same.remove();
  const notice = make("p", { class: action ? "notice question" : "notice" }, make("span", {}, text));
  for (const [label, act] of [...(action ? [action] : []), /** @type {const} */ (["Dismiss", () => {}])])
    notice.append(
      button(label, () => {
        notice.remove();
        return act();
      }),
    );
  holder.append(notice);
  if (!action)
    setTimeout(() => notice.contains(document.activeElement) || notice.remove(), SECONDS_ON_SHOW * 1000);
  return notice;
}
