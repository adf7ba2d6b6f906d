import "../engine/ask.js";
import { views } from "../dom/chapter.js";
import { one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { game, makeMove, startGame } from "../dom/session.js";
import { hooks } from "../engine/registry.js";
import { asTyped } from "../text/keyboard.js";

let isPressing = false;
/** @type {(() => void) | undefined} An answer that would move what the reader is in the middle of clicking. */
let heldAnswer;

addEventListener("mousedown", () => (isPressing = true), true);
for (const type of ["mouseup", "dragend", "keydown"]) {
  const release = () => {
    const answer = heldAnswer;
    isPressing = false;
    heldAnswer = undefined;
    answer?.();
  };
  addEventListener(type, release, true);
}

views.ask = (root, node, index) => {
  const field = /** @type {HTMLInputElement} */ (one("input, select", root));
  const button = one("button", root);
  const buttonLabel = button.textContent;
  /** @type {unknown} */
  let valueDrawn = null;

  const { chapter } = game.state;

  const answer = () => {
    // A field that is taken off the page reports a change, when the game has already left.
    if (game.state.chapter !== chapter) return;
    const isTyped = field.localName === "input";
    const text = isTyped ? field.value.trim().normalize() : field.value;
    const value = (isTyped ? asTyped(text) : text)
      ? node.decimals === undefined
        ? text
        : hooks.readNumber?.(field, node)
      : undefined;
    if (value !== undefined && value !== game.state.facts[node.fact] && field.isConnected)
      makeMove({ node: index, value });
  };
  // Leaving the field counts too, so a reader who types and goes straight on loses nothing.
  field.onchange = () => {
    if (isPressing && field.matches("input")) heldAnswer = answer;
    else answer();
  };
  if (field.matches("input")) {
    // What is there already is a suggestion, so typing replaces it. A click that follows the focus would unselect it.
    let isFresh = false;
    field.onfocus = () => field.select();
    field.onpointerdown = () => (isFresh = document.activeElement !== field);
    field.onclick = () => isFresh && field.select();
  }
  button.onclick = () => (game.round ? answer() : startGame());

  return ({ state, frozen }) => {
    const value = state.facts[node.fact];
    if (value !== valueDrawn) {
      field.value = value ?? "";
      field.ariaInvalid = null;
    }
    valueDrawn = value;
    field.disabled = !game.round || !!frozen;
    button.toggleAttribute("disabled", !!frozen);
    button.textContent = game.round ? buttonLabel : label("Start game");
  };
};
