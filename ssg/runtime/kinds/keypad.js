import { all, one } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";

/** @type {Record<string, string>} */
const ARROW_KEYS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/**
 * The build has put spaces between all keys but those in a value of the game.
 * @param {{code: string, keys: string[]}} lock
 */
const keysOfCode = ({ code, keys }) =>
  code.split(/\s/).flatMap((word) => (keys.includes(word) ? word : [...word]));

/** @typedef {string[] | {refused: string[]}} Presses the keys pressed so far, and whether a check has refused them */

/** @param {Presses} work */
const pressedIn = (work) => (Array.isArray(work) ? work : work?.refused);

/**
 * A move is one more key, or "" to take the last one back.
 * @type {Kind<{code: string, keys: string[], misses: string[][], room: number}, Presses, string>}
 */
const keypadKind = {
  start: () => [],

  move(work, key, { room }) {
    if (!key) return pressedIn(work).slice(0, -1);
    return Array.isArray(work) ? [...work, key].slice(0, room) : [key];
  },

  refuse: (work) => ({ refused: pressedIn(work) }),

  fits: (work, { keys }) =>
    Array.isArray(pressedIn(work)) && pressedIn(work).every((key) => keys.includes(key)),

  judge(work, lock) {
    const [pressed, wanted] = [pressedIn(work), keysOfCode(lock)];
    const given = pressed.join(" ");
    const correct = given === wanted.join(" ");
    const reply = correct ? -1 : lock.misses.findIndex((codes) => codes.includes(given));
    return reply < 0 && pressed.length < wanted.length ? undefined : { correct, reply };
  },

  solution: keysOfCode,

  mount(board, { keys }, act) {
    const root = /** @type {HTMLElement} */ (board.closest("[data-puzzle]"));
    const readout = one("[data-pressed]", board);
    let isRefused = false;
    /** After typing, Enter checks the code. Otherwise it presses the key that has the focus. */
    let isTyping = false;

    all("[data-key]", board).forEach((button, index) => {
      button.onclick = () => act(keys[index]);
    });
    one("[data-erase]", board).onclick = () => act("");
    for (const type of ["click", "focusin"]) board.addEventListener(type, () => (isTyping = false));
    board.onkeydown = (event) => {
      const typed = (ARROW_KEYS[event.key] ?? event.key).toLowerCase();
      // A key may be the word Enter or Tab, which must still do what they always do.
      const key = typed === "backspace" ? "" : keys.find((key) => !key[1] && key.toLowerCase() === typed);
      const isOnPad = /** @type {Element} */ (event.target).matches("[data-control]");
      if (!isOnPad || event.ctrlKey || event.metaKey || event.altKey) return;
      if (key === undefined && !(typed === "enter" && isTyping)) return;
      event.preventDefault();
      isTyping = true;
      if (key !== undefined) act(key);
      else if (!isRefused) one('[data-action="check"]', root).click();
    };
    return (work, frozen) => {
      isRefused = readout.toggleAttribute("data-refused", !Array.isArray(work) && !frozen);
      const text = pressedIn(work).join(" ");
      // Setting the same text would have it read out again.
      if (readout.textContent !== text) readout.textContent = text;
    };
  },
};

kinds.keypad = keypadKind;
