// Your result, at an ending.

import { pageDrawers, redraw, stage } from "../dom/chapter.js";
import { cloneTemplate, isComposingKey, onAction, one } from "../dom/elements.js";
import { label, story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { hooks } from "../engine/registry.js";
import { endingBox } from "../parts/ending.js";
import { resultCode } from "./code.js";
import { changeRecord, identityOf, isSettled, marking, readRecord } from "./record.js";
import { marksFor, roundedMark, tallyOf } from "./tally.js";

export const resultBox = cloneTemplate("result");
const nameField = /** @type {HTMLInputElement} */ (one("input", resultBox));
const codeField = /** @type {HTMLTextAreaElement} */ (one("textarea", resultBox));
/** The sitting whose code is on show. */
let handedIn = "";

/** @param {PupilRecord} record @param {StoryNode} node */
export const markInWords = (record, node) =>
  label("{marks} of {total}", {
    marks: roundedMark(marksFor(record, node)),
    total: node.question?.marks ?? 0,
  });

/** A right answer shows only once it can no longer help. @param {PupilRecord} record @param {StoryNode} node */
function answerRow(record, node) {
  const { key } = /** @type {Marked} */ (node.question);
  const filled = record.questions[identityOf(node)]?.key ?? hooks.fill?.(key, game.state) ?? key;
  const [prompt, ...lines] = /** @type {string[]} */ (filled);
  const row = cloneTemplate("marked-answer");
  const answer = isSettled(record, node) ? lines.join("; ") : "";
  [prompt, markInWords(record, node), answer].forEach((text, at) => {
    row.children[at].textContent = text;
  });
  return row;
}

/** The right answers are then all on show, so no mark may change. */
export const closeIfAnswersShow = () =>
  changeRecord((record) => marking.answers && Object.assign(record, { isClosed: true }));

pageDrawers.push((scene) => {
  const ending = endingBox(scene);
  if (!ending) return resultBox.remove();
  const record = readRecord();
  const { questions, unanswered, marks, of, percent, passes } = tallyOf(record);
  const remarks = [
    passes !== undefined && (passes ? label("You have passed.") : label("You have not passed.")),
    record.attempt > 1 && label("This is attempt {number}.", { number: record.attempt }),
    unanswered && label("Questions that you have not checked: {number}.", { number: unanswered }),
  ];
  resultBox.dataset.result = `{"marks": ${marks}, "of": ${of}}`;
  one("[data-score]", resultBox).textContent =
    `${label("{marks} of {total}", { marks, total: of })} (${percent}%)`;
  one("[data-text]", resultBox).textContent = remarks.filter(Boolean).join(" ");
  one("ol", resultBox).replaceChildren(
    ...(marking.answers ? questions.map((node) => answerRow(record, node)) : []),
  );
  if (nameField.value !== record.name) nameField.value = record.name;
  codeField.value = handedIn === record.sitting && record.name.trim() ? resultCode(record, questions) : "";
  one("[data-code]", resultBox).hidden = !codeField.value;
  one("[data-form]", resultBox)?.setAttribute(
    "href",
    `${marking.form}`.replaceAll("{result}", codeField.value),
  );
  if (!stage.contains(resultBox)) (one(".the-end", ending) ?? ending.lastChild).after(resultBox);
});

nameField.oninput = () => {
  changeRecord((record) => (record.name = nameField.value));
  redraw();
};

function handIn() {
  if (!nameField.value.trim()) nameField.value = "";
  if (!nameField.reportValidity()) return;
  handedIn = closeIfAnswersShow().sitting;
  redraw();
  codeField.focus();
}

nameField.onkeydown = (event) => {
  if (event.key !== "Enter" || isComposingKey(event)) return;
  event.preventDefault();
  handIn();
};
codeField.onfocus = codeField.onclick = () => codeField.select();
onAction("hand-in", handIn);

onAction("copy-code", () => {
  codeField.select();
  // Frames refuse the newer way to the clipboard.
  if (document.execCommand("copy")) one("[data-status]", resultBox).replaceChildren(label("Copied."));
});

onAction("download-code", () => {
  const link = document.createElement("a");
  link.href = `data:text/plain,${codeField.value}%0A`;
  link.download = `${story.title} - ${nameField.value.trim()}.txt`;
  link.click();
});
