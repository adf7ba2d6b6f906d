import { all, one } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";

/**
 * The work is the fact of the chosen item, or "" for none. One that has since been lost counts as none.
 * @type {Kind<{item: string, replies: Record<string, number>}, string, string>}
 */
const useKind = {
  start: () => "",
  move: (_chosen, fact) => fact,
  fits: (chosen) => typeof chosen === "string",

  judge: (chosen, { item, replies }, state) =>
    !state || state.facts[chosen] > 0 ? { correct: chosen === item, reply: replies[chosen] } : undefined,

  solution: ({ item }) => item,

  mount(board, _data, act) {
    const radios = /** @type {HTMLInputElement[]} */ (all("[data-held] input", board));
    for (const radio of radios) radio.onchange = () => act(radio.value);
    return (chosen, frozen, scene) => {
      // What was used stays on show, even if that used it up.
      const offered = radios.filter(({ value }) =>
        frozen && chosen ? value === chosen : scene?.state.facts[value] > 0,
      );
      for (const radio of radios) {
        const isOffered = offered.includes(radio);
        /** @type {HTMLElement} */ (radio.parentElement).hidden = !isOffered;
        radio.checked = isOffered && radio.value === chosen;
      }
      one("[data-empty-handed]", board).hidden = offered.length > 0;
    };
  },
};

kinds.use = useKind;
