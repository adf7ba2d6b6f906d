// What the workbench makes of the files. It is asked again after each pause in typing.

import { Refusal, wordsFor } from "./faults.js";
import { fileChanged } from "./files/project.js";
import { saving, savingChanged } from "./files/saving.js";
import { ask } from "./host.js";
import { allChapters } from "./language/chapters.js";
import { afterPause, Signal } from "./signals.js";

const [PAUSE_FOR_PREVIEW, LONGEST_FOR_PREVIEW, PAUSE_FOR_VERDICT] = [100, 1000, 350];

export const story = {
  /** @type {Outline} from the latest build that got so far */
  outline: { title: "", isLinear: false, isMarked: false, order: [], variables: [], ids: [], fields: [] },
  /** @type {Problem[]} */
  problems: [],
  /** The last page that built. */
  page: { id: "", pieces: /** @type {string[]} */ ([]) },
  isBroken: false,
  /** @type {Verdict | undefined} the latest, which is about the present text only if `isChecked` */
  verdict: undefined,
  isChecked: false,
  /** Why the workbench did not answer, if it did not. */
  fault: "",
};

export const storyChanged = new Signal();

let edits = 0;
let verdictTimer = 0;

/** Also for whoever needs the outline to be up to date. */
export async function build() {
  if (!allChapters().length) return;
  const [editsBefore, before] = [edits, story.page];
  const answer = await attempt("preview", { since: before.id });
  if (answer) {
    /** @param {string | number} piece */
    const whole = (piece) => (typeof piece === "number" ? before.pieces[piece] : piece);
    story.outline = answer.outline ?? story.outline;
    story.isBroken = !answer.page;
    story.page = answer.page ? { id: answer.page.id, pieces: answer.page.pieces.map(whole) } : story.page;
    // Findings stay until the next verdict, or they would blink at every keystroke.
    const hasFindings = !story.isBroken && story.verdict?.isPlayed;
    if (editsBefore === edits && !hasFindings) story.problems = answer.problems;
    if (story.isBroken) story.verdict = undefined;
  }
  storyChanged.send();
}

/** @returns {Promise<void>} once the verdict is about the present text, or cannot be had */
export async function check() {
  clearTimeout(verdictTimer);
  const editsBefore = edits;
  const verdict = allChapters().length && (await attempt("verdict", {}));
  if (editsBefore !== edits) return;
  // Null is for a check that gave way to another, which may have been another tab's.
  if (verdict === null && !story.isChecked)
    verdictTimer = setTimeout(check, PAUSE_FOR_VERDICT + 1000 * Math.random());
  if (verdict) Object.assign(story, { verdict, problems: verdict.problems, isChecked: true });
  storyChanged.send();
}

/** @param {string} request @param {object} given */
async function attempt(request, given) {
  try {
    const answer = await ask(request, given);
    story.fault = "";
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    story.fault = wordsFor(error);
  }
}

const buildSoon = afterPause(build, PAUSE_FOR_PREVIEW, LONGEST_FOR_PREVIEW);

export function lookAgain() {
  edits++;
  story.isChecked = false;
  buildSoon();
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(check, PAUSE_FOR_VERDICT);
  storyChanged.send();
}

fileChanged.on(lookAgain);

let wasFailing = false;
savingChanged.on(() => {
  if (wasFailing && !saving.fault && story.fault) lookAgain();
  wasFailing = !!saving.fault;
});
