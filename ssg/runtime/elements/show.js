import { views } from "../dom/chapter.js";
import { valueText } from "../dom/values.js";
import { tryEvaluate } from "../engine/formula.js";
import { tidy } from "../engine/variables.js";

views.show = (element, node) => (scene) => {
  const value = tryEvaluate(scene, node.formula ?? "");
  const text = valueText(typeof value === "number" ? tidy(value) : value);
  if (element.textContent !== text) element.textContent = text;
};
