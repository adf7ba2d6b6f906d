import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { withoutAccents } from "./accents.js";

/**
 * `answer` has the letter behind each symbol, and `forms` the letters that count as another.
 * @typedef {{answer: string[], given: number[], alphabet: string, forms: Record<string, string>}} Cipher
 */

/**
 * The letter of the cipher's alphabet that the last typed character stands for.
 * @param {string} text
 * @param {Cipher} cipher
 */
function letterOf(text, { alphabet, forms }) {
  const typed = [...text.normalize()].at(-1) ?? "";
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

  mount(board, cipher, act) {
    const cells = /** @type {HTMLInputElement[]} */ (all("[data-symbol]", board));
    const open = cells.filter((cell) => !cell.readOnly);
    const warning = one("[data-repeated]", board);
    /** @param {HTMLElement} cell */
    const symbolOf = (cell) => Number(cell.dataset.symbol);
    /** @type {string[]} */
    let guessesDrawn = [];

    open.forEach((cell, index) => {
      const symbol = symbolOf(cell);
      cell.tabIndex = index ? -1 : 0;

      cell.onfocus = () => {
        // The message is one stop for Tab, and the arrow keys move within it.
        for (const other of open) other.tabIndex = other === cell ? 0 : -1;
        for (const other of cells) other.toggleAttribute("data-linked", symbolOf(other) === symbol);
        cell.select();
      };
      cell.onblur = () => {
        for (const other of cells) delete other.dataset.linked;
        cell.value = guessesDrawn[symbol];
      };

      // Phones' keyboards do not say which key was pressed, so this reads what arrived.
      cell.oninput = (event) => {
        const { data, isComposing } = /** @type {InputEvent} */ (event);
        const letter = letterOf(data ?? cell.value, cipher);
        if (!letter && cell.value && isComposing) return;
        if (letter || !cell.value) act({ symbol, letter: letter ?? "" });
        cell.value = guessesDrawn[symbol];
        const later = open.slice(index + 1);
        if (letter) ([...later, ...open].find((other) => !other.value) ?? later[0] ?? cell).focus();
        if (cell === document.activeElement) cell.select();
      };

      cell.onkeydown = (event) => {
        const forward = getComputedStyle(cell).direction === "rtl" ? -1 : 1;
        /** @type {Record<string, number | undefined>} */
        const targets = {
          ArrowLeft: index - forward,
          ArrowRight: index + forward,
          Home: 0,
          End: open.length - 1,
          Backspace: cell.value ? undefined : index - 1,
        };
        const target = targets[event.key];
        if (target === undefined) return;
        event.preventDefault();
        open[target]?.focus();
      };
    });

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
