import { glide, makeSortable } from "../dom/drag.js";
import { all, one, shownText } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { isShuffleOf, shuffle } from "./shuffling.js";

/**
 * Items are known by their position in the page's source, which is itself a shuffle.
 * The data is the answer, and the work is the reader's arrangement.
 * @type {Kind<number[], number[], {from: number, to: number}>}
 */
const orderKind = {
  start(answer, random) {
    let items = answer;
    while (`${items}` === `${answer}`) items = shuffle(answer, random);
    return items;
  },

  move(items, { from, to }) {
    const moved = [...items];
    moved.splice(to, 0, ...moved.splice(from, 1));
    return moved;
  },

  fits: isShuffleOf,

  judge: (items, answer) => ({ correct: `${items}` === `${answer}` }),

  solution: (answer) => answer,

  mount(board, _answer, act) {
    const items = all('[data-part="item"]', board);
    const list = /** @type {HTMLElement} */ (items[0].parentElement);
    let isFrozen = true;

    /** @param {number} from @param {number} to */
    const moveItem = (from, to) => {
      const item = shownText(one('[data-part="label"]', list.children[from])) ?? "";
      const position = Math.max(0, Math.min(items.length - 1, to));
      if (position !== from) act({ from, to: position });
      announce(
        label("{item}: position {position} of {count}", {
          item,
          position: position + 1,
          count: items.length,
        }),
      );
    };

    makeSortable(list, () => !isFrozen, moveItem);
    for (const item of items) {
      for (const button of all("[data-move]", item)) {
        button.onclick = () => {
          const from = [...list.children].indexOf(item);
          glide(items, () => {
            moveItem(from, from + Number(button.dataset.move));
            button.focus({ preventScroll: true });
            item.scrollIntoView({ block: "nearest" });
          });
        };
      }
    }

    return (order, frozen) => {
      isFrozen = frozen;
      order.forEach((index, position) => {
        const item = items[index];
        const there = list.children[position];
        // Moving an element takes focus from it, so a focused item stays and its neighbour moves.
        if (there !== item && !item.contains(document.activeElement)) there.before(item);
        else while (list.children[position] !== item) item.after(list.children[position]);
        for (const button of all("[data-move]", item)) {
          // A button that is really disabled would drop the focus at either end of the list.
          const isAtEnd = order[position + Number(button.dataset.move)] === undefined;
          button.setAttribute("aria-disabled", `${isAtEnd || frozen}`);
        }
      });
    };
  },
};

kinds.order = orderKind;
