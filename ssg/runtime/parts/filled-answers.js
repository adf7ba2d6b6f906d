// Puts a game's values into the codes and answers that name them, and works out computed answers.

import { pageDrawers, stage } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { valueText } from "../dom/values.js";
import { tryEvaluate } from "../engine/formula.js";
import { hooks } from "../engine/registry.js";
import { tidy } from "../engine/variables.js";

hooks.fill = (data, state) =>
  JSON.parse(JSON.stringify(data), (_, value) => {
    const { facts } = state;
    /** @param {Value | [string]} piece */
    const textOf = (piece) =>
      valueText(Array.isArray(piece) ? facts[piece[0]] : typeof piece === "number" ? tidy(piece) : piece);
    if (value?.formula !== undefined) return tryEvaluate({ story, state }, value.formula);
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
