// The settings of the story, and of one chapter.

import { about } from "../about.js";
import { make } from "../dom.js";
import {
  changeChapterSettings,
  changeSettings,
  changesBetween,
  readSettings,
  renameChapters,
  retitleChapter,
} from "../edits.js";
import { Refusal } from "../faults.js";
import { stemFrom, textOf } from "../files/project.js";
import { ask } from "../host.js";
import { allTexts, isShared } from "../language/chapters.js";
import { folderOf } from "../language/paths.js";
import { dropdown, field, textBox } from "./controls.js";
import { showDialog } from "./dialog.js";
import { ENDINGS } from "./new-chapter.js";
import { settingField } from "./setting-fields.js";

const COMMON = [
  "title",
  "author",
  "description",
  "cover",
  "theme",
  "language",
  "marking",
  "timer",
  "notebook",
];

export const SAVES_WARNING =
  "If you have already published this story, readers who are part of the way through may lose some progress.";

/** Fields for some settings, which note each change. @param {Record<string, any>} values @param {string} origin */
function changeNoter(values, origin = "") {
  /** @type {Map<string, SettingChange[]>} */
  const changes = new Map();
  /** @param {string} name @param {unknown} value */
  const note = (name, value) => changes.set(name, changesBetween(values[name], value, [name]));
  return {
    note,
    changes: () => [...changes.values()].flat(),
    /** @param {Setting} setting */
    fieldOf: (setting) =>
      settingField(setting, values[setting.name], (value) => note(setting.name, value), origin),
  };
}

/** @param {HTMLElement[]} fields */
const more = (fields) =>
  make("details", {}, make("summary", {}, "More settings"), make("div", { class: "stack" }, fields));

export async function showSettings() {
  const { fieldOf, changes } = changeNoter(await readSettings());
  const settings = about.storySettings.filter(({ type }) => type !== "variables");
  await showDialog({
    title: "Settings",
    body: [
      ...settings.filter(({ name }) => COMMON.includes(name)).map(fieldOf),
      more(settings.filter(({ name }) => !COMMON.includes(name)).map(fieldOf)),
    ],
    confirm: "Done",
    isUnchanged: () => !changes().length,
    onConfirm: () => changeSettings(changes()),
  });
}

/** @param {Chapter} chapter */
export async function showChapterSettings(chapter) {
  const text = textOf(chapter.file).slice(chapter.from, chapter.to);
  const values = await ask("settings", { text, is_chapter: true });
  const { fieldOf, note, changes } = changeNoter(values, chapter.file);
  const ending = dropdown(ENDINGS, values.ending ?? "", (chosen) => note("ending", chosen || null));
  await showDialog({
    title: `Settings of “${chapter.title}”`,
    body: [
      field("Is it an ending?", ending),
      ...about.chapterSettings
        .filter(({ name, type }) => type !== "settings" && name !== "ending")
        .map(fieldOf),
    ],
    confirm: "Done",
    onConfirm: () => changeChapterSettings(chapter, changes()),
  });
}

/** @param {Chapter} chapter @returns {Promise<string | undefined>} its new id */
export async function askToRename(chapter) {
  const { id } = chapter;
  const folder = folderOf(id);
  let { title } = chapter;
  let name = id.slice(folder.length);
  const newId = () => folder + (isShared(id.slice(folder.length)) ? "_" : "") + stemFrom(name, "chapter");
  const isChanged = () => name !== id.slice(folder.length) && newId() !== id;
  const help = `Readers do not see this. Every link to it will be mended. ${SAVES_WARNING}`;
  const isConfirmed = await showDialog({
    title: "Rename",
    body: [
      !isShared(id) &&
        field(
          "Title",
          textBox(title, (typed) => (title = typed.trim()), { required: true }),
        ),
      field(
        "Name of its file",
        textBox(name, (typed) => (name = typed), { required: true }),
        help,
      ),
    ],
    confirm: "Rename",
    async onConfirm() {
      if (title && title !== chapter.title) await retitleChapter(id, title);
      if (!isChanged()) return;
      if (allTexts().some((one) => one.id.toLowerCase() === newId()))
        throw new Refusal(`There is already a chapter called ${newId()}.`);
      await renameChapters(new Map([[id, newId()]]));
    },
  });
  return isConfirmed && isChanged() ? newId() : undefined;
}
