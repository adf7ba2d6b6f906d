import "./carried-text.js";
import "./latest-passage.js";
import "./link.js";
import { pageDrawers, stage, stills, views } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { takeWay } from "../dom/ways.js";
import { movesAt } from "../engine/scene.js";
import { scenesAbovePick } from "../engine/transcript.js";

// What was frozen by a pick stays as it was, whatever else holds the page still.
stills.unshift(scenesAbovePick);

views["fork-option"] = (control, node, index) => {
  if (node.to) return views.choice(control, node, index);
  // The second half of a double click would land on an option of the next fork.
  control.onclick = (event) => event.detail > 1 || takeWay(index);
  return (scene) => {
    const isOpen = movesAt(scene, index).length > 0;
    control.toggleAttribute("disabled", !isOpen || !(game.round || scene.state.chapter === story.start));
    for (const excuse of all("[data-excuse]", control.parentElement ?? control)) excuse.hidden = isOpen;
  };
};

pageDrawers.push(({ state, shown }) => {
  const finale = story.chapter(state.chapter)?.finale;
  if (finale !== undefined) for (const end of all(".ending, .the-end", stage)) end.hidden = !shown[finale];
});
