// Tells a platform a pupil's score and answers.

import { redraw } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { isLoading, story, whenLoaded } from "../dom/page.js";
import { identityOf, marking, readRecord } from "../marks/record.js";
import { closeIfAnswersShow, resultBox } from "../marks/result.js";
import { tallyOf } from "../marks/tally.js";
import { platform, platformValue, tellPlatform } from "./connection.js";
import { lesson } from "./progress.js";

/** Things that are chosen go by single characters. @param {string | number} position */
const characterFor = (position) => "abcdefghijklmnopqrstuvwxyz0123456789"[Number(position)];

/** @param {string} type @param {string[]} answer */
function responseOf(type, answer) {
  if (type === "fill-in") return answer.join(" ").slice(0, 255);
  return answer
    .map((value, at) => (type === "matching" ? `${characterFor(at)}.` : "") + characterFor(value))
    .join();
}

/** A report has a column for each position, so every pupil gets the same ones, with no gap. @param {PupilRecord} record */
function tellAnswers({ questions }) {
  const last = story.interactions.findLastIndex(([identity]) => questions[identity]?.checks);
  story.interactions.slice(0, last + 1).forEach(([identity, id, type], position) => {
    const [own, { checks, got, of, first } = {}] = [
      `interactions.${position}`,
      /** @type {Partial<RecordEntry>} */ (questions[identity]),
    ];
    tellPlatform(`${own}.id`, id);
    tellPlatform(`${own}.type`, type);
    if (first?.answer.length) tellPlatform(`${own}.student_response`, responseOf(type, first.answer));
    if (checks) tellPlatform(`${own}.result`, got === of ? "correct" : "wrong");
  });
}

lesson.outcome = ({ nodes, shown }, isAtTheEnd) => {
  if (isLoading) return false;
  const record = lesson.isFinishing ? closeIfAnswersShow() : readRecord();
  const { percent, passes, unanswered } = tallyOf(record);
  const isWaiting = nodes.some(
    (node, at) => node.question && shown[at] && !record.questions[identityOf(node)]?.checks,
  );
  // A platform may let a pupil only review what is over, so a look at the last page must not fail them.
  const isOver = lesson.isFinishing || (isAtTheEnd && !isWaiting && (passes || !unanswered));
  // An attempt that has ended stands until the next one has.
  if (lesson.isDecided && !isOver) return false;
  tellAnswers(record);
  // Until a story that branches is over, nobody knows what its marks are out of.
  if (isOver || (marking.chapters[0]?.[1] && Object.values(record.questions).some(({ checks }) => checks))) {
    tellPlatform("core.score.min", 0);
    tellPlatform("core.score.max", 100);
    tellPlatform("core.score.raw", percent);
  }
  if (isOver && record.attempt > 1) tellPlatform("comments", `Attempt ${record.attempt}. `);
  return isOver && (passes === undefined ? "completed" : passes ? "passed" : "failed");
};

// The platform knows who the pupil is, and keeps one from the next.
if (platform) {
  const handing = one("[data-handing]", resultBox);
  handing.before(
    Object.assign(document.createElement("p"), { textContent: platformValue("core.student_name") }),
  );
  handing.hidden = true;
  for (const control of all('[data-action="next-pupil"]')) control.remove();
  if (isLoading) whenLoaded(() => one("[data-chapter]") && redraw());
}
