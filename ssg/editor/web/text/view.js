// The text that is being edited. Each file keeps its own cursor and its own undo.

import { part } from "../dom.js";
import { exists, fileChanged, isMarkdown, setContent, textOf } from "../files/project.js";
import { fileMoved } from "../files/saving.js";
import { chapterAt } from "../language/chapters.js";
import {
  Annotation,
  acceptCompletion,
  defaultKeymap,
  EditorState,
  EditorView,
  history,
  historyKeymap,
  isolateHistory,
  keymap,
  lineNumbers,
} from "../libraries.js";
import { Signal } from "../signals.js";

/** Marks a change that the file has already. */
const fromTheFile = Annotation.define();

/** @type {Map<string, EditorState>} */
const states = new Map();

/** What other modules add to a chapter's text. @type {import("@codemirror/state").Extension[]} */
export const forChapters = [];

export let openPath = "";
export const view = new EditorView({ parent: part("text") });
/** Is sent when another file is opened, or the cursor moves. */
export const cursorMoved = new Signal();

/** @param {string} path */
function newState(path) {
  const name = isMarkdown(path) ? "Chapter text" : "File text";
  return EditorState.create({
    doc: textOf(path),
    extensions: [
      isMarkdown(path) ? forChapters : [],
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": name,
        spellcheck: `${isMarkdown(path)}`,
        tabindex: "0",
      }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromTheFile)))
          setContent(path, state.doc.toString());
        if (docChanged || selectionSet) cursorMoved.send();
      }),
    ],
  });
}

/** Brings the text up to date with the smallest change, so that the cursor stays where it is. */
function catchUp() {
  const [shown, text] = [view.state.doc.toString(), textOf(openPath)];
  if (shown === text || !exists(openPath)) return;
  let [from, kept] = [0, 0];
  const most = Math.min(shown.length, text.length);
  while (from < most && shown[from] === text[from]) from++;
  while (from + kept < most && shown.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({
    changes: { from, to: shown.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: [fromTheFile.of(true), isolateHistory.of("full")],
  });
}

/** @param {string} path @param {number} [from] @param {number} [to] what to select */
export function openFile(path, from, to = from) {
  if (path !== openPath) {
    states.set(openPath, view.state);
    openPath = path;
    view.setState(states.get(path) ?? newState(path));
    catchUp();
  }
  if (from !== undefined) {
    const [anchor, head] = [from, to ?? from].map((position) => Math.min(position, view.state.doc.length));
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 90 });
    view.dispatch({ selection: { anchor, head }, effects });
  }
  cursorMoved.send();
}

/** A chapter that is a whole file opens where it was left, or else at its end. @param {Chapter} chapter */
export function openChapter({ file, from, to, dividerAt }) {
  const isWhole = dividerAt === undefined && to === textOf(file).length;
  const isNew = file !== openPath && !states.has(file);
  openFile(file, isWhole ? undefined : from);
  if (isWhole && isNew) view.dispatch({ selection: { anchor: to } });
}

export const chapterAtCursor = () => chapterAt(openPath, view.state.selection.main.head);

/** As one step that Undo takes back. @param {number} from @param {number} to @param {string} insert */
export function replaceText(from, to, insert) {
  const annotations = isolateHistory.of("full");
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    annotations,
    scrollIntoView: true,
  });
}

fileChanged.on(({ path }) => path === openPath && catchUp());
fileMoved.on(([from, to]) => from === openPath && openFile(to, view.state.selection.main.head));
