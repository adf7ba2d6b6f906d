import "./formula.js";
import { hooks, nodeTypes } from "./registry.js";
import { assignAll } from "./step.js";

nodeTypes.tally = { leave: (node, turn) => assignAll(turn, node.set) };

// A save from before the story counted visits knows only whether there was one.
hooks.countVisits = (story, saved, fitted) => {
  for (const fact in story.variables)
    if (fact.startsWith("visits:") && !(fact in saved))
      fitted[fact] = +(fact.replace("visits", "visited") in fitted);
};
