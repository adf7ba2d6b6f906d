// Typing into a row of one-letter cells. A letter goes into the highlighted cell, and the highlight moves on by one.

import { withoutAccents } from "../text/accents.js";

/** From here on, Unicode has the scripts whose letters are composed from several keys. */
const FIRST_COMPOSED = "\u1100";

/** @typedef {{alphabet: string, forms: Record<string, string>}} Letters `forms` has those that count as another */

/**
 * The letter of a puzzle's alphabet that a typed character stands for.
 * @param {string} typed
 * @param {Letters} letters
 */
export function letterIn(typed, { alphabet, forms }) {
  const capital = typed === "i" && alphabet.includes("İ") ? "İ" : typed.toUpperCase();
  const candidates = [capital, typed, forms[capital], withoutAccents(capital)];
  return candidates.find((letter) => [...alphabet].includes(letter));
}

/**
 * @param {HTMLInputElement[]} everyCell those that are given begin as `readonly`
 * @param {{
 *   letterOf(character: string): string | undefined,
 *   guessIn(cell: HTMLElement): string,
 *   guess(cell: HTMLElement, letter: string): void,
 *   rowThrough?(cell: HTMLElement): HTMLInputElement[],
 * }} message `rowThrough` gives the cells that typing goes along, if not all of them
 */
export function takeTyping(everyCell, { letterOf, guessIn, guess, rowThrough }) {
  const given = everyCell.filter((cell) => cell.readOnly);
  let cells = everyCell;
  const last = () => cells[cells.length - 1];
  /** The highlighted cell. Past the last, which keeps the focus, a key too many changes nothing. */
  let at = 0;
  /** Whether typing brought the highlight here, so that Backspace is for the letter before it. */
  let hasTyped = false;
  let isMoving = false;
  let isCompositionTaken = false;

  /** @param {number} index */
  const highlight = (index) => {
    isMoving = true;
    at = index;
    for (const cell of cells) cell.value = guessIn(cell);
    const cell = cells[at] ?? last();
    // A field that is really read-only hears no typing, and closes a phone's keyboard.
    cell.readOnly = false;
    cell.focus();
    cell.select();
    last().toggleAttribute("data-passed", !cells[at]);
    isMoving = false;
  };

  /** @param {string} letter "" empties the cell */
  const write = (letter) => !cells[at] || given.includes(cells[at]) || guess(cells[at], letter);

  /** @param {string} text */
  const take = (text) => {
    highlight(at);
    for (const letter of [...text.normalize()].map(letterOf)) {
      if (!letter || !cells[at]) continue;
      write(letter);
      highlight(at + 1);
      hasTyped = true;
    }
  };

  const backspace = () => {
    hasTyped ||= !cells[at] || given.includes(cells[at]) || !guessIn(cells[at]);
    if (hasTyped && !at) return highlight(0);
    if (hasTyped) highlight(at - 1);
    write("");
    highlight(at);
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const empty = cells.find((cell, index) => index > at && !guessIn(cell));
    if (event.isComposing) return;
    if (event.key === "Backspace") backspace();
    else if (event.key === "Tab" && !event.shiftKey && empty) empty.focus();
    else if (event.key.startsWith("Arrow") && !cells[at]) last().click();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  for (const cell of everyCell) {
    if (given.includes(cell)) cell.ariaReadOnly = "true";
    cell.onfocus = cell.onclick = () => {
      if (isMoving) return;
      hasTyped = false;
      delete last().dataset.passed;
      cells = rowThrough?.(cell) ?? cells;
      highlight(cells.indexOf(cell));
    };
    cell.onblur = () => {
      [cell.value, cell.readOnly] = [guessIn(cell), given.includes(cell)];
    };
    cell.onkeydown = onKey;
    cell.addEventListener("compositionstart", () => (isCompositionTaken = false));
    cell.addEventListener("compositionend", ({ data }) => isCompositionTaken || isMoving || take(data));
    // Phones' keyboards do not say which key was pressed, so this reads what arrived.
    cell.oninput = (event) => {
      const { data, isComposing, inputType = "" } = /** @type {InputEvent} */ (event);
      const text = data ?? cell.value;
      if (isMoving || (!isComposing && /Composition/.test(inputType))) return;
      if (isComposing) {
        // Some of them compose every word, and would never commit a single letter.
        const newest = [...text].at(-1) ?? "";
        isCompositionTaken = newest < FIRST_COMPOSED && !!letterOf(newest);
        if (isCompositionTaken) take(newest);
      } else if (inputType === "deleteContentBackward") backspace();
      else if (cell.value) take(text);
      else {
        write("");
        highlight(at);
      }
    };
  }
}
