import { button, make, part } from "./dom.js";

const SECONDS_ON_SHOW = 12;

/**
 * Tells the author something. One with an action stays until it is answered.
 * @param {string} text
 * @param {[label: string, act: () => unknown]} [action]
 */
export function notify(text, action) {
  // A dialog makes everything behind it inert.
  const holder = [...document.querySelectorAll("dialog[open] .notices")].at(-1) ?? part("notices");
  for (const same of [...holder.children].filter((one) => one.firstChild?.textContent === text))
    same.remove();
  const notice = make("p", { class: "notice" }, make("span", {}, text));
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
