import { one } from "./elements.js";

/**
 * Connects the text field of a puzzle whose answer is typed.
 * @param {HTMLElement} board
 * @param {(text: string) => void} onType
 * @returns {(text: string) => void} draws it
 */
export function bindField(board, onType) {
  const field = /** @type {HTMLInputElement} */ (one("[data-answer]", board));
  field.oninput = () => onType(field.value);
  return (text) => {
    // Setting the same text would move the caret, and break off a composed character.
    if (field.value !== text) field.value = text;
  };
}
