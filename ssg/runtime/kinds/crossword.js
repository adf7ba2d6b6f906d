import { all, isComposingKey, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { rove } from "../dom/roving.js";
import { kinds } from "../parts/puzzle.js";
import { letterIn, takeTyping } from "./letter-typing.js";

/**
 * Squares are known by their position in the page's source. `entries` has those of each word, and the first
 * `across` of them go across.
 * @typedef {{answer: string[], entries: number[][], across: number} & import("./letter-typing.js").Letters} Crossword
 */

/** Keeps the clue in view below the bar, wherever a phone's keyboard pushes the page. @param {HTMLElement} clue */
function stickBelowBar(clue) {
  const stick = () => {
    const edge = one("[data-bar]")?.getBoundingClientRect().bottom ?? 0;
    clue.style.top = `${Math.max(edge, visualViewport?.offsetTop ?? 0)}px`;
  };
  clue.parentElement?.addEventListener("focusin", () => {
    stick();
    if (visualViewport) visualViewport.onscroll = visualViewport.onresize = stick;
  });
}

/**
 * The work is the letter in each square, or "".
 * @type {Kind<Crossword, string[], {square: number, letter: string}>}
 */
const crosswordKind = {
  start: ({ answer }) => answer.map(() => ""),
  move: (letters, { square, letter }) => letters.with(square, letter),

  fits: (letters, { answer }) =>
    Array.isArray(letters) &&
    letters.length === answer.length &&
    letters.every((one) => typeof one === "string"),

  judge(letters, { answer, entries }) {
    if (letters.includes("")) return;
    const wrong = entries.map((squares) => squares.some((square) => letters[square] !== answer[square]));
    const given = entries.map((squares) => squares.map((square) => letters[square]).join(""));
    return { correct: !wrong.includes(true), wrong, given };
  },

  lacking: (board, letters) => ({ part: all("[data-square]", board)[letters.indexOf("")] }),
  solution: ({ answer }) => answer,
  followsUndo: true,

  mount(board, crossword, act) {
    const { entries, across } = crossword;
    const squares = /** @type {HTMLInputElement[]} */ (all("[data-square]", board));
    const clues = all("[data-entry]", board);
    const current = one("[data-current]", board);
    // All the clues lie there, one on another, so that the grid does not move when another shows.
    const copies = clues.map(({ innerHTML }) => Object.assign(document.createElement("span"), { innerHTML }));
    /** @type {string[]} */
    let lettersDrawn = [];
    let entry = 0;
    current.append(...copies);
    stickBelowBar(current);

    /** @param {number} one an entry */
    const isAcross = (one) => one < across;

    /** The entries that go through a square, the one in the present direction first. @param {number} square */
    const entriesAt = (square) =>
      [...entries.keys()]
        .filter((other) => entries[other].includes(square))
        .sort((a, b) => Number(isAcross(b) === isAcross(entry)) - Number(isAcross(a) === isAcross(entry)));

    const markEntry = () => {
      for (const list of [clues, copies])
        for (const [other, clue] of list.entries()) clue.toggleAttribute("data-linked", other === entry);
      squares.forEach((square, index) => {
        const position = entries[entry].indexOf(index);
        square.toggleAttribute("data-linked", position >= 0);
        if (position >= 0) nameSquare(square, entry, position);
      });
    };

    /** @param {HTMLElement} square @param {number} within @param {number} position */
    const nameSquare = (square, within, position) => {
      const name = `${clues[within].parentElement?.dataset.name}`;
      square.ariaLabel = label("{name}, letter {letter} of {count}", {
        name,
        letter: position + 1,
        count: entries[within].length,
      });
      // Said once for a word, and not again with each letter.
      square.setAttribute(
        "aria-description",
        position && square !== document.activeElement ? "" : `${clues[within].lastChild?.textContent}`,
      );
    };

    /** @param {number} to @param {number} square */
    const goTo = (to, square = entries[to].find((one) => !lettersDrawn[one]) ?? entries[to][0]) => {
      entry = to;
      squares[square].click();
    };

    /** @param {number} square */
    const turnAt = (square) => (entry = /** @type {number} */ (entriesAt(square).at(-1)));

    /** @param {number} from @param {boolean} goesAcross @param {number} step */
    const moveFrom = (from, goesAcross, step) => {
      const within = entriesAt(from).find((other) => isAcross(other) === goesAcross);
      if (within !== undefined) goTo(within, entries[within][entries[within].indexOf(from) + step] ?? from);
    };

    /** @param {KeyboardEvent} event @param {number} square */
    const onKey = (event, square) => {
      if (isComposingKey(event) || event.altKey || event.ctrlKey || event.metaKey) return;
      const { key, shiftKey } = event;
      const open = [...entries.keys()].filter((other) => entries[other].some((one) => !lettersDrawn[one]));
      const next = open.find((other) => other > entry) ?? (key === "Enter" ? open[0] : undefined);
      const forward = getComputedStyle(squares[square]).direction === "rtl" ? "Left" : "Right";
      // With nothing left to fill in, Tab leaves the grid and Enter checks.
      if (key === "Tab") event.stopImmediatePropagation();
      if (/^(Tab|Enter)$/.test(key) && !shiftKey && next !== undefined) goTo(next);
      else if (key === " ") goTo(turnAt(square), square);
      else if (key.startsWith("Arrow"))
        moveFrom(square, /Left|Right/.test(key), /Down/.test(key) || key.endsWith(forward) ? 1 : -1);
      else if (/^(Home|End)$/.test(key)) goTo(entry, entries[entry].at(key === "End" ? -1 : 0));
      else return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };

    squares.forEach((square, index) => {
      const [within] = entriesAt(index);
      nameSquare(square, within, entries[within].indexOf(index));
      square.addEventListener("keydown", (event) => onKey(event, index));
      square.onpointerdown = () => {
        if (square === document.activeElement) turnAt(index);
        // Someone who presses a numbered square means the word that begins there.
        else if (!entries[entry].includes(index))
          entry = entriesAt(index).find((other) => entries[other][0] === index) ?? entry;
      };
    });
    clues.forEach((clue, index) => {
      clue.onclick = () => goTo(index);
    });
    takeTyping(squares, {
      letterOf: (character) => letterIn(character, crossword),
      guessIn: (square) => lettersDrawn[Number(square.dataset.square)],
      guess: (square, letter) => act({ square: Number(square.dataset.square), letter }),
      rowThrough(square) {
        [entry] = entriesAt(Number(square.dataset.square));
        markEntry();
        return entries[entry].map((index) => squares[index]);
      },
    });
    // Tab comes in at the first clue's word, and so passes every word on its way out.
    rove(
      [...new Set(entries.flat())].map((index) => squares[index]),
      () => undefined,
    );
    rove(clues, (index, down) => index + down);
    markEntry();

    return (letters) => {
      lettersDrawn = letters;
      squares.forEach((square, index) => {
        if (square.value !== letters[index]) square.value = letters[index];
      });
      clues.forEach((clue, index) => {
        clue.toggleAttribute(
          "data-filled",
          entries[index].every((square) => letters[square]),
        );
      });
    };
  },
};

kinds.crossword = crosswordKind;
