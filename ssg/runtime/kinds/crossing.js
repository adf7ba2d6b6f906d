import { all, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { typedAnswer } from "./typed.js";

/**
 * A line is the positions of its symbols in the top row and the bottom row. `chosen` is a line
 * with one end still missing, as -1.
 * @typedef {{typed: string, lines: number[][], chosen: number[]}} Ruling
 * @type {Kind<{number: string, reach: number}, Ruling, string | {row: number, position: number}>}
 */
const crossingKind = {
  start: () => ({ typed: "", lines: [], chosen: [-1, -1] }),

  move(work, action) {
    if (typeof action === "string") return { ...work, typed: action };
    const { row, position } = action;
    const chosen = work.chosen.with(row, work.chosen[row] === position ? -1 : position);
    if (chosen.includes(-1)) return { ...work, chosen };
    // Choosing the ends of a line that is there already rubs it out.
    const others = work.lines.filter((line) => `${line}` !== `${chosen}`);
    return {
      ...work,
      chosen: [-1, -1],
      lines: others.length < work.lines.length ? others : [...others, chosen],
    };
  },

  fits: (work) =>
    typeof work?.typed === "string" &&
    [work.chosen, work.lines].every(Array.isArray) &&
    work.lines.every(Array.isArray),

  judge({ typed }, { number }) {
    const digits = typed.normalize("NFKC").replace(/\s/g, "");
    return digits.length < number.length ? undefined : { correct: digits === number };
  },

  solution: ({ number }) => ({ typed: number, lines: [], chosen: [-1, -1] }),

  mount(board, { reach }, act) {
    const drawTyped = typedAnswer.mount(board, undefined, act);
    const rows = all("[data-row]", board).map((row) => all("button", row));
    const ink = one("[data-lines]", board);
    const height = Number(ink.dataset.lines);
    /** @param {number[]} line */
    const endsOf = (line) => line.map((position, row) => Number(rows[row][position]?.dataset.x));
    /** @type {number[][]} */
    let linesDrawn = [];

    /** What the eye would see, for those who cannot. @param {number[]} line */
    const describe = (line) => {
      const [top, bottom] = endsOf(line);
      const met = all("[data-digit]", board).filter((digit) => {
        const [x, y] = ["x", "y"].map((axis) => Number(digit.getAttribute(axis)));
        return Math.abs((x - top) * height - y * (bottom - top)) <= reach * Math.hypot(bottom - top, height);
      });
      const digits = met.map((digit) => digit.textContent).join(", ");
      announce(digits ? label("The line meets {digits}.", { digits }) : label("The line meets no digit."));
    };

    rows.forEach((buttons, row) => {
      buttons.forEach((button, position) => {
        button.onclick = () => {
          const before = linesDrawn.length;
          act({ row, position });
          if (linesDrawn.length > before) describe(linesDrawn[before]);
          if (linesDrawn.length < before) announce(label("The line is rubbed out."));
        };
      });
    });

    return ({ typed, lines, chosen }, frozen) => {
      drawTyped(typed, frozen);
      linesDrawn = lines;
      ink.setAttribute(
        "d",
        lines
          .map(endsOf)
          .map(([top, bottom]) => `M${top} 0L${bottom} ${height}`)
          .join(""),
      );
      rows.forEach((buttons, row) => {
        buttons.forEach((button, position) => {
          button.ariaPressed = `${chosen[row] === position}`;
        });
      });
    };
  },
};

kinds.crossing = crossingKind;
