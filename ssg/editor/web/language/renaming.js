// Mends every use of a chapter's or a variable's name in one text. Code and comments are left as they are.

import { tagsIn } from "./blocks.js";
import { asWritten, chapterId, relative, resolved, splitAddress } from "./paths.js";
import { isQuoted, optionsOf, QUOTED, quoted, readTag, unquoted } from "./tags.js";

const ADDRESS =
  /(?<=\]\(\s*|^ {0,3}\[[^\]\n]+\]:\s*)(?:<[^>\n]*>|[^\s()]+)|^ {0,3}(```+|~~~+)[\s\S]*?^ {0,3}\1|`[^`\n]*`/gm;
const VISIT = new RegExp(String.raw`(?<=\b(?:visited|visits)\s*\(\s*)(?:${QUOTED})`, "gi");

/** @param {string} text @param {(source: string, entry: TagEntry) => string} change */
const withEachTag = (text, change) =>
  tagsIn(text).reduceRight(
    (rest, { entry, from, to }) => rest.slice(0, from) + change(rest.slice(from, to), entry) + rest.slice(to),
    text,
  );

/** @param {string} formula @param {Map<string, string>} ids the new one by the old */
export const withVisitsRenamed = (formula, ids) =>
  formula.replace(VISIT, (written) => {
    const id = ids.get(chapterId(unquoted(written)));
    return id ? quoted(id) : written;
  });

/** With its suffix and its heading as they were. @param {string} origin @param {string} written @param {Map<string, string>} ids */
export function renamedAddress(origin, written, ids) {
  const { path, anchor } = splitAddress(written);
  const id = path && ids.get(chapterId(resolved(origin, path)));
  return id ? relative(origin, id) + path.slice(chapterId(path).length) + anchor : undefined;
}

/** @param {string} file @param {string} text @param {Map<string, string>} ids the new one by the old */
export function withChaptersRenamed(file, text, ids) {
  const withTags = withEachTag(text, (source, entry) => {
    const { values } = readTag(source, entry);
    const option = optionsOf(entry).find(
      ({ type }) => /^(chapter|markdown-file)$/.test(type) || entry.name === "chapter",
    );
    const written = option && values[option.name]?.[0];
    const address = written && renamedAddress(file, written, ids);
    if (!address) return withVisitsRenamed(source, ids);
    const before = option.bare ? entry.name : option.name;
    const start = [...source.matchAll(new RegExp(String.raw`${QUOTED}|\b(${before})\s+`, "gi"))].find(
      (one) => one[1],
    );
    const at = source.indexOf(written, start?.index);
    return withVisitsRenamed(
      source.slice(0, at) + asWritten(address, written) + source.slice(at + written.length),
      ids,
    );
  });
  return withTags.replace(ADDRESS, (written) => {
    if (/^ *[`~]/.test(written) || isQuoted(written)) return written;
    const bare = written.replace(/^<|>$/g, "").replaceAll("%20", " ");
    const address = /\.(md|markdown)(#|$)/i.test(bare) && renamedAddress(file, bare, ids);
    return address ? (address.includes(" ") ? `<${address}>` : address) : written;
  });
}

/** @param {string} formula @param {string} old @param {string} name */
export const withNameChanged = (formula, old, name) =>
  formula.replace(/(\bgame\s*:\s*)([\p{L}\p{M}\p{N}_]+)/giu, (whole, before, used) =>
    used === old ? before + name : whole,
  );

/** @param {string} text @param {string} old @param {string} name */
export const withVariableRenamed = (text, old, name) =>
  withEachTag(text, (source) => withNameChanged(source, old, name));
