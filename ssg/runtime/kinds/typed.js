import { one } from "../dom/elements.js";

/**
 * What kinds with a typed answer share. Their work is the text in the field.
 * @type {Omit<Kind<any, string, string>, "judge" | "solution">}
 */
export const typedAnswer = {
  start: () => "",
  move: (_typed, text) => text,
  fits: (typed) => typeof typed === "string",

  mount(board, _data, act) {
    const field = /** @type {HTMLInputElement} */ (one("[data-answer]", board));
    // Whatever is typed or deleted without a break is undone as one.
    let visits = 0;
    field.onfocus = () => visits++;
    field.oninput = (event) =>
      act(field.value, `${visits} ${/** @type {InputEvent} */ (event).inputType?.[0]}`);
    return (text) => {
      // Setting the same text would move the caret, and break off a composed character.
      if (field.value !== text) field.value = text;
    };
  },
};
