// A marked story: what each question says of its marks, a new attempt, and the next pupil.

import { pageDrawers, redraw, showChapter, stage } from "../dom/chapter.js";
import { all, focusOn, onAction, one } from "../dom/elements.js";
import { label, story, whenLoaded } from "../dom/page.js";
import { currentScene, game, gameListeners, setGame, startGame, tabStore } from "../dom/session.js";
import { startingState } from "../engine/step.js";
import { changeRecord, entryFor, identityOf, marking, newRecord } from "../marks/record.js";
import { markInWords } from "../marks/result.js";
import { saveStore } from "./autosave.js";
import { askFirst } from "./dialog.js";

gameListeners.push((cause, before) => {
  const isReset = before.round > 0 && game.round > before.round && cause === "arrival";
  if (isReset)
    changeRecord((record) =>
      Object.assign(record, newRecord(record.attempt + 1, record.name), { isClosed: false }),
    );
});

/** @param {PupilRecord} record @param {StoryNode} node @param {HTMLElement} root */
function drawMarks(record, node, root) {
  const note = one(":scope > [data-marks]", root) ?? document.createElement("p");
  if (!note.isConnected) one('[data-part="prompt"]', root).after(note);
  note.className = "aside";
  note.dataset.marks = "";
  const worth = label("Marks: {marks}.", { marks: node.question?.marks ?? 0 });
  const rule =
    marking.best && !node.once
      ? label("The best answer that you check counts.")
      : label("The first answer that you check counts.");
  const isMarked = record.isClosed || record.questions[identityOf(node)]?.checks;
  note.textContent = `${isMarked ? label("Your mark: {mark}.", { mark: markInWords(record, node) }) : worth} ${rule}`;
  if (!isMarked && game.state.facts[`result:${node.key}`])
    note.textContent = label("This was answered in another attempt or browser, so it has no mark here.");
}

// Before the result is drawn, which counts the questions that have been met.
pageDrawers.unshift(({ nodes, shown, state }) => {
  /** @param {PupilRecord} record */
  const noteMeetings = (record) => {
    // The story may have gained its first pool since this attempt began.
    record.seed ??= state.facts.seed;
    // Until its first answer, an attempt takes on the deal of whatever game is loaded.
    if (record.seed !== state.facts.seed && !Object.values(record.questions).some(({ checks }) => checks))
      Object.assign(record, { seed: state.facts.seed, questions: {}, seen: [] });
    if (record.seed !== (state.facts.seed ?? record.seed)) return;
    for (const [index, node] of nodes.entries()) if (node.question && shown[index]) entryFor(record, node);
    if (nodes.some(({ question }) => question) && !record.seen.includes(state.chapter))
      record.seen.push(state.chapter);
  };
  const record = game.round ? changeRecord(noteMeetings) : newRecord();
  for (const root of all("[data-puzzle]", stage)) {
    const node = nodes[Number(root.dataset.node)];
    if (node.question) drawMarks(record, node, root);
  }
});

// A wrong check is no step, and draws nothing by itself.
onAction("check", () => redraw());

onAction("hint", (control) => {
  const root = /** @type {HTMLElement} */ (control.closest("[data-puzzle]"));
  const node = currentScene().nodes[Number(root.dataset.node)];
  const hints = game.work?.[node.key]?.hints ?? 0;
  if (node.question)
    changeRecord((record) => (entryFor(record, node).hints = Math.max(hints, entryFor(record, node).hints)));
});

/** @param {ReturnType<typeof import("../dom/storage.js").openStore>[]} stores */
function forgetPupil(...stores) {
  setGame({ state: startingState(story), past: [], round: 0 }, "resume");
  // The record is named, since a browser that refuses to store it does not list it either.
  for (const store of stores) [...store.keys(), "record", "auto"].forEach(store.remove);
  showChapter();
}

onAction("next-pupil", (control) => {
  /** @type {HTMLElement | null} */ (control.closest("[popover]"))?.hidePopover();
  const question = label(
    "Erase this pupil’s name, answers and saves from this browser? Hand in the result first.",
  );
  askFirst(question, label("Next pupil"), () => {
    forgetPupil(saveStore, tabStore);
    if (story.autostart) startGame();
    scrollTo(0, 0);
    focusOn(stage, true);
  });
});

addEventListener("storage", ({ key, newValue }) => {
  if (key === `ssg:${story.id}:record`) whenLoaded(newValue ? redraw : () => forgetPupil(tabStore));
});
