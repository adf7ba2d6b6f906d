import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";

const MOST_PRESSES = 40;

/** @type {Record<string, string>} */
const ARROW_KEYS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/**
 * The build has put spaces between all keys but those in a value of the game.
 * @param {{code: string, keys: string[]}} lock
 */
const keysOfCode = ({ code, keys }) =>
  code.split(" ").flatMap((word) => (keys.includes(word) ? word : [...word]));

/**
 * The work is the keys pressed so far. A move is one more, "" to take the last one back, or a list that replaces them.
 * @type {Kind<{code: string, keys: string[], misses: string[][]}, string[], string | string[]>}
 */
const keypadKind = {
  start: () => [],
  move: (pressed, key) =>
    Array.isArray(key) ? key : key ? [...pressed, key].slice(0, MOST_PRESSES) : pressed.slice(0, -1),
  fits: (pressed, { keys }) => Array.isArray(pressed) && pressed.every((key) => keys.includes(key)),

  judge(pressed, lock) {
    const [given, wanted] = [pressed.join(" "), keysOfCode(lock)];
    const correct = given === wanted.join(" ");
    const reply = correct ? -1 : lock.misses.findIndex((codes) => codes.includes(given));
    return reply < 0 && pressed.length < wanted.length ? undefined : { correct, reply };
  },

  solution: keysOfCode,

  mount(board, { keys }, act) {
    const root = /** @type {HTMLElement} */ (board.closest("[data-puzzle]"));
    const wasWrong = () => one('[data-part="feedback"]', root).textContent?.startsWith(label("Try again"));
    let wasTyped = false;
    /** After a wrong check, the next key begins a new code. @param {string} key */
    const press = (key) => act(key && wasWrong() ? [key] : key);
    const readout = one("[data-pressed]", board);
    all("[data-key]", board).forEach((button, index) => {
      button.onclick = () => press(keys[index]);
    });
    one("[data-erase]", board).onclick = () => act("");
    board.onkeydown = (event) => {
      const typed = (ARROW_KEYS[event.key] ?? event.key).toLowerCase();
      // A key may be the word Enter or Tab, which must still do what they always do.
      const key = typed === "backspace" ? "" : keys.find((key) => !key[1] && key.toLowerCase() === typed);
      const isOnPad = /** @type {Element} */ (event.target).matches("[data-control]");
      // Straight after typing, Enter checks the code. Otherwise it presses the key that has the focus.
      const checks = typed === "enter" && wasTyped;
      wasTyped = key !== undefined;
      if (!(checks || wasTyped) || !isOnPad || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (key === undefined) one('[data-action="check"]', root).click();
      else press(key);
    };
    return (pressed) => {
      // Setting the same text would have it read out again.
      if (readout.textContent !== pressed.join(" ")) readout.textContent = pressed.join(" ");
    };
  },
};

kinds.keypad = keypadKind;
