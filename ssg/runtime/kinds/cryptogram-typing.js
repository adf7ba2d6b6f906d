// Typing into a row of one-letter cells, where one letter can fill several.

import { rove } from "../dom/roving.js";

/** From here on, Unicode has the scripts whose letters are composed from several keys. */
const FIRST_COMPOSED = "\u1100";

/**
 * A letter, the cell that it went to, and how things stood before it.
 * @typedef {{
 *   letter: string, cell: HTMLInputElement, replaced: string, cursor: HTMLInputElement, passed: HTMLInputElement[]
 * }} Keystroke
 */

/**
 * The cursor passes over cells that this run of typing has filled. A reader may type those letters
 * too, as they read, or leave them out.
 * @param {HTMLInputElement[]} cells
 * @param {{
 *   letterOf(character: string): string | undefined,
 *   guessIn(cell: HTMLElement): string,
 *   guess(cell: HTMLElement, letter: string): void,
 * }} message
 */
export function takeTyping(cells, { letterOf, guessIn, guess }) {
  const open = cells.filter((cell) => !cell.readOnly);
  /** @type {Keystroke[]} */
  let run = [];
  /** @type {HTMLInputElement[]} just behind the cursor */
  let passed = [];
  let cursor = open[0];
  let typesEveryLetter = false;
  let isSteering = false;
  let isCompositionTaken = false;

  /** @param {HTMLInputElement} cell */
  const steerTo = (cell) => {
    isSteering = true;
    cursor = cell;
    for (const one of cells) one.value = guessIn(one);
    cell.focus();
    cell.select();
    isSteering = false;
  };

  /** @param {HTMLInputElement} cell */
  const isFilledInRun = (cell) =>
    cell.readOnly || run.some((key) => key.cell.dataset.symbol === cell.dataset.symbol);

  /** @param {HTMLInputElement} filled */
  const moveOnFrom = (filled) => {
    const later = cells.slice(cells.indexOf(filled) + 1);
    const next = later.find((cell) => !isFilledInRun(cell));
    passed = next ? later.slice(0, later.indexOf(next)) : later;
    cursor = next ?? open.find((cell) => !guessIn(cell)) ?? cursor;
  };

  /** @param {string} letter */
  const type = (letter) => {
    const isForPassed = passed.length > 0 && (typesEveryLetter || guessIn(passed[0]) === letter);
    const cell = isForPassed ? passed[0] : cursor;
    run.push({ cursor, passed, letter, cell, replaced: guessIn(cell) });
    if (!cell.readOnly) guess(cell, letter);
    moveOnFrom(cell);
  };

  /** @returns {string | undefined} the letter */
  const takeBack = () => {
    const last = run.pop();
    if (!last) return;
    ({ cursor, passed } = last);
    if (!last.cell.readOnly) guess(last.cell, last.replaced);
    return last.letter;
  };

  /** A space after a word's worth of letters shows that the reader types them all, so they are placed again. */
  const endWord = () => {
    const first = run[0]?.cell;
    const word = first ? cells.slice(cells.indexOf(first)).filter((cell) => isInOneWord(first, cell)) : [];
    if (typesEveryLetter || !run.length || run.length !== word.length) return;
    typesEveryLetter = true;
    for (const letter of word.map(takeBack).reverse()) type(letter ?? "");
  };

  /** @param {string} text */
  const take = (text) => {
    for (const character of text.normalize()) {
      const letter = letterOf(character);
      if (letter) type(letter);
      else if (!character.trim()) endWord();
    }
    steerTo(cursor);
  };

  const backspace = () => {
    if (run.length) takeBack();
    else if (guessIn(cursor)) guess(cursor, "");
    else cursor = open[open.indexOf(cursor) - 1] ?? cursor;
    steerTo(cursor);
  };

  /** @param {HTMLInputElement} cell where the reader has put the cursor */
  const beginRun = (cell) => {
    const before = cells.slice(0, cells.indexOf(cell)).filter((other) => isInOneWord(other, cell));
    [cursor, run, passed] = [cell, [], before.every((other) => other.readOnly) ? before : []];
    typesEveryLetter = false;
    cell.select();
  };

  rove(open, (index, down) => nearestInNextRow(open, index, down));
  for (const cell of open) {
    cell.onfocus = () => isSteering || beginRun(cell);
    cell.onclick = () => beginRun(cell);
    cell.onblur = () => (cell.value = guessIn(cell));
    cell.onkeydown = (event) => {
      // Undo changes the letters behind the run's back.
      if (event.ctrlKey || event.metaKey) beginRun(cell);
      if (event.key !== "Backspace" || event.isComposing) return;
      event.preventDefault();
      backspace();
    };
    cell.addEventListener("compositionstart", () => (isCompositionTaken = false));
    cell.addEventListener("compositionend", ({ data }) => isCompositionTaken || isSteering || take(data));
    // Phones' keyboards do not say which key was pressed, so this reads what arrived.
    cell.oninput = (event) => {
      const { data, isComposing, inputType = "" } = /** @type {InputEvent} */ (event);
      const text = data ?? cell.value;
      if (isSteering || (!isComposing && /Composition/.test(inputType))) return;
      if (isComposing) {
        // Some of them compose every word, and would never commit a single letter.
        const last = [...text].at(-1) ?? "";
        isCompositionTaken = last < FIRST_COMPOSED && !!letterOf(last);
        if (isCompositionTaken) take(last);
      } else if (inputType === "deleteContentBackward") backspace();
      else if (cell.value) take(text);
      else {
        guess(cell, "");
        beginRun(cell);
      }
    };
  }
}

/** @param {HTMLElement} cell @param {HTMLElement} other */
function isInOneWord(cell, other) {
  return !!cell.closest("[data-word]")?.contains(other);
}

/**
 * @param {HTMLElement[]} cells
 * @param {number} index
 * @param {number} down 1, or -1 for the row above
 */
function nearestInNextRow(cells, index, down) {
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const from = boxes[index];
  const [nearest] = boxes
    .filter((box) => (box.top - from.top) * down > from.height / 2)
    .sort(
      (a, b) =>
        Math.round(a.top - b.top) * down || Math.abs(a.left - from.left) - Math.abs(b.left - from.left),
    );
  return nearest && boxes.indexOf(nearest);
}
