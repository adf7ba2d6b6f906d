// Joins the buttons to what they do, and opens the story.

import "./text/completion.js";
import { about } from "./about.js";
import { chooseFile, part } from "./dom.js";
import { Refusal, wordsFor } from "./faults.js";
import { beginSaving } from "./files/saving.js";
import { editBlock, insertBlock, insertLink, insertMedia } from "./forms/insert.js";
import { showSettings } from "./forms/settings.js";
import { showVariables } from "./forms/variables.js";
import { ask, firstStore } from "./host.js";
import { allChapters } from "./language/chapters.js";
import { redo, undo } from "./libraries.js";
import { notify } from "./notices.js";
import { newChapter, showChapterMenu } from "./panes/chapter-list.js";
import { addResults, areResultsOpen, isFromTheClass, showClassResults } from "./panes/class-results.js";
import { showMap } from "./panes/map.js";
import { showPublish } from "./panes/publish.js";
import { showSearch } from "./panes/search.js";
import { showEarlierVersions } from "./panes/versions.js";
import { bringIn, showWelcomeIfEmpty } from "./panes/welcome.js";
import { toggleAround, toggleLines } from "./text/formatting.js";
import { openChapter, view } from "./text/view.js";

/** @type {Record<string, () => unknown>} by `data-action` */
const ACTIONS = {
  variables: showVariables,
  settings: showSettings,
  publish: showPublish,
  "new-chapter": newChapter,
  map: showMap,
  results: showClassResults,
  search: showSearch,
  deleted: () => showEarlierVersions(),
  chapter: showChapterMenu,
  insert: insertBlock,
  edit: () => editBlock(),
  bold: () => toggleAround("**"),
  italic: () => toggleAround("*"),
  heading: () => toggleLines("## "),
  list: () => toggleLines("- "),
  link: insertLink,
  picture: async () => takeFile(await chooseFile("image/*,audio/*,video/*,.heic")),
  undo: () => undo(view),
  redo: () => redo(view),
};

/** @param {File | undefined} file */
function takeFile(file) {
  if (!file) return;
  if (!allChapters().length) return bringIn(file);
  if (!/\.(zip|md|markdown|gift|xml|xlsx)$/i.test(file.name)) return insertMedia(file);
  const elsewhere =
    about.form === "local" ? "start ssg edit on an empty folder" : "press Another story first";
  notify(`A story is open here already. To open ${file.name}, ${elsewhere}.`);
}

for (const control of document.querySelectorAll("button[data-action]"))
  control.addEventListener("click", () => ACTIONS[control.getAttribute("data-action") ?? ""]());

// A file that is dropped anywhere else would have the browser leave the editor to show it.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
/** @param {Event} event @param {DataTransfer | null} data */
async function takeFiles(event, data) {
  const files = [...(data?.files ?? [])];
  // A word processor puts a picture of the copied text beside the text itself.
  if (!files.length || (event.type === "paste" && data?.getData("text/plain"))) return;
  event.preventDefault();
  event.stopPropagation();
  if (areResultsOpen()) return addResults(files);
  if (document.querySelector("dialog[open]"))
    return notify("Close this window first, or use its own button to add a file.");
  if (allChapters().length && (await Promise.all(files.map(isFromTheClass))).includes(true))
    return addResults(files);
  const anchor =
    event instanceof DragEvent &&
    view.dom.contains(/** @type {Node} */ (event.target)) &&
    view.posAtCoords(event);
  if (anchor) view.dispatch({ selection: { anchor } });
  for (const file of files) await takeFile(file);
}
addEventListener("drop", (event) => takeFiles(event, event.dataTransfer), true);
addEventListener("paste", (event) => takeFiles(event, event.clipboardData), true);

addEventListener("keydown", (event) => {
  const isFree = (event.ctrlKey || event.metaKey) && !event.altKey && !document.querySelector("dialog[open]");
  if (!isFree || !/^[sf]$/.test(event.key)) return;
  event.preventDefault();
  if (event.key === "f") showSearch();
  else part(about.form === "local" ? "saved" : "keep").click();
});

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  notify(wordsFor(event.reason));
});

document.body.dataset.form = about.form;
await beginSaving(await firstStore(), ask);
if (about.form === "static") await import("./panes/keeping.js");
showWelcomeIfEmpty();
const [first] = allChapters();
if (first) openChapter(first);
