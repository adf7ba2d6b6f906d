import { all, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label } from "../dom/page.js";
import { rove } from "../dom/roving.js";
import { kinds } from "../parts/puzzle.js";
import { judgeDigits } from "../text/digits.js";
import { typedAnswer } from "./typed.js";

/**
 * A line is the positions of its symbols in the top row and the bottom row. `chosen` is a line
 * with one end still missing, as -1.
 * @typedef {{typed: string, lines: number[][], chosen: number[]}} Ruling
 * @type {Kind<{number: string, reach: number}, Ruling, string | {row: number, position: number} | {line: number[]}>}
 */
const crossingKind = {
  start: () => ({ typed: "", lines: [], chosen: [-1, -1] }),

  move(work, action) {
    if (typeof action === "string") return { ...work, typed: action };
    const chosen =
      "line" in action
        ? action.line
        : work.chosen.with(action.row, work.chosen[action.row] === action.position ? -1 : action.position);
    if (chosen.includes(-1)) return { ...work, chosen };
    // Choosing the ends of a line that is there already rubs it out.
    const others = work.lines.filter((line) => `${line}` !== `${chosen}`);
    return {
      ...work,
      chosen: [-1, -1],
      lines: others.length < work.lines.length ? others : [...others, chosen],
    };
  },

  restore: (work) => ({ ...work, chosen: [-1, -1] }),

  fits: (work) =>
    typeof work?.typed === "string" &&
    [work.chosen, work.lines].every(Array.isArray) &&
    work.lines.every(Array.isArray),

  judge: ({ typed }, { number }) => judgeDigits(typed, number),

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

    /** @param {{row: number, position: number} | {line: number[]}} action */
    const rule = (action) => {
      const before = linesDrawn.length;
      act(action);
      if (linesDrawn.length > before) describe(linesDrawn[before]);
      if (linesDrawn.length < before) announce(label("The line is rubbed out."));
    };

    rows.forEach((buttons, row) => {
      rove(buttons, (position, down) => {
        rows[row + down]?.[position].focus();
        return -1;
      });
      buttons.forEach((button, position) => {
        button.onclick = () => rule({ row, position });
      });
    });
    dragBetweenRows(rows, one("[data-pencil]", board), (line) => rule({ line }));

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

/**
 * Lets a line be dragged from a symbol of one row to a symbol of the other.
 * @param {HTMLElement[][]} rows
 * @param {HTMLElement | null} pencil shows the line until it is let go
 * @param {(line: number[]) => void} onLine
 */
function dragBetweenRows(rows, pencil, onLine) {
  const plate = pencil?.closest("svg");
  if (!pencil || !plate) return;
  const { height } = plate.viewBox.baseVal;
  /** @param {PointerEvent} event */
  const pointAt = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(plate.getScreenCTM()?.inverse());

  rows.forEach((buttons, row) => {
    buttons.forEach((button, position) => {
      let hasTravelled = false;
      button.onpointerdown = (event) => {
        hasTravelled = false;
        if (!event.button && !button.matches(":disabled")) button.setPointerCapture(event.pointerId);
      };
      button.onpointermove = (event) => {
        if (!button.hasPointerCapture(event.pointerId)) return;
        const { x, y } = pointAt(event);
        hasTravelled ||= Math.abs(y - row * height) > height / 8;
        if (hasTravelled) pencil.setAttribute("d", `M${button.dataset.x} ${row * height}L${x} ${y}`);
      };
      button.onpointerup = (event) => {
        const { x, y } = pointAt(event);
        if (!hasTravelled || Math.abs(y - row * height) < height * 0.75) return;
        const gaps = rows[1 - row].map((other) => Math.abs(Number(other.dataset.x) - x));
        onLine([position, position].with(1 - row, gaps.indexOf(Math.min(...gaps))));
      };
      button.onlostpointercapture = () => pencil.removeAttribute("d");
      // The click that ends a drag chooses nothing. One from the keyboard has no `detail`.
      button.addEventListener(
        "click",
        (event) => hasTravelled && event.detail && event.stopImmediatePropagation(),
        true,
      );
    });
  });
}

kinds.crossing = crossingKind;
