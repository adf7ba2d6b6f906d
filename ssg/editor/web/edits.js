// Changes to the story that reach beyond the text under the cursor.

import {
  freePath,
  isMarkdown,
  markdownPaths,
  refuseIfTaken,
  setContent,
  stemFrom,
  textOf,
} from "./files/project.js";
import { ask } from "./host.js";
import { allChapters, allTexts, onlyFile, settingsFile } from "./language/chapters.js";
import { chapterId, folderOf, relative } from "./language/paths.js";
import {
  renamedAddress,
  withChaptersRenamed,
  withNameChanged,
  withVariableRenamed,
  withVisitsRenamed,
} from "./language/renaming.js";
import { quoted } from "./language/tags.js";
import { build } from "./story.js";

/** @returns {Promise<Record<string, any>>} as mappings, lists and text */
export async function readSettings() {
  const values = await ask("settings", { text: textOf(settingsFile()), is_chapter: !!onlyFile() });
  return (onlyFile() ? values.story : values) || {};
}

/** @param {SettingChange[]} changes */
export async function changeSettings(changes) {
  const within = onlyFile() ? ["story"] : [];
  const inFile = changes.map((change) => ({ ...change, path: [...within, ...change.path] }));
  await changeYaml(settingsFile(), () => [0, textOf(settingsFile()).length], inFile);
}

/** @param {Chapter} chapter @param {SettingChange[]} changes */
export function changeChapterSettings({ file, id }, changes) {
  const span = () => {
    const { from = 0, to = 0 } = allTexts().find((one) => one.id === id) ?? {};
    return [from, to];
  };
  return changeYaml(file, span, changes);
}

/** @param {string} file @param {() => number[]} span @param {SettingChange[]} changes */
async function changeYaml(file, span, changes) {
  if (!changes.length) return;
  const [text, [from, to]] = [textOf(file), span()];
  const changed = await ask("set", { text: text.slice(from, to), is_chapter: isMarkdown(file), changes });
  // The file may have been edited while the workbench was at work.
  if (textOf(file) !== text) return changeYaml(file, span, changes);
  setContent(file, text.slice(0, from) + changed + text.slice(to));
  await build();
}

/**
 * The fewest changes that turn one value into another, so that the comments between them stay.
 * @param {any} before as it was read, in text
 * @param {any} after
 * @param {string[]} path
 * @returns {SettingChange[]}
 */
export function changesBetween(before, after, path) {
  const areMappings = [before, after].every((one) => one?.constructor === Object);
  const areLikeLists = [before, after].every(Array.isArray) && before.length === after.length;
  if (areMappings || areLikeLists)
    return (
      Object.keys({ ...after, ...before })
        .flatMap((key) => changesBetween(before[key], after[key], [...path, key]))
        // A mapping that lost its last key first would lose its place.
        .sort((a, b) => Number(a.value === null) - Number(b.value === null))
    );
  const isSame =
    [before, after].every((one) => typeof (one ?? "") !== "object") &&
    `${before ?? null}` === `${after ?? null}`;
  return isSame ? [] : [{ path, value: after ?? null }];
}

/** An id that no chapter has. @param {string} wanted */
export function freeId(wanted) {
  const taken = new Set(allTexts().map(({ id }) => id.toLowerCase()));
  let id = chapterId(freePath(wanted, ".md"));
  for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${wanted}-${number}`;
  return id;
}

/** One that comes last where chapters are numbered. @param {string} title */
export function idForTitle(title) {
  const numbers = allChapters().flatMap(({ id }) => id.match(/^\d+(?=-|$)/)?.map(Number) ?? []);
  const number = numbers.length && !onlyFile() ? `${Math.max(...numbers) + 1}-` : "";
  return freeId(number + stemFrom(title, "chapter"));
}

/** @param {string} id @param {string} text */
export function addChapter(id, text) {
  const file = onlyFile();
  if (file)
    return setContent(file, `${textOf(file).trimEnd()}\n\n{chapter ${quoted(relative(file, id))}}\n${text}`);
  refuseIfTaken([`${id}.md`]);
  setContent(`${id}.md`, text);
}

/** @param {Chapter} chapter @returns {() => void} what undoes it */
export function deleteChapter({ file, from, to, dividerAt }) {
  const text = textOf(file);
  const start = dividerAt ?? from;
  const rest = text.slice(0, start) + text.slice(to);
  setContent(file, rest.trim() ? rest : null);
  return () => {
    const now = textOf(file);
    const at = now.startsWith(text.slice(0, start)) ? start : now.length;
    setContent(file, now.slice(0, at) + text.slice(start, to) + now.slice(at));
  };
}

/** In its heading, if that is where its title comes from. @param {string} id @param {string} title */
export async function retitleChapter(id, title) {
  const chapter = allTexts().find((one) => one.id === id);
  if (!chapter) return;
  const { file, from, to } = chapter;
  const [whole, heading] = [textOf(file), `# ${chapter.title}`];
  const lines = whole.slice(from, to).split("\n");
  const at = lines.some((line) => line.startsWith("title:")) ? -1 : lines.indexOf(heading);
  if (at < 0) return changeChapterSettings(chapter, [{ path: ["title"], value: title }]);
  lines[at] = `# ${title}`;
  setContent(file, whole.slice(0, from) + lines.join("\n") + whole.slice(to));
}

/** @param {Map<string, string>} ids the new one by the old. Each stays in its folder. */
export async function renameChapters(ids) {
  const settings = await readSettings();
  /** @type {Map<string, string | null>} */
  const changed = new Map();
  /** @param {string} file */
  const renamed = (file) =>
    (ids.get(chapterId(file)) ?? chapterId(file)) + file.slice(chapterId(file).length);
  const moving = markdownPaths().filter((file) => renamed(file) !== file);
  refuseIfTaken(moving.map(renamed), moving);
  for (const file of moving) changed.set(file, null);
  for (const file of markdownPaths())
    changed.set(renamed(file), withChaptersRenamed(file, textOf(file), ids));
  const changes = settingsThatDiffer(settings, (text, key) =>
    key === "if"
      ? withVisitsRenamed(text, ids)
      : (/^(to|start|notebook|examine)$/.test(key) && renamedAddress("", text, ids)) || text,
  );
  const [first] = allChapters();
  const firstId = ids.get(first.id) ?? first.id;
  for (const [file, text] of changed) setContent(file, text);
  // It came first by its name.
  if (!settings.start && allChapters()[0].id !== firstId)
    changes.push({ path: ["start"], value: `${firstId}.md` });
  await changeSettings(changes);
}

/** @param {string} old @param {string} name */
export async function renameVariable(old, name) {
  const settings = await readSettings();
  const changes = settingsThatDiffer(settings, (text, key) =>
    key === "if" ? withNameChanged(text, old, name) : text,
  );
  for (const file of markdownPaths()) setContent(file, withVariableRenamed(textOf(file), old, name));
  await changeSettings([...changes, { path: ["variables", old], name }]);
}

/**
 * A variable's starting value is left alone, whatever it looks like.
 * @param {any} values
 * @param {(text: string, key: string) => string} change
 * @param {string[]} path
 * @returns {SettingChange[]}
 */
function settingsThatDiffer(values, change, path = []) {
  const key = path.at(-1) ?? "";
  if (typeof values !== "string")
    return Object.entries(values).flatMap(([name, value]) =>
      settingsThatDiffer(value, change, [...path, name]),
    );
  const isValue = /^(labels|player)$/.test(path[0]) || (path[0] === "variables" && path[2] !== "examine");
  const value = isValue ? values : change(values, key);
  return value === values ? [] : [{ path, value }];
}

/**
 * How to put a chapter before the one above it. Files come in the order of their names, so they are numbered.
 * @param {Chapter} upper
 * @param {Chapter} lower
 * @returns {{renames: number, apply: () => Promise<void>} | undefined} nothing if they are in different folders or files
 */
export function planToSwap(upper, lower) {
  const chapters = allChapters();
  if (
    upper === chapters[0] &&
    (upper.file !== lower.file || /^(start|index)$/i.test(upper.id) || upper.dividerAt === undefined)
  )
    return { renames: 0, apply: () => changeSettings([{ path: ["start"], value: `${lower.id}.md` }]) };
  if (upper.file === lower.file && upper.dividerAt !== undefined && lower.dividerAt !== undefined) {
    const text = textOf(upper.file);
    const [above, below] = [
      text.slice(upper.dividerAt, lower.dividerAt),
      text.slice(lower.dividerAt, lower.to),
    ];
    const swapped =
      text.slice(0, upper.dividerAt) + below.replace(/\n*$/, "\n\n") + above + text.slice(lower.to);
    return { renames: 0, apply: async () => setContent(upper.file, swapped) };
  }
  const folder = folderOf(upper.id);
  if (folder !== folderOf(lower.id) || upper.dividerAt !== undefined || lower.dividerAt !== undefined) return;
  const row = chapters
    .filter(
      ({ id, dividerAt }) =>
        folderOf(id) === folder && dividerAt === undefined && !/^(start|index)$/i.test(id),
    )
    .map((one) => (one === upper ? lower : one === lower ? upper : one));
  const numbered = row.map(({ id }, at) => {
    const words = id.slice(folder.length).replace(/^\d+[-_ ]?/, "");
    return /** @type {[string, string]} */ ([id, `${folder}${at + 1}${words && `-${words}`}`]);
  });
  const ids = new Map(numbered.filter(([old, id]) => old !== id));
  return { renames: ids.size, apply: () => renameChapters(ids) };
}
