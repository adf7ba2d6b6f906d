// Bold, italics, headings and lists, and where a new block goes.

import { tagsIn } from "../language/blocks.js";
import { EditorSelection, keymap } from "../libraries.js";
import { forChapters, replaceText, view } from "./view.js";

/** Puts a mark around the selected words, or takes it away. @param {string} mark */
export function toggleAround(mark) {
  const { state } = view;
  const { length } = mark;
  view.dispatch(
    state.changeByRange((range) => {
      const text = state.sliceDoc(range.from, range.to);
      // Markdown ignores a mark with a space inside it.
      const from = range.from + text.length - text.trimStart().length;
      const to = from + text.trim().length;
      const stars = state.sliceDoc(Math.max(0, from - 3), from).match(/\**$/)?.[0].length ?? 0;
      const isMarked = state.sliceDoc(to, to + length) === mark && (length === 1 ? stars % 2 : stars >= 2);
      const changes = isMarked
        ? [from - length, to].map((at) => ({ from: at, to: at + length }))
        : [from, to].map((at) => ({ from: at, insert: mark }));
      const shift = isMarked ? -length : length;
      return { changes, range: EditorSelection.range(from + shift, to + shift) };
    }),
  );
  view.focus();
  return true;
}

/** Begins each selected line with a mark, or takes it away. @param {string} mark */
export function toggleLines(mark) {
  const { doc, selection } = view.state;
  const [first, last] = [doc.lineAt(selection.main.from), doc.lineAt(selection.main.to)];
  const lines = doc.sliceString(first.from, last.to).split("\n");
  const isMarked = lines.every((line) => line.startsWith(mark));
  const changed = lines.map((line) => (isMarked ? "" : mark) + line.replace(/^(#+|[-*]|\d+\.) /, ""));
  replaceText(first.from, last.to, changed.join("\n"));
  view.focus();
}

/**
 * Where a block can go at or after a position, and its text with the blank lines that it needs there.
 * @param {string} text
 * @param {number} position
 * @param {string} block
 * @returns {[at: number, insert: string]}
 */
export function placeForBlock(text, position, block) {
  const matterEnd = text.match(/^\s*---\n[\s\S]*?\n---[^\S\n]*$/m);
  const lines = tagsIn(text).find(
    ({ entry, from, closing }) =>
      entry.holds !== "markdown" && closing && from < position && position < closing[1],
  );
  const start = Math.max(lines?.closing?.[1] ?? position, matterEnd?.index === 0 ? matterEnd[0].length : 0);
  const lineEnd = text.indexOf("\n", start);
  const isAtLineStart =
    start === position && (!start || text[start - 1] === "\n") && !text.startsWith("#", start);
  const at = isAtLineStart ? start : lineEnd < 0 ? text.length : lineEnd;
  const above = at ? 2 - (text.slice(0, at).match(/\n{0,2}$/)?.[0].length ?? 0) : 0;
  const below = (at < text.length ? 2 : 1) - (text.slice(at).match(/^\n{0,2}/)?.[0].length ?? 0);
  return [at, "\n".repeat(above) + block + "\n".repeat(Math.max(0, below))];
}

/** @param {string} text @param {boolean} isInSentence */
export function insertAtCursor(text, isInSentence) {
  const { from, to } = view.state.selection.main;
  const [at, insert] = placeForBlock(view.state.doc.toString(), to, text);
  if (isInSentence) replaceText(from, to, text);
  else replaceText(at, at, insert);
  view.focus();
}

forChapters.push(
  keymap.of([
    { key: "Mod-b", run: () => toggleAround("**") },
    { key: "Mod-i", run: () => toggleAround("*") },
  ]),
);
