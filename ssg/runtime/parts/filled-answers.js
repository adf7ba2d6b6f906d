// Puts a game's values into the codes and answers that name them.

import { pageDrawers, stage } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { valueText } from "../dom/values.js";
import { hooks } from "../engine/registry.js";

hooks.fill = (data, { facts }) =>
  JSON.parse(JSON.stringify(data), (_, value) => {
    /** @param {string | [string]} piece */
    const textOf = (piece) => (Array.isArray(piece) ? valueText(facts[piece[0]]) : piece);
    return value?.fact ? facts[value.fact] : (value?.pieces?.map(textOf).join("").trim() ?? value);
  });

// A phone's pad of digits has no sign and no point, which a number may come to have.
pageDrawers.push(({ nodes, state }) => {
  for (const puzzle of all("[data-puzzle]", stage)) {
    const { kind, data } = nodes[Number(puzzle.dataset.node)];
    const field = kind === "lock" && data.code.pieces && one("[data-answer]", puzzle);
    if (field?.inputMode)
      field.inputMode = /[-.]/.test(`${hooks.fill?.(data.code, state)}`) ? "text" : "numeric";
  }
});
