// The chapters in the story's files. They are known at once, without waiting for a build.

import { about } from "../about.js";
import { exists, isMarkdown, markdownPaths, textOf } from "../files/project.js";
import { tagsIn } from "./blocks.js";
import { chapterId, resolved } from "./paths.js";
import { readTag, unquoted } from "./tags.js";

export const SETTINGS_FILE = "story.yaml";
const FRONT_MATTER = /^\s*---[^\S\n]*\n([\s\S]*?)^(?:---|\.\.\.)[^\S\n]*$/my;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @type {Map<string, {text: string, chapters: Chapter[]}>} */
const known = new Map();

/** Whether it is shared text, and no chapter. @param {string} id */
export const isShared = (id) => /(^|\/)_/.test(id);

/** With any shared text. @param {string} file @returns {Chapter[]} */
export function chaptersIn(file) {
  const text = textOf(file);
  if (known.get(file)?.text !== text) known.set(file, { text, chapters: divided(file, text) });
  return known.get(file)?.chapters ?? [];
}

/** @param {string} file @param {string} text @returns {Chapter[]} */
function divided(file, text) {
  const dividers = /\{\s*chapter/i.test(text)
    ? tagsIn(text).filter(({ entry }) => entry.name === "chapter")
    : [];
  return [undefined, ...dividers].flatMap((divider, at) => {
    const [from, to] = [
      divider ? Math.min(divider.to + 1, text.length) : 0,
      dividers[at]?.from ?? text.length,
    ];
    const name = divider && readTag(text.slice(divider.from, divider.to), divider.entry).values.name?.[0];
    const id = chapterId(name ? resolved(file, unquoted(name)) : file);
    FRONT_MATTER.lastIndex = 0;
    const [matter = "", settings = ""] = FRONT_MATTER.exec(text.slice(from, to)) ?? [];
    const body = text.slice(from + matter.length, to).replace(/<!--[\s\S]*?-->/g, "");
    if (divider ? !name : dividers.length && !body.trim()) return [];
    const title = settings.match(/^title: *["']?(.*?)["']? *$/m)?.[1] || body.match(/^\s*# +(.+)/)?.[1];
    return {
      id,
      title: title?.replace(/[*_`]/g, "") ?? id.replace(/.*\//, "").replace(/^_(.+)/, "$1 (shared text)"),
      file,
      from,
      to,
      dividerAt: divider?.from,
    };
  });
}

const markdownFiles = () =>
  markdownPaths()
    .filter((path) => !path.startsWith("themes/"))
    .sort((a, b) => byName(chapterId(a), chapterId(b)));

/** Chapters and shared text, by the names of their files. */
export const allTexts = () => markdownFiles().flatMap(chaptersIn);

/** In reading order. */
export function allChapters() {
  const chapters = allTexts().filter(({ id }) => !isShared(id));
  const named = textOf(settingsFile()).match(/^(?: {0,4})start: *["']?(.+?\.(?:md|markdown))/m)?.[1];
  const first = [chapterId(named ?? ""), "start", "index"]
    .map((id) => chapters.find((one) => one.id.toLowerCase() === id.toLowerCase()))
    .find(Boolean);
  return first ? [first, ...chapters.filter((one) => one !== first)] : chapters;
}

/** The file that holds the whole story with its settings, if there is one. New chapters then go into it. */
export function onlyFile() {
  const [first, ...others] = markdownFiles().filter((path) => !isShared(path));
  const holdsAll = first && !others.length && !exists(SETTINGS_FILE) && /^story:/m.test(textOf(first));
  return about.onlyFile ?? (holdsAll ? first : undefined);
}

export const settingsFile = () => onlyFile() ?? SETTINGS_FILE;

/** @param {string} file @param {number} position */
export const chapterAt = (file, position) =>
  isMarkdown(file)
    ? chaptersIn(file).findLast(({ from, dividerAt = from }) => dividerAt <= position)
    : undefined;
