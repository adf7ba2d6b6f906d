// Problems: underlined in the text, and listed with their cures.

import { button, make, part, refill } from "../dom.js";
import { addChapter, changeSettings } from "../edits.js";
import { isEditable, isMarkdown, setContent, textOf } from "../files/project.js";
import { inRow } from "../forms/controls.js";
import { editBlock } from "../forms/insert.js";
import { blockAt } from "../language/blocks.js";
import { chapterAt } from "../language/chapters.js";
import { chapterId } from "../language/paths.js";
import { capitalised, cureInEditorWords } from "../language/words.js";
import { setDiagnostics } from "../libraries.js";
import { notify } from "../notices.js";
import { story, storyChanged } from "../story.js";
import { cursorMoved, openFile, openPath, view } from "../text/view.js";
import { showPane } from "./layout.js";
import { playRoute } from "./preview.js";

let [listed, underlined] = ["", ""];

/** The build counts characters, and JavaScript counts some of them twice. @param {string} text @param {number} line @param {number} column */
function offsetOf(text, line, column) {
  const lines = text.split("\n", line);
  const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  return Math.min(text.length, start + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length);
}

/** @param {Problem} problem */
function spanOf({ file, line, column, end_line, end_column }) {
  return { from: offsetOf(textOf(file), line, column), to: offsetOf(textOf(file), end_line, end_column) };
}

/** @param {Problem} problem */
export function goToProblem(problem) {
  if (!isEditable(problem.file))
    return notify(`${problem.file} cannot be edited here. Open it in another program.`);
  showPane("text");
  openFile(problem.file, spanOf(problem).from);
  view.focus();
}

/** @param {Problem} problem @param {Fix} fix */
async function apply(problem, { was, text, chapter, variable, start }) {
  if (chapter)
    addChapter(
      chapterId(chapter),
      `# ${capitalised(chapterId(chapter).replace(/.*\//, "").replace(/[-_]/g, " "))}\n\n`,
    );
  if (variable) await changeSettings([{ path: ["variables", variable], value: start }]);
  const [{ from, to }, whole] = [spanOf(problem), textOf(problem.file)];
  if (text && whole.slice(from, to) === was)
    setContent(problem.file, whole.slice(0, from) + text + whole.slice(to));
  part("problems-title").focus();
}

/** Forms call a variable by its label. @param {string} message */
function withLabels(message) {
  const unnamed = new Map(story.outline.variables.map(({ name, label }) => [name, label !== name && label]));
  return message.replace(/game:([\p{L}\p{N}_]+)/gu, (found, name) => {
    const label = unnamed.get(name);
    unnamed.delete(name);
    return label ? `${found} (“${label}”)` : found;
  });
}

/** @param {Problem} problem */
function openForm(problem) {
  goToProblem(problem);
  return editBlock();
}

/** @param {Problem} problem @param {number} number */
function rowOf(problem, number) {
  const { severity, file, line, message, cure, followers, fixes, route } = problem;
  const where = `${chapterAt(file, spanOf(problem).from)?.title ?? file}, line ${line}`;
  const lines = [...followers.map((words) => `Because of this: ${words}`), ...(route?.lines ?? [])];
  return make(
    "li",
    { class: severity },
    make(
      "p",
      {},
      make("strong", {}, `${capitalised(severity)}: `),
      withLabels(message),
      " ",
      make("span", { class: "help" }, cureInEditorWords(cure)),
    ),
    inRow(
      button(where, () => goToProblem(problem), { "data-key": `go ${number}`, class: "link" }),
      ...fixes.map((fix) => button(fix.label, () => apply(problem, fix))),
      isMarkdown(file) &&
        blockAt(textOf(file), spanOf(problem).from) &&
        button("Open its form", () => openForm(problem), { "data-key": `form ${number}` }),
      route && button("Play the route", () => playRoute(route.steps), { "data-key": `play ${number}` }),
    ),
    lines.length > 0 &&
      make(
        "details",
        {},
        make("summary", {}, "Details"),
        lines.map((words) => make("p", {}, words)),
      ),
  );
}

function drawProblems() {
  const { problems } = story;
  const state = JSON.stringify(problems);
  if (state !== listed) {
    refill(part("problem-list"), problems.map(rowOf));
    part("problem-count").textContent = `${problems.length || "none"}`;
  }
  if (state + openPath !== underlined) {
    const marks = problems
      .filter(({ file }) => file === openPath)
      .map((one) => ({
        ...spanOf(one),
        severity: one.severity === "note" ? /** @type {const} */ ("info") : one.severity,
        message: `${one.message} ${cureInEditorWords(one.cure)}`,
        actions: one.fixes.map((fix) => ({ name: fix.label, apply: () => apply(one, fix) })),
      }));
    queueMicrotask(() =>
      view.dispatch(
        setDiagnostics(
          view.state,
          marks.filter(({ to }) => to <= view.state.doc.length),
        ),
      ),
    );
  }
  [listed, underlined] = [state, state + openPath];
}

storyChanged.on(drawProblems);
cursorMoved.on(() => underlined !== listed + openPath && drawProblems());
