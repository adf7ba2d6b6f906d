// The story's files as the author has them now. `saving.js` keeps a store in step with them.

import { about } from "../about.js";
import { Refusal } from "../faults.js";
import { Signal } from "../signals.js";
import { keepEarlier } from "./earlier.js";

/**
 * @typedef {object} StoryFile
 * @property {Content | null | undefined} content null once it is deleted, and undefined for media that is still in the store
 * @property {Content | null | undefined} saved what the store has, as far as is known
 * @property {string | null} version of that
 * @property {boolean} [isBeingWritten] then the store may no longer have what is saved
 * @property {number} [conflicts] how many writes in a row have met another version
 * @property {boolean} [hasReturns] whether its lines end as on Windows
 */

/** An edit that removes more characters than this keeps the text that it replaces. */
const MOST_REMOVED_UNKEPT = 80;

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

/** A file that could not be read as text is left alone, whatever its name. @param {string} path */
export const isEditable = (path) => typeof files.get(path)?.content === "string";

export const markdownPaths = () => paths().filter((path) => isMarkdown(path) && isEditable(path));

/** @param {string} path empty for a file that is not there */
export function textOf(path) {
  const content = files.get(path)?.content;
  return typeof content === "string" ? content : "";
}

/** @param {string} path @param {Content | null} content null deletes it */
export function setContent(path, content) {
  const file = files.get(path) ?? { content: null, saved: null, version: null };
  if (file.content === content) return;
  const before = file.content?.length ?? 0;
  const isDrastic = !content || before - content.length > Math.min(before / 2, MOST_REMOVED_UNKEPT);
  if (file.content) keepEarlier(path, file.content, isDrastic);
  files.set(path, Object.assign(file, { content }));
  fileChanged.send({ path });
}

/** @returns {[string, StoryFile][]} */
export const unsaved = () =>
  [...files].filter(([, file]) => file.content !== file.saved || file.isBeingWritten);

/** In small letters, since some disks ignore case. @param {string[]} leaving files that are about to go */
const takenPaths = (leaving = []) =>
  new Set(
    [...paths(), ...about.neighbours]
      .filter((path) => !leaving.includes(path))
      .map((path) => path.toLowerCase()),
  );

/** @param {string[]} wanted @param {string[]} [leaving] */
export function refuseIfTaken(wanted, leaving) {
  const taken = takenPaths(leaving);
  const clash = wanted.find((path) => taken.has(path.toLowerCase()));
  if (clash) throw new Refusal(`There is already a file called ${clash.toLowerCase()}. Nothing was changed.`);
}

/** A path that no file has. @param {string} stem @param {string} suffix */
export function freePath(stem, suffix) {
  const taken = takenPaths();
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
