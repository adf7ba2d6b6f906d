import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { followPointer } from "../dom/pointer.js";
import { rove } from "../dom/roving.js";
import { kinds } from "../parts/puzzle.js";

/**
 * Letters are counted along the rows, and `words` has the first and last of each. The work is the words that
 * have been found. A line that is no word is simply not kept, so there is no wrong answer.
 * @type {Kind<{columns: number, words: number[][]}, number[], number>}
 */
const wordsearchKind = {
  start: () => [],
  move: (found, word) => (found.includes(word) ? found : [...found, word]),
  fits: (found, { words }) => Array.isArray(found) && found.every((word) => words[word]),
  judge: (found, { words }) =>
    words.every((_, word) => found.includes(word)) ? { correct: true } : undefined,
  lacking: (board) => ({ part: one("[data-sought]:not([data-found])", board) }),
  solution: ({ words }) => [...words.keys()],

  mount(board, { columns, words }, act) {
    const letters = all("[data-letter]", board);
    const sought = all("[data-sought]", board);
    const [ink, trace] = all("path", one("[data-lines]", board));
    const status = one("[data-status]", board);
    /** The letter that was pressed first, or -1. */
    let first = -1;
    let foundDrawn = "";

    /** @param {number[]} ends */
    const lineBetween = (ends) =>
      `M${ends.map((end) => `${(end % columns) + 0.5} ${Math.floor(end / columns) + 0.5}`)}`;

    /** @param {number[]} ends */
    const wordBetween = ([from, to]) => {
      const steps = Math.max(
        Math.abs((to % columns) - (from % columns)),
        Math.abs(Math.floor(to / columns) - Math.floor(from / columns)),
      );
      return Array.from(
        { length: steps + 1 },
        (_, step) => letters[from + (step * (to - from)) / steps].textContent,
      ).join("");
    };

    /** @param {number} letter */
    const beginAt = (letter) => {
      if (letters[first]) letters[first].ariaPressed = null;
      first = letter;
      if (letters[first]) letters[first].ariaPressed = "true";
      trace.setAttribute("d", first < 0 ? "" : lineBetween([first, first]));
    };

    /** @param {number} from @param {number} to */
    const tryLine = (from, to) => {
      const word = words.findIndex((ends) => ends.includes(from) && ends.includes(to));
      beginAt(-1);
      if (word >= 0) act(word);
      status.textContent =
        word < 0
          ? label("That is not one of the words.")
          : label("Found: {word}", { word: wordBetween(words[word]) });
      if (!one("[data-sought]:not([data-found])", board))
        status.append(". ", label("That is all of them. Now check your answer."));
    };

    letters.forEach((letter, index) => {
      letter.ariaLabel = label("{letter}, row {row}, column {column}", {
        letter: `${letter.textContent}`,
        row: Math.floor(index / columns) + 1,
        column: (index % columns) + 1,
      });
      letter.onclick = () =>
        first < 0 || first === index ? beginAt(first < 0 ? index : -1) : tryLine(first, index);
      letter.onkeydown = ({ key }) => {
        if (key === "Escape") beginAt(-1);
      };
      letter.onpointerdown = (event) => {
        if (event.button || letter.matches(":disabled")) return;
        let reached = index;
        /** @param {number} _travelled @param {PointerEvent} pointer */
        const follow = (_travelled, { x, y }) => {
          const under = letters.indexOf(/** @type {HTMLElement} */ (document.elementFromPoint(x, y)));
          if (under < 0 || under === reached) return;
          reached = under;
          trace.setAttribute("d", lineBetween([index, reached]));
        };
        followPointer(event, -board.offsetHeight, board.offsetHeight, follow, (isDropped) =>
          isDropped && reached !== index ? tryLine(index, reached) : beginAt(first),
        );
      };
    });
    rove(letters, (index, down) => index + down * columns);

    return (found, frozen) => {
      if (frozen || `${found}` !== foundDrawn) {
        beginAt(-1);
        status.textContent = "";
      }
      foundDrawn = `${found}`;
      ink.setAttribute("d", found.map((word) => lineBetween(words[word])).join(""));
      sought.forEach((item, word) => {
        const isFound = item.toggleAttribute("data-found", found.includes(word));
        one("b", item).textContent = isFound
          ? `✓ ${"clued" in item.dataset ? wordBetween(words[word]) : ""}`
          : "";
      });
    };
  },
};

kinds.wordsearch = wordsearchKind;
