import { all, one } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";
import { isShuffleOf, shuffle } from "./shuffling.js";

/** @param {number} count */
const inSourceOrder = (count) => [...Array(count).keys()];

/**
 * Options are known by their position in the page's source. `picked` is -1 for none.
 * @type {Kind<{count: number, correct: number, shuffled: boolean}, {order: number[], picked: number}, number>}
 */
export const pickKind = {
  start: ({ count, shuffled }, random) => ({
    order: shuffled ? shuffle(inSourceOrder(count), random) : inSourceOrder(count),
    picked: -1,
  }),

  move: (work, picked) => ({ ...work, picked }),

  fits: (work, { count }) => isShuffleOf(work?.order, inSourceOrder(count)) && work.picked < count,

  judge: ({ picked }, { correct }) =>
    picked < 0 ? undefined : { correct: picked === correct, reply: picked },

  solution: ({ count, correct }) => ({ order: inSourceOrder(count), picked: correct }),

  mount(board, _data, act) {
    const options = all('[data-part="option"]', board);
    const list = /** @type {HTMLElement} */ (options[0].parentElement);
    const radios = options.map((option) => /** @type {HTMLInputElement} */ (one("input", option)));
    options.forEach((option, index) => {
      radios[index].onchange = () => act(index);
      // An option may hold any Markdown, which a <label> cannot.
      option.onclick = (event) => {
        if (!(/** @type {Element} */ (event.target).closest("a, button, input, audio")))
          radios[index].click();
      };
    });
    return ({ order, picked }) => {
      order.forEach((index, position) => {
        if (list.children[position] !== options[index]) list.children[position].before(options[index]);
        radios[index].checked = index === picked;
      });
    };
  },
};

kinds.pick = pickKind;
