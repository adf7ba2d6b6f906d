// A list's one row in Game state.

import "./panel.js";
import { story } from "../dom/page.js";
import { hooks } from "../engine/registry.js";

hooks.listIn = (facts, list) => {
  const members = Object.keys(story.variables).filter((fact) => fact.startsWith(`${list}:`));
  return members.length
    ? members.filter((fact) => facts[fact]).map((fact) => fact.slice(list.length + 1))
    : undefined;
};
