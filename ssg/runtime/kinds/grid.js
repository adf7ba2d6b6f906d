import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { BLANK, cellsOf, completions, crossedOut, inferred, NO, withMark, YES } from "./grid-logic.js";

const MOST_MARKS_UNDONE = 100;

/**
 * The data has a row for each thing in the solution, with its term in every category.
 * @typedef {{rows: number[][]}} Grid
 * @typedef {{marks: string, undo: [number, string][], struck: number[], help: number}} Marking
 * @typedef {{cell: number, mark: string} | {strike: number} | {help: number} | "undo"} GridAction
 */

/** @param {Grid} grid */
const shapeOf = ({ rows }) => ({ categories: rows[0].length, size: rows.length });

/** @param {Grid} grid */
const solvedMarks = (grid) =>
  cellsOf(shapeOf(grid))
    .map(([a, term, b, other]) => (grid.rows.some((row) => row[a] === term && row[b] === other) ? YES : NO))
    .join("");

/** @param {string} marks @returns {Marking} */
const markingOf = (marks) => ({ marks, undo: [], struck: [], help: 1 });

/** @type {Kind<Grid, Marking, GridAction>} */
const gridKind = {
  start: (grid) => markingOf(BLANK.repeat(cellsOf(shapeOf(grid)).length)),

  move(work, action) {
    const { marks, undo, struck } = work;
    if (action === "undo") {
      const last = undo.at(-1);
      return last ? { ...work, marks: withMark(marks, ...last), undo: undo.slice(0, -1) } : work;
    }
    if ("help" in action) return { ...work, help: action.help };
    if ("strike" in action) {
      const others = struck.filter((clue) => clue !== action.strike);
      return { ...work, struck: others.length < struck.length ? others : [...struck, action.strike] };
    }
    const { cell, mark } = action;
    return {
      ...work,
      marks: withMark(marks, cell, mark),
      undo: [...undo.slice(1 - MOST_MARKS_UNDONE), [cell, marks[cell]]],
    };
  },

  fits: (work, grid) =>
    typeof work?.marks === "string" &&
    work.marks.length === cellsOf(shapeOf(grid)).length &&
    [work.undo, work.struck].every(Array.isArray),

  judge({ marks }, grid) {
    const shape = shapeOf(grid);
    const ways = completions(marks, shape);
    // Marks that clash are a wrong answer only once there are enough of them to be an answer.
    const isAttempt =
      marks.split(YES).length - 1 >= shape.size * (shape.categories - 1) || !marks.includes(BLANK);
    if (ways.length === 1 || (!ways.length && isAttempt)) return { correct: ways[0] === solvedMarks(grid) };
  },

  solution: (grid) => markingOf(solvedMarks(grid)),

  mount(board, grid, act) {
    const shape = shapeOf(grid);
    const cells = all("[data-cell]", board);
    const names = cells.map((cell) => cell.ariaLabel);
    const clues = /** @type {HTMLInputElement[]} */ (all("[data-clue]", board));
    const help = /** @type {HTMLSelectElement} */ (one("[data-help]", board));
    const undo = one('[data-action="undo"]', board);
    const clash = one("[data-clash]", board);
    let marksDrawn = "";

    for (const cell of cells) {
      const index = Number(cell.dataset.cell);
      cell.onclick = () => act({ cell: index, mark: { [BLANK]: NO, [NO]: YES }[marksDrawn[index]] ?? BLANK });
    }
    clues.forEach((clue, strike) => {
      clue.onchange = () => act({ strike });
    });
    help.onchange = () => act({ help: help.selectedIndex });
    undo.onclick = () => act("undo");
    offerBlocks(board, shape.size);

    return (work) => {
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
      undo.ariaDisabled = work.undo.length ? null : "true";
      clash.textContent = deduced === undefined ? label("Your marks contradict each other.") : "";
      marksDrawn = marks;
    };
  },
};

/**
 * Makes each pair of categories one stop for Tab, with the arrow keys inside it, and lets a
 * narrow screen choose which pair it shows.
 * @param {HTMLElement} board
 * @param {number} size
 */
function offerBlocks(board, size) {
  const blocks = all("[data-block]", board);
  const chooser = /** @type {HTMLSelectElement} */ (one("[data-pair]", board));
  chooser.onchange = () => {
    for (const block of blocks)
      block.toggleAttribute("data-current", block === blocks[chooser.selectedIndex]);
  };
  for (const block of blocks) {
    const cells = all("[data-cell]", block);
    cells.forEach((cell, index) => {
      cell.tabIndex = index ? -1 : 0;
      cell.onfocus = () => {
        for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      };
      cell.onkeydown = (event) => {
        const forward = getComputedStyle(cell).direction === "rtl" ? -1 : 1;
        const step = { ArrowUp: -size, ArrowDown: size, ArrowLeft: -forward, ArrowRight: forward }[event.key];
        if (!step) return;
        event.preventDefault();
        cells[index + step]?.focus();
      };
    });
  }
}

kinds.grid = gridKind;
