import { all } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";
import { pickKind } from "./pick.js";

/** @typedef {{count: number, correct: number[], shuffled: boolean}} Several */

/** A pick's own work with nothing picked, which keeps the options' order. @param {Several} data */
const asPick = (data) => ({ ...data, correct: -1 });

/**
 * A pick with any number of right options. A move ticks one, or takes its tick away.
 * @type {Kind<Several, {order: number[], picked: number, ticked: number[]}, number>}
 */
const severalKind = {
  start: (data, random) => ({ ...pickKind.start(asPick(data), random), ticked: [] }),

  move: (work, option) => ({
    ...work,
    ticked: work.order.filter((other) => work.ticked.includes(other) !== (other === option)),
  }),

  fits: (work, data) => pickKind.fits(work, asPick(data)) && Array.isArray(work.ticked),

  judge({ order, ticked }, { correct }) {
    if (!ticked.length) return;
    const mistaken = ticked.filter((option) => !correct.includes(option));
    const isShort = correct.some((option) => !ticked.includes(option));
    const wrong = order.map((_, option) => mistaken.includes(option));
    return { correct: !mistaken.length && !isShort, reply: mistaken, wrong, isShort };
  },

  solution: (data) => ({ ...pickKind.solution(asPick(data)), ticked: data.correct }),

  mount(board, data, act) {
    const boxes = /** @type {HTMLInputElement[]} */ (all('[data-part="option"] > input', board));
    const drawOptions = pickKind.mount(board, asPick(data), act);
    return (work, frozen) => {
      drawOptions(work, frozen);
      for (const option of work.ticked) if (boxes[option]) boxes[option].checked = true;
    };
  },
};

kinds.several = severalKind;
