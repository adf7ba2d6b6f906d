import { one } from "./elements.js";
import { notify } from "./messages.js";

/**
 * A notice with a button that acts on it.
 * @param {string} text
 * @param {string} answer the button's label
 * @param {() => unknown} action
 */
export function offerAction(text, answer, action) {
  const notice = notify(text);
  const dismiss = one("button", notice);
  const accept = /** @type {HTMLElement} */ (dismiss.cloneNode());
  accept.textContent = answer;
  accept.onclick = action;
  dismiss.before(accept);
  return notice;
}
