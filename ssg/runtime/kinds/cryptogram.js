import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { withoutAccents } from "../text/accents.js";
import { takeTyping } from "./cryptogram-typing.js";

/**
 * `answer` has the letter behind each symbol, and `forms` the letters that count as another.
 * @typedef {{answer: string[], given: number[], alphabet: string, forms: Record<string, string>}} Cipher
 */

/** @param {HTMLElement} cell */
const symbolOf = (cell) => Number(cell.dataset.symbol);

/**
 * The letter of the cipher's alphabet that a typed character stands for.
 * @param {string} typed
 * @param {Cipher} cipher
 */
function letterOf(typed, { alphabet, forms }) {
  const capital = typed === "i" && alphabet.includes("İ") ? "İ" : typed.toUpperCase();
  const candidates = [capital, typed, forms[capital], withoutAccents(capital)];
  return candidates.find((letter) => [...alphabet].includes(letter));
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
      letterOf: (character) => letterOf(character, cipher),
      guessIn: (cell) => guessesDrawn[symbolOf(cell)],
      guess: (cell, letter) => act({ symbol: symbolOf(cell), letter }),
    });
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
