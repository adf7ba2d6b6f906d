import { pageDrawers, stage } from "../dom/chapter.js";
import { all, focusOn, onAction } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { game, setGame, startGame } from "../dom/session.js";
import { withoutStep } from "../engine/history.js";
import { askFirst } from "./dialog.js";

onAction("start", () => startGame() && focusOn(stage, true));

onAction("back", (control) => {
  setGame(withoutStep(game), "return");
  // The reader may want to go further, unless there is no further to go.
  focusOn(game.past.length ? control : stage, true);
});

onAction("reset", (control) => {
  // This gives the focus back to the menu's button, where the question can return it.
  /** @type {HTMLElement | null} */ (control.closest("[popover]"))?.hidePopover();
  askFirst(label("Begin again from the start? Your named saves stay."), label("Reset game"), startGame);
});

pageDrawers.push(({ state }) => {
  stage.toggleAttribute("data-unearned", !game.round || "unearned" in state.facts);
  for (const control of all('[data-action="start"]')) control.hidden = game.round > 0;
  for (const control of all("[data-in-game]")) control.toggleAttribute("disabled", !game.round);
  for (const control of all('[data-action="back"]')) control.toggleAttribute("disabled", !game.past.length);
});
