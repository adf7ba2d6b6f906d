// Markdown and tags in colour, with a sentence of help on each tag.

import { make } from "../dom.js";
import { entryFor, TAG } from "../language/tags.js";
import { plainHelp, titleOf } from "../language/words.js";
import {
  Decoration,
  HighlightStyle,
  hoverTooltip,
  keymap,
  MatchDecorator,
  markdownKeymap,
  markdownLanguage,
  syntaxHighlighting,
  syntaxTags,
  ViewPlugin,
} from "../libraries.js";
import { forChapters } from "./view.js";

const markdownStyle = HighlightStyle.define([
  { tag: syntaxTags.heading1, class: "text-title" },
  { tag: syntaxTags.strong, class: "text-strong" },
  { tag: [syntaxTags.heading3, syntaxTags.heading4], class: "text-strong" },
  { tag: syntaxTags.emphasis, class: "text-emphasis" },
  { tag: [syntaxTags.link, syntaxTags.url], class: "text-link" },
  { tag: syntaxTags.monospace, class: "text-code" },
  {
    tag: [syntaxTags.comment, syntaxTags.processingInstruction, syntaxTags.contentSeparator],
    class: "text-aside",
  },
]);

/** @param {string} name of a tag or its closing tag */
const entryNamed = (name) => entryFor(name) ?? entryFor(name.replace(/^end/i, ""));

const tagMark = Decoration.mark({ class: "text-tag" });
const keywordMark = Decoration.mark({ attributes: { class: "text-keyword", spellcheck: "false" } });

const tagFinder = new MatchDecorator({
  regexp: new RegExp(TAG, "g"),
  decorate(add, from, to, [source, name]) {
    if (!entryNamed(name)) return;
    add(from, to, tagMark);
    // What is in quotes is for readers, and its spelling matters.
    for (const { 0: piece, 1: isKeyword, index } of source.matchAll(
      /["“„](?:\\.|[^"“”\\])*["“”]|([^"“”„]+)/g,
    ))
      if (isKeyword) add(from + index, from + index + piece.length, keywordMark);
  },
});

const tagColours = ViewPlugin.define(
  (view) => ({
    marks: tagFinder.createDeco(view),
    update(update) {
      this.marks = tagFinder.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** A sentence on the tag at a position, if there is one. @param {import("@codemirror/state").EditorState} state @param {number} position */
export function helpAt(state, position) {
  const { text, from } = state.doc.lineAt(position);
  const found = [...text.matchAll(new RegExp(TAG, "g"))].find(
    ({ 0: source, index }) => from + index <= position && position <= from + index + source.length,
  );
  const entry = found && entryNamed(found[1]);
  return entry && `${titleOf(entry)}: ${plainHelp(entry.help)}`;
}

const helpOnHover = hoverTooltip(({ state }, pos) => {
  const help = helpAt(state, pos);
  return help ? { pos, above: true, create: () => ({ dom: make("div", { class: "tip" }, help) }) } : null;
});

forChapters.push(
  markdownLanguage.extension,
  keymap.of(markdownKeymap),
  syntaxHighlighting(markdownStyle),
  tagColours,
  helpOnHover,
);
