// Paths within a story. One in a chapter is written as seen from that chapter's folder.

import { isQuoted, quoted, unquoted } from "./tags.js";

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const chapterId = (path) => path.replace(/\.(md|markdown)$/i, "");

/** From the story's folder. @param {string} origin the file that it is written in @param {string} written */
export function resolved(origin, written) {
  /** @type {string[]} */
  const names = [];
  for (const name of ((written.startsWith("/") ? "" : folderOf(origin)) + written).split(/[/\\]/))
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  return names.join("/").normalize();
}

/** As it is written in another file. @param {string} origin @param {string} path */
export function relative(origin, path) {
  let folder = folderOf(origin);
  let up = "";
  for (; !path.startsWith(folder); up += "../") folder = folderOf(folder.slice(0, -1));
  return up + path.slice(folder.length);
}

/** For a tag. @param {string} path @param {string} was how it was written before */
export const asWritten = (path, was = "") => (/\s/.test(path) || isQuoted(was) ? quoted(path) : path);

/** The path and any `#heading` after it. @param {string} written */
export function splitAddress(written) {
  const [, path, anchor] = /** @type {string[]} */ (unquoted(written).match(/^([^#]*)(.*)$/s));
  return { path, anchor };
}
