import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { rove } from "../dom/roving.js";
import { kinds } from "../parts/puzzle.js";
import { letterIn, takeTyping } from "./letter-typing.js";

/**
 * `answer` has the letter behind each symbol.
 * @typedef {{answer: string[], given: number[]} & import("./letter-typing.js").Letters} Cipher
 */

/** @param {HTMLElement} cell */
const symbolOf = (cell) => Number(cell.dataset.symbol);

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

/**
 * The work is the guess for each symbol, or "".
 * @type {Kind<Cipher, string[], {symbol: number, letter: string}>}
 */
const cryptogramKind = {
  start: ({ answer, given }) => answer.map((letter, symbol) => (given.includes(symbol) ? letter : "")),

  move: (guesses, { symbol, letter }) => guesses.with(symbol, letter),

  fits: (guesses, { answer, given }) =>
    Array.isArray(guesses) &&
    guesses.length === answer.length &&
    guesses.every((guess) => typeof guess === "string") &&
    given.every((symbol) => guesses[symbol] === answer[symbol]),

  judge: (guesses, { answer }) =>
    guesses.includes("") ? undefined : { correct: `${guesses}` === `${answer}` },

  solution: ({ answer }) => answer,

  followsUndo: true,

  mount(board, cipher, act) {
    const cells = /** @type {HTMLInputElement[]} */ (all("[data-symbol]", board));
    const warning = one("[data-repeated]", board);
    /** @type {string[]} */
    let guessesDrawn = [];

    takeTyping(cells, {
      letterOf: (character) => letterIn(character, cipher),
      guessIn: (cell) => guessesDrawn[symbolOf(cell)],
      guess: (cell, letter) => act({ symbol: symbolOf(cell), letter }),
    });
    rove(cells, (index, down) => nearestInNextRow(cells, index, down));
    for (const cell of cells) {
      cell.addEventListener("focus", () => {
        for (const other of cells) other.toggleAttribute("data-linked", symbolOf(other) === symbolOf(cell));
      });
      cell.addEventListener("blur", () => {
        for (const other of cells) delete other.dataset.linked;
      });
    }

    return (guesses) => {
      guessesDrawn = guesses;
      const repeated = new Set(guesses.filter((guess, symbol) => guess && guesses.indexOf(guess) < symbol));
      for (const cell of cells) {
        const guess = guesses[symbolOf(cell)];
        if (cell.value !== guess) cell.value = guess;
        cell.ariaInvalid = repeated.has(guess) ? "true" : null;
      }
      const text = repeated.size
        ? label("Used more than once: {letters}", { letters: [...repeated].join(", ") })
        : "";
      if (warning.textContent !== text) warning.textContent = text;
    };
  },
};

kinds.cryptogram = cryptogramKind;
