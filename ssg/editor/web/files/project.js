// The story's files as the author has them now. `saving.js` keeps a store in step with them.

import { about } from "../about.js";
import { Signal } from "../signals.js";
import { keepEarlier } from "./earlier.js";

/**
 * @typedef {object} StoryFile
 * @property {Content | null | undefined} content null once it is deleted, and undefined for media that is still in the store
 * @property {Content | null | undefined} saved what the store has, as far as is known
 * @property {string | null} version of that
 * @property {boolean} [hasReturns] whether its lines end as on Windows
 */

/** @type {Map<string, StoryFile>} */
export const files = new Map();

/** Is sent a file's path, and whether the change came from outside this tab. @type {Signal<{path: string, isOutside?: boolean}>} */
export const fileChanged = new Signal();

/** @param {string} path @param {keyof About["suffixes"]} kind */
export const isOfKind = (path, kind) =>
  about.suffixes[kind].some((suffix) => path.toLowerCase().endsWith(suffix));

/** @param {string} path */
export const isMarkdown = (path) => /\.(md|markdown)$/i.test(path);

/** @param {string} path */
export const exists = (path) => files.has(path) && files.get(path)?.content !== null;

export const paths = () => [...files.keys()].filter(exists);

/** @param {string} path empty for a file that is not there */
export function textOf(path) {
  const content = files.get(path)?.content;
  return typeof content === "string" ? content : "";
}

/** @param {string} path @param {Content | null} content null deletes it */
export function setContent(path, content) {
  const file = files.get(path) ?? { content: null, saved: null, version: null };
  if (file.content === content) return;
  const isDrastic = !content || content.length < (file.content?.length ?? 0) / 2;
  if (file.content) keepEarlier(path, file.content, isDrastic);
  files.set(path, Object.assign(file, { content }));
  fileChanged.send({ path });
}

/** @returns {[string, StoryFile][]} */
export const unsaved = () => [...files].filter(([, { content, saved }]) => content !== saved);

/** A path that no file has, in any letter case. @param {string} stem @param {string} suffix */
export function freePath(stem, suffix) {
  const taken = new Set([...files.keys()].filter(exists).map((path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ""}${suffix}`;
    if (!taken.has(path.toLowerCase())) return path;
  }
}

/** Some words as the name of a file that works everywhere. @param {string} words @param {string} otherwise */
export function stemFrom(words, otherwise) {
  const stem = words
    .normalize()
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "");
  return /^(con|prn|aux|nul|com\d|lpt\d)?$/.test(stem) ? otherwise : stem;
}
