// The top of the window: whether the work is saved, and whether the story can be won.

import { part } from "../dom.js";
import { paths, unsaved } from "../files/project.js";
import { saving, savingChanged, store } from "../files/saving.js";
import { story, storyChanged } from "../story.js";
import { helpAt } from "../text/colours.js";
import { cursorMoved, view } from "../text/view.js";
import { goToProblem } from "./problems.js";

const FLEETING =
  "This browser is keeping nothing, so the story goes when this tab closes. Press Save to a file before you leave.";

/** Whether the story has changed since it was last downloaded as a zip. It matters only where the store is the browser's. */
export const copyOnDisk = { isStale: true };

/** @param {string} id @param {string} mood @param {string} words */
function show(id, mood, words) {
  part(id).dataset.mood = mood;
  if (part(id).textContent !== words) part(id).textContent = words;
}

/** @returns {[mood: string, words: string]} */
export function verdictInWords() {
  const { verdict, isBroken, fault, problems } = story;
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (fault) return ["doubt", "It cannot be checked just now"];
  if (isBroken || verdict?.isPlayed === false)
    return ["bad", errors === 1 ? "One mistake to mend" : `${errors} mistakes to mend`];
  if (!verdict) return ["", "Checking…"];
  if (verdict.winnable === false) return ["bad", "It cannot be won"];
  if (verdict.verdict === "failed")
    return [
      "bad",
      problems.some(({ code }) => code === "stuck")
        ? "A reader can get stuck"
        : "Something goes wrong on one route",
    ];
  if (verdict.verdict === "proved") return ["good", "It can be won"];
  return [
    "doubt",
    verdict.winnable ? "A win was found, but not every route was played" : "No way to win was found yet",
  ];
}

storyChanged.on(() => {
  show("verdict", ...verdictInWords());
  part("verdict").ariaBusy = `${!story.isChecked}`;
  part("story-title").textContent = story.outline.title || "Your story";
  document.title = `${story.outline.title || "Your story"} · ssg`;
});

export function showProblems() {
  part("problems").toggleAttribute("open", true);
  if (story.problems[0]) goToProblem(story.problems[0]);
}

part("verdict").onclick = showProblems;

savingChanged.on(() => {
  const isWaiting = unsaved().length > 0;
  const safety = saving.hasDrafts
    ? "Your text is safe in this browser."
    : "Keep this tab open, or download the story under Publish.";
  const trouble = saving.fault && (isWaiting ? `${saving.fault} ${safety}` : saving.fault);
  if (isWaiting) show("saved", saving.fault ? "bad" : "", saving.fault ? "Not saved" : "Saving…");
  else if (store.isOnDisk) show("saved", "", "Saved");
  else
    show(
      "saved",
      copyOnDisk.isStale ? "doubt" : "",
      copyOnDisk.isStale ? "Not saved to a file since the last change" : "Saved to a file",
    );
  const isAtRisk = store.isFleeting && copyOnDisk.isStale;
  show("trouble", "bad", trouble || (isAtRisk ? FLEETING : ""));
});

addEventListener(
  "beforeunload",
  (event) => store?.isFleeting && copyOnDisk.isStale && paths().length && event.preventDefault(),
);

cursorMoved.on(() => {
  const help = helpAt(view.state, view.state.selection.main.head);
  part("tag-help").textContent = help ?? "";
});
