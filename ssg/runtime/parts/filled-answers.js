// Puts a game's values into the codes and answers that name them.

import { valueText } from "../dom/values.js";
import { hooks } from "../engine/registry.js";

hooks.fill = (data, { facts }) =>
  JSON.parse(JSON.stringify(data), (_, value) => {
    /** @param {string | [string]} piece */
    const textOf = (piece) => (Array.isArray(piece) ? valueText(facts[piece[0]]) : piece);
    return value?.fact ? facts[value.fact] : (value?.pieces?.map(textOf).join("").trim() ?? value);
  });
