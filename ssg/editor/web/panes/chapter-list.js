// The list of chapters and other files, and what can be done to the one that is open.

import { button, make, part, refill } from "../dom.js";
import { deleteChapter, planToSwap } from "../edits.js";
import { exists, fileChanged, isEditable, isMarkdown, paths, setContent } from "../files/project.js";
import { askFirst, showDialog } from "../forms/dialog.js";
import { askForChapter } from "../forms/new-chapter.js";
import { askToRename, SAVES_WARNING, showChapterSettings } from "../forms/settings.js";
import { allChapters, allTexts, isShared } from "../language/chapters.js";
import { notify } from "../notices.js";
import { afterPause } from "../signals.js";
import { story, storyChanged } from "../story.js";
import { chapterAtCursor, cursorMoved, openChapter, openFile, openPath, view } from "../text/view.js";
import { showPane } from "./layout.js";
import { showEarlierVersions } from "./versions.js";

let drawn = "";

/** @param {string} id */
export function goToChapter(id) {
  const chapter = allTexts().find((one) => one.id === id);
  if (chapter) openChapter(chapter);
  showPane("text");
  view.focus();
}

/** @param {string} key @param {string} words @param {boolean} isOpen @param {boolean} hasErrors @param {() => void} onclick */
const row = (key, words, isOpen, hasErrors, onclick) =>
  make(
    "li",
    {},
    make(
      "button",
      { type: "button", "data-key": key, "aria-current": isOpen && "true", title: key, onclick },
      make("span", {}, words),
      hasErrors && make("span", { class: "dot", role: "img", "aria-label": "has an error" }),
    ),
  );

function drawLists() {
  const chapters = allChapters();
  if (chapters.length && !exists(openPath)) openChapter(chapters[0]);
  const open = chapterAtCursor();
  const faulty = new Set(
    story.problems.filter(({ severity }) => severity === "error").map(({ file }) => file),
  );
  const shared = allTexts().filter(({ id }) => isShared(id));
  const others = paths()
    .filter((path) => isEditable(path) && !isMarkdown(path))
    .sort();
  const state = JSON.stringify([
    [...chapters, ...shared].map(({ id, title }) => [id, title]),
    others,
    open?.id,
    openPath,
    [...faulty],
  ]);
  if (state === drawn) return;
  drawn = state;
  /** @param {Chapter} chapter */
  const chapterRow = ({ id, title, file, dividerAt }) =>
    row(id, title, id === open?.id, dividerAt === undefined && faulty.has(file), () => goToChapter(id));
  /** @param {string} path */
  const fileRow = (path) =>
    row(path, path, path === openPath, faulty.has(path), () => {
      openFile(path);
      showPane("text");
    });
  refill(part("chapters"), chapters.map(chapterRow));
  refill(part("other-files"), [...shared.map(chapterRow), ...others.map(fileRow)]);
  part("formatting").toggleAttribute("inert", !isMarkdown(openPath));
}

const drawSoon = afterPause(async () => drawLists(), 60, 400);
fileChanged.on(drawSoon);
cursorMoved.on(drawSoon);
storyChanged.on(drawSoon);

export async function newChapter() {
  const made = await askForChapter(false);
  if (made) goToChapter(made.id);
}

/** @param {Chapter} chapter @param {number} step */
async function move({ id }, step) {
  const chapters = allChapters();
  const at = chapters.findIndex((one) => one.id === id);
  const plan = planToSwap(chapters[Math.min(at, at + step)], chapters[Math.max(at, at + step)]);
  if (!plan) return notify("Only chapters in the same folder, or in the same file, can change places.");
  const words = `Chapters come in the order of their files’ names, so ${plan.renames} of those will be numbered anew, and their links mended. ${SAVES_WARNING}`;
  if (plan.renames && !(await askFirst("Change the order", words, "Move"))) return;
  await plan.apply();
  goToChapter(allChapters()[at + step].id);
}

/** @param {Chapter | undefined} chapter */
function remove(chapter) {
  const [path, text] = [openPath, view.state.doc.toString()];
  const undo = chapter ? deleteChapter(chapter) : () => setContent(path, text);
  if (!chapter) setContent(path, null);
  notify(`“${chapter?.title ?? path}” is deleted.`, [
    "Undo",
    () => {
      undo();
      openFile(path, chapter?.from);
    },
  ]);
}

export async function showChapterMenu() {
  const [chapter, chapters] = [chapterAtCursor(), allChapters()];
  const at = chapters.findIndex(({ id }) => id === chapter?.id);
  /** @type {[string, false | undefined | (() => unknown)][]} */
  const actions = [
    ["Ending and other settings", chapter && at >= 0 && (() => showChapterSettings(chapter))],
    ["Rename", chapter && (() => askToRename(chapter).then((id) => id && goToChapter(id)))],
    ["Move up", chapter && at > 0 && (() => move(chapter, -1))],
    ["Move down", chapter && at >= 0 && at < chapters.length - 1 && (() => move(chapter, 1))],
    ["Earlier versions", () => showEarlierVersions(openPath)],
    ["Delete", (at < 0 || chapters.length > 1) && (() => remove(chapter))],
  ];
  /** @type {(() => unknown) | undefined} */
  let chosen;
  /** @param {() => void} close */
  const body = (close) => [
    make(
      "div",
      { class: "menu" },
      actions.map(
        ([words, act]) =>
          act &&
          button(words, () => {
            chosen = act;
            close();
          }),
      ),
    ),
  ];
  await showDialog({ title: chapter?.title ?? openPath, body });
  await chosen?.();
}
