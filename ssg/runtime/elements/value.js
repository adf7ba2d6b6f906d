import { views } from "../dom/chapter.js";
import { valueText } from "../dom/values.js";

views.value = (element, node) => (scene) => {
  const text = valueText(scene.state.facts[node.fact]);
  if (element.textContent !== text) element.textContent = text;
};
