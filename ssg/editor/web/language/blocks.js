// Finds a tag or a block in a chapter's text. Writing back one that has not been changed gives the same text.

import { about } from "../about.js";
import { entryFor, readTag, standsIn, TAG, writeTag } from "./tags.js";

const NOT_LIVE = String.raw`^ {0,3}(?<fence>\x60{3,}|~{3,})[^]*?(?:^ {0,3}\k<fence>|(?![^]))|<!--[^]*?-->|\\.|(?<ticks>\x60+)[^\n]*?\k<ticks>`;
const TAG_OR_NOT = new RegExp(`${TAG}|${NOT_LIVE}`, "gm");

/**
 * A tag where it stands.
 * @typedef {object} Found
 * @property {TagEntry} entry
 * @property {number} from
 * @property {number} to
 * @property {Found} [around] the block that it stands directly in
 * @property {[from: number, to: number]} [closing] for a block that is closed
 */

/** Those in code and in comments are left out. @param {string} text @returns {Found[]} */
export function tagsIn(text) {
  /** @type {Found[]} */
  const found = [];
  /** @type {Found | undefined} */
  let around;
  for (const { 0: source, 1: written, index: from } of text.matchAll(TAG_OR_NOT)) {
    const [name, to] = [written?.toLowerCase() ?? "", from + source.length];
    const entry = entryFor(name, around?.entry);
    if (entry) found.push({ entry, from, to, around });
    if (entry?.holds) around = found.at(-1);
    let closed = name.startsWith("end") ? around : undefined;
    while (closed && `end${closed.entry.name}` !== name) closed = closed.around;
    if (closed) [closed.closing, around] = [[from, to], closed.around];
  }
  return found;
}

/** @param {Found} found whether it has a form of its own, and is not a part of its block's */
export const hasOwnForm = ({ entry, around }) => !standsIn(entry, around?.entry);

/** @param {Found} found */
const endOf = ({ to, closing }) => closing?.[1] ?? to;

/**
 * The innermost tag or block at a position, or else the first that begins on its line.
 * @param {string} text
 * @param {number} position
 * @returns {{block: Block, from: number, to: number} | undefined}
 */
export function blockAt(text, position) {
  const all = tagsIn(text);
  const own = all.filter(hasOwnForm);
  const lineStart = text.lastIndexOf("\n", position - 1) + 1;
  const holding = own.findLast((one) => one.from <= position && position <= endOf(one));
  const onLine = own.find(({ from }) => from >= lineStart && !text.slice(lineStart, from).trim());
  const found = onLine && onLine.from >= position ? onLine : holding;
  if (!found) return;
  /** @param {Found} one */
  const tagOf = ({ entry, from, to }) => readTag(text.slice(from, to), entry);
  const inner = all.filter((one) => one.around === found && !hasOwnForm(one));
  const ends = [...inner.map(({ from }) => from), found.closing?.[0]];
  const parts = [found, ...inner].map((one, at) => ({
    tag: at ? tagOf(one) : undefined,
    text: text.slice(one.to, ends[at]),
  }));
  const closing = found.closing ? text.slice(...found.closing) : "";
  return {
    block: { opening: tagOf(found), parts: closing ? parts : [], closing },
    from: found.from,
    to: endOf(found),
  };
}

/** @param {Block} block */
export const writeBlock = ({ opening, parts, closing }) =>
  writeTag(opening) + parts.map(({ tag, text }) => (tag ? writeTag(tag) : "") + text).join("") + closing;

/** The table's example, which says what a block usually holds. @param {TagEntry} entry */
export const exampleOf = (entry) =>
  blockAt(entry.example, tagsIn(entry.example).find((one) => one.entry === entry)?.from ?? 0)?.block;

/** An empty one, with those of its example's parts that it needs. @param {TagEntry} entry @returns {Block} */
export function newBlock(entry) {
  const parts = (entry.holds && exampleOf(entry)?.parts) || [];
  return {
    opening: { entry, values: {} },
    parts: parts
      .filter(({ tag }) => !/^(wrong|hint|decoy)$/.test(tag?.entry.name ?? ""))
      .map(({ tag }) => newPart(tag?.entry)),
    closing: entry.holds && `{end${entry.name}}`,
  };
}

/** @param {TagEntry} [entry] @returns {Part} */
export const newPart = (entry) => ({ tag: entry && { entry, values: {} }, text: "\n" });

/** The tags that a block can hold, its own kind's first. @param {TagEntry} block */
export const partEntriesOf = (block) =>
  about.tags
    .filter((entry) => standsIn(entry, block) && /^\w/.test(entry.name))
    .sort((a, b) => Number(a.inside.includes("puzzle")) - Number(b.inside.includes("puzzle")));

/** Whether it can only be the last of a block's passages. @param {TagEntry} entry */
export const isLastPart = (entry) => /^(success|else)$/.test(entry.name);

/** @param {Block} block @param {Part} added */
export function addPart({ parts }, added) {
  const last = parts.findIndex(({ tag }) => tag && isLastPart(tag.entry));
  const at = last < 0 ? parts.length : last;
  if (!/\n[^\S\n]*$/.test(parts[at - 1].text)) parts[at - 1].text += "\n";
  parts.splice(at, 0, added);
}

/** Text below a tag that does not divide belongs to the passage above, and stays. @param {Block} block @param {Part} removed */
export function removePart({ parts }, removed) {
  const at = parts.indexOf(removed);
  if (!removed.tag?.entry.divides) parts[at - 1].text += removed.text.replace(/^[^\S\n]*\n/, "");
  parts.splice(at, 1);
}
