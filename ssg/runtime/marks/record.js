// What a pupil has answered. It is kept beside the game, so that neither Back nor a save can change it.

import { story } from "../dom/page.js";
import { game } from "../dom/session.js";
import { hooks } from "../engine/registry.js";
import { saveStore } from "../parts/autosave.js";

/** @type {NonNullable<StoryRules["marking"]>} */
export const marking = /** @type {any} */ (story.marking);

/** A question's, which outlasts a change to its solution. @param {StoryNode} node */
export const identityOf = ({ key }) => key.split("-")[0];

/** @param {number} attempt @param {string} name @returns {PupilRecord} */
export function newRecord(attempt = 1, name = "") {
  return {
    format: 1,
    sitting: Math.random().toString(16).slice(2, 10),
    attempt,
    name,
    questions: {},
    seen: [],
  };
}

/** Read anew each time, since another tab may have added to it. @returns {PupilRecord} */
export function readRecord() {
  const record = saveStore.get("record");
  return record?.questions && record.seen && record.attempt > 0 && record.sitting ? record : newRecord();
}

/** @param {(record: PupilRecord) => unknown} change */
export function changeRecord(change) {
  const record = readRecord();
  const before = saveStore.text("record");
  change(record);
  if (JSON.stringify(record) !== before) saveStore.set("record", record);
  return record;
}

/** @param {PupilRecord} record gains one if it has none @param {StoryNode} node */
export const entryFor = (record, node) =>
  (record.questions[identityOf(node)] ??= { checks: 0, hints: 0, got: 0, of: 1 });

/** Whether nothing can change a question's mark any more. @param {PupilRecord} record @param {StoryNode} node */
export function isSettled(record, node) {
  const entry = record.questions[identityOf(node)];
  return !!(record.isClosed || (entry?.checks && (!marking.best || node.once || entry.got === entry.of)));
}

/** @param {StoryNode} node @param {Verdict} verdict @param {any} work @returns {number[]} so many out of so many */
function shareOf({ question, data }, { correct, wrong = [] }, work) {
  const mistakes = wrong.filter(Boolean).length;
  if (correct || !question?.share) return [Number(correct), 1];
  // A wrong tick earns nothing, and cancels a right one.
  if (question.share === "ticks")
    return [Math.max(0, work.ticked.length - 2 * mistakes), data.correct.length];
  return [wrong.length - mistakes, wrong.length];
}

hooks.noteCheck = (node, verdict, work) =>
  node.question &&
  changeRecord((record) => {
    const { field, edition, share, key } = /** @type {Marked} */ (node.question);
    const entry = entryFor(record, node);
    const [got, of] = shareOf(node, verdict, work);
    if (record.isClosed) return;
    if (!isSettled(record, node) && got / of >= entry.got / entry.of) Object.assign(entry, { got, of });
    if (entry.checks++) return;
    const answer = field === undefined ? [] : [verdict.given ?? work[field] ?? work].flat();
    entry.first = { answer: answer.map((value) => `${value}`.trim().slice(0, 255)), edition };
    if (!verdict.correct)
      entry.first.wrong = answer.map((_, at) => Number(share === "ticks" || (verdict.wrong?.[at] ?? true)));
    // The numbers in a computed answer may have changed by the time of the result.
    if (key?.some((line) => typeof line !== "string"))
      entry.key = /** @type {string[]} */ (hooks.fill?.(key, game.state));
  });
