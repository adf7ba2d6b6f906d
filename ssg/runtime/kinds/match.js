import { all, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";
import { keepInReach } from "./match-columns.js";
import { makeCarriable } from "./match-drag.js";
import { isShuffleOf, shuffle } from "./shuffling.js";

/** @param {number} length */
const indexesBelow = (length) => [...Array(length).keys()];

/** @param {HTMLElement} card */
const buttonOf = (card) => one("button", card);

/**
 * Cards are known by their position in the page's source, which is itself a shuffle. `orders` has the
 * things and the partners as they are shown, and `given` each thing's partner, or -1.
 * @type {Kind<
 *   {answer: number[], partners: number, shared: boolean},
 *   {orders: number[][], given: number[]},
 *   {thing: number, partner: number}
 * >}
 */
const matchKind = {
  start(data, random) {
    const { answer } = data;
    const orders = matchKind.solution(data).orders.map((order) => shuffle(order, random));
    const isGivenAway = orders[0].every((thing, row) => answer[thing] === orders[1][row]);
    return isGivenAway ? matchKind.start(data, random) : { orders, given: answer.map(() => -1) };
  },

  move: (work, { thing, partner }, { shared }) => ({
    ...work,
    given: work.given.map((old, other) =>
      other === thing ? partner : old === partner && !shared ? -1 : old,
    ),
  }),

  fits: (work, data) =>
    matchKind.solution(data).orders.every((order, side) => isShuffleOf(work?.orders?.[side], order)) &&
    Array.isArray(work.given) &&
    data.answer.every((_, thing) => work.given[thing] === -1 || work.orders[1].includes(work.given[thing])),

  judge({ given }, { answer }) {
    const wrong = answer.map((partner, thing) => partner !== given[thing]);
    return given.includes(-1) ? undefined : { correct: !wrong.includes(true), wrong };
  },

  lacking(board, { orders, given }) {
    const part = all("li", one("[data-side]", board))[orders[0].findIndex((thing) => given[thing] < 0)];
    return { part, text: `${label("Finish your answer first.")} ${buttonOf(part).ariaLabel}` };
  },

  solution: ({ answer, partners }) => ({
    orders: [answer.length, partners].map(indexesBelow),
    given: answer,
  }),

  mount(board, { shared }, act) {
    const lists = all("[data-side]", board);
    const sides = lists.map((list) => all("li", list));
    const [things, partners] = sides;
    /** @type {number[]} */
    let given = [];
    /** The card that was pressed first. @type {HTMLElement | undefined} */
    let waiting;

    /** @param {HTMLElement} [card] */
    const setWaiting = (card) => {
      waiting = card;
      for (const other of sides.flat()) buttonOf(other).ariaPressed = `${other === card}`;
    };

    /** @param {HTMLElement[]} cards one of each side @param {boolean} [toggles] */
    const pair = (cards, toggles) => {
      const [thing, partner] = sides.map((side) => side.findIndex((card) => cards.includes(card)));
      const robbed = shared ? -1 : given.indexOf(partner);
      setWaiting();
      act({ thing, partner: toggles && given[thing] === partner ? -1 : partner });
      const changed = things.filter((_, index) => index === thing || index === robbed);
      announce(changed.map((card) => buttonOf(card).ariaLabel).join(". "));
    };

    keepInReach(board, lists);
    sides.forEach((cards, side) => {
      /** The first card across the way that has no partner yet. */
      const goAcross = () =>
        (one("li:not([data-paired]) > button", lists[1 - side]) ?? buttonOf(lists[1 - side])).focus();

      for (const card of cards) {
        const wasCarried = makeCarriable(card, sides[1 - side], board, (target) => pair([card, target]));
        card.onclick = (event) => {
          if (buttonOf(card).matches(":disabled") || (event.detail && wasCarried())) return;
          if (card === waiting) return setWaiting();
          if (waiting && !cards.includes(waiting)) pair([card, waiting], true);
          else setWaiting(card);
          // Pressed by a key, it spares the reader the way across, unless there is nothing left to do.
          if (!event.detail && (waiting || given.includes(-1))) goAcross();
        };
        card.onkeydown = (event) => {
          const { key } = event;
          if (key === "Escape") setWaiting();
          if (!key.startsWith("Arrow") || event.altKey || event.metaKey) return;
          event.preventDefault();
          if (/Left|Right/.test(key)) goAcross();
          else
            (key === "ArrowUp" ? card.previousElementSibling : card.nextElementSibling)
              ?.querySelector("button")
              ?.focus();
        };
      }
    });

    return (work, frozen) => {
      work.orders.forEach((order, side) => {
        order.forEach((index, row) => {
          const there = lists[side].children[row];
          if (there !== sides[side][index]) there.before(sides[side][index]);
        });
      });
      const hasChanged = `${given}` !== `${work.given}`;
      if (hasChanged || frozen) setWaiting();
      if (!hasChanged) return;
      given = work.given;
      things.forEach((card, thing) => {
        const partner = partners[given[thing]];
        card.toggleAttribute("data-paired", !!partner);
        one("[data-slot]", card).innerHTML = partner ? one('[data-part="label"]', partner).innerHTML : "";
        buttonOf(card).ariaLabel =
          `${card.dataset.name}: ${partner?.dataset.name ?? label("No partner yet")}`;
      });
      partners.forEach((card, partner) => {
        const names = things
          .filter((_, thing) => given[thing] === partner)
          .map(({ dataset }) => dataset.name);
        card.toggleAttribute("data-paired", !shared && names.length > 0);
        buttonOf(card).setAttribute("aria-description", names.join(", "));
      });
    };
  },
};

kinds.match = matchKind;
