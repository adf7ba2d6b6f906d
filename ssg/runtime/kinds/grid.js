import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { rove } from "../dom/roving.js";
import { kinds } from "../parts/puzzle.js";
import { fitToWindow } from "./grid-layout.js";
import {
  BLANK,
  cellsOf,
  clashIn,
  completions,
  crossedOut,
  inferred,
  NO,
  withMark,
  YES,
} from "./grid-logic.js";

/**
 * The data has a row for each thing in the solution, with its term in every category.
 * @typedef {{rows: number[][]}} Grid
 * `pair` is the pair of categories that a narrow screen shows, in the order of the marks.
 * @typedef {{marks: string, struck: number[], help: number, pair?: number}} Marking
 * @typedef {{cell: number, mark: string} | {strike: number} | {help: number} | {pair: number}} GridAction
 */

/** @param {Grid} grid */
const shapeOf = ({ rows }) => ({ categories: rows[0].length, size: rows.length });

/** @param {Grid} grid */
const solvedMarks = (grid) =>
  cellsOf(shapeOf(grid))
    .map(([a, term, b, other]) => (grid.rows.some((row) => row[a] === term && row[b] === other) ? YES : NO))
    .join("");

/** @param {string} marks @returns {Marking} */
const markingOf = (marks) => ({ marks, struck: [], help: 1 });

/** @type {Kind<Grid, Marking, GridAction>} */
const gridKind = {
  start: (grid) => markingOf(BLANK.repeat(cellsOf(shapeOf(grid)).length)),

  move(work, action) {
    if ("cell" in action) return { ...work, marks: withMark(work.marks, action.cell, action.mark) };
    if (!("strike" in action)) return { ...work, ...action };
    const others = work.struck.filter((clue) => clue !== action.strike);
    return { ...work, struck: others.length < work.struck.length ? others : [...work.struck, action.strike] };
  },

  restore({ marks, struck }, present, { rows }) {
    const pairOf = (/** @type {number} */ cell) => Math.floor(cell / rows.length ** 2);
    const changed = [...marks].flatMap((mark, cell) => (mark === present.marks[cell] ? [] : pairOf(cell)));
    // A change in a pair that is not on show would pass unseen.
    const isInView = !changed.length || changed.includes(present.pair ?? 0);
    return { marks, struck, help: present.help, pair: isInView ? present.pair : changed[0] };
  },

  fits: (work, grid) =>
    typeof work?.marks === "string" &&
    work.marks.length === cellsOf(shapeOf(grid)).length &&
    Array.isArray(work.struck),

  judge({ marks }, grid) {
    const shape = shapeOf(grid);
    const ways = completions(marks, shape);
    // A full set of yeses that clash is a wrong answer. A stray no is only a slip.
    const isFull = marks.split(YES).length - 1 >= shape.size * (shape.categories - 1);
    const isWrong = !ways.length && isFull && !completions(marks.replaceAll(NO, BLANK), shape).length;
    if (ways.length === 1 || isWrong) return { correct: ways[0] === solvedMarks(grid) };
  },

  lacking(board, { marks }, grid) {
    if (completions(marks, shapeOf(grid)).length) return;
    const cells = clashIn(marks, shapeOf(grid)).map((cell) => one(`[data-cell="${cell}"]`, board));
    const names = cells.map((cell) => cell.ariaLabel).join("; ");
    return { text: `${label("Your marks contradict each other.")} ${names}` };
  },

  solution: (grid) => markingOf(solvedMarks(grid)),

  mount(board, grid, act) {
    const shape = shapeOf(grid);
    const cells = all("[data-cell]", board);
    const names = cells.map((cell) => cell.ariaLabel);
    const clues = /** @type {HTMLInputElement[]} */ (all("[data-clue]", board));
    const help = /** @type {HTMLSelectElement} */ (one("[data-help]", board));
    const chooser = /** @type {HTMLSelectElement} */ (one("[data-pair]", board));
    const blocks = all("[data-block]", board);
    const pairs = blocks.map((block) =>
      Math.floor(Number(one("[data-cell]", block).dataset.cell) / shape.size ** 2),
    );
    const clash = one("[data-clash]", board);
    let marksDrawn = "";

    for (const cell of cells) {
      const index = Number(cell.dataset.cell);
      // In a large grid the headings may be far away.
      cell.title = cell.ariaLabel ?? "";
      cell.onclick = () => act({ cell: index, mark: { [BLANK]: NO, [NO]: YES }[marksDrawn[index]] ?? BLANK });
    }
    clues.forEach((clue, strike) => {
      clue.onchange = () => act({ strike });
    });
    help.onchange = () => act({ help: help.selectedIndex });
    const showPair = () => {
      for (const block of blocks)
        block.toggleAttribute("data-current", block === blocks[chooser.selectedIndex]);
    };
    chooser.onchange = () => {
      showPair();
      act({ pair: pairs[chooser.selectedIndex] });
    };
    for (const block of blocks) rove(all("[data-cell]", block), (index, down) => index + down * shape.size);
    fitToWindow(board, shape);

    return (work, frozen) => {
      const { marks } = work;
      const deduced = work.help > 1 && inferred(marks, shape);
      const shown = deduced || (work.help ? crossedOut(marks, shape) : marks);
      cells.forEach((cell, position) => {
        const index = Number(cell.dataset.cell);
        const mark =
          shown[index] === YES ? label("Yes") : shown[index] === NO ? label("No") : label("Not marked");
        const isHelped = shown[index] !== marks[index];
        const name = `${names[position]}: ${isHelped ? label("{mark}, by inference", { mark }) : mark}`;
        if (cell.ariaLabel === name) return;
        cell.ariaLabel = name;
        cell.dataset.mark = { [YES]: "yes", [NO]: "no" }[shown[index]] ?? "";
        cell.toggleAttribute("data-inferred", isHelped);
      });
      clues.forEach((clue, index) => {
        clue.checked = work.struck.includes(index);
      });
      help.selectedIndex = work.help;
      // A finished grid takes no moves, but its pairs can still be looked through.
      if (!frozen) chooser.selectedIndex = Math.max(0, pairs.indexOf(work.pair ?? 0));
      showPair();
      clash.textContent = deduced === undefined ? label("Your marks contradict each other.") : "";
      marksDrawn = marks;
    };
  },
};

kinds.grid = gridKind;
