import { one } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { hooks } from "../engine/registry.js";
import { numbersIn } from "../text/numbers.js";

hooks.readNumber = (field, { fact, decimals }) => {
  const { min = 0, max = 0 } = story.variables[fact];
  const number = numbersIn(field.value).find(
    (read) => read >= min && read <= max && +read.toFixed(decimals) === read,
  );
  const range = one("[data-range]", field.closest("[data-node]") ?? document);
  field.ariaInvalid = number === undefined ? "true" : null;
  // Written anew, so that a screen reader says it again.
  if (number === undefined) range.replaceChildren(range.textContent ?? "");
  return number;
};
