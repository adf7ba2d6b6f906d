// Offers tags, their options, chapters, variables and functions as they are typed.

import { about } from "../about.js";
import { tagsIn } from "../language/blocks.js";
import { allChapters } from "../language/chapters.js";
import { asWritten, relative } from "../language/paths.js";
import { entryFor, optionsOf, standsIn } from "../language/tags.js";
import { plainHelp, titleOf } from "../language/words.js";
import { autocompletion } from "../libraries.js";
import { story } from "../story.js";
import { forChapters, openPath } from "./view.js";

/** @typedef {import("@codemirror/autocomplete").Completion} Completion */

/** @param {(path: string) => string} written @returns {Completion[]} */
const chapterOptions = (written) =>
  allChapters().map(({ id, title }) => {
    const path = relative(openPath, `${id}.md`);
    return { label: path, apply: written(path), detail: title };
  });

const variableOptions = () =>
  story.outline.variables.map(({ name, type, label }) => ({
    label: `game:${name}`,
    detail: `${label}, ${type}`,
  }));

/** The block that is still open at the end of some text. @param {string} text */
const openBlockIn = (text) => tagsIn(text).findLast(({ entry, closing }) => entry.holds && !closing)?.entry;

/** @param {TagEntry | undefined} block @returns {Completion[]} */
function tagOptions(block) {
  const entries = about.tags.filter(
    (entry) => /^\w/.test(entry.name) && (!entry.inside.length || standsIn(entry, block)),
  );
  return [
    ...entries.map((entry) => ({ label: entry.name, detail: titleOf(entry), info: plainHelp(entry.help) })),
    ...(block ? [{ label: `end${block.name}`, apply: `end${block.name}}`, boost: 1 }] : []),
  ];
}

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function completions({ state, pos, explicit }) {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const word = before.match(/[\p{L}\p{M}\p{N}_:./-]*$/u)?.[0] ?? "";
  const lead = before.slice(0, before.length - word.length);
  /** @param {Completion[]} options */
  const offer = (options) => ({ from: pos - word.length, options });
  if (lead.endsWith("](")) return offer(chapterOptions((path) => (path.includes(" ") ? `<${path}>` : path)));
  const block = () => openBlockIn(state.sliceDoc(0, line.from + lead.length));
  if (/(?<!\\)\{$/.test(lead)) return offer([...tagOptions(block()), ...variableOptions()]);
  const name = lead.match(/(?<!\\)\{\s*(\w+)(?:"[^"]*"|“[^”]*”|[^"“{}])*$/)?.[1];
  const entry = name && entryFor(name, block());
  if (!entry) return null;
  const options = optionsOf(entry);
  const isChapter = options.some(
    ({ type, bare, name }) => type === "chapter" && lead.endsWith(`${bare ? entry.name : name} `),
  );
  if (isChapter) return offer(chapterOptions(asWritten));
  if (!word && !explicit) return null;
  return offer([
    ...options.filter(({ bare }) => !bare).map(({ name, help }) => ({ label: name, info: plainHelp(help) })),
    ...variableOptions(),
    ...about.functions.map(({ name, help }) => ({
      label: name,
      apply: `${name}(`,
      info: plainHelp(help),
      boost: -1,
    })),
  ]);
}

forChapters.push(autocompletion({ override: [completions], icons: false }));
