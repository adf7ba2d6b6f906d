// Lists of the story's chapters, variables and files, each with a way to make a new one.

import { about } from "../about.js";
import { button, chooseFile, make } from "../dom.js";
import { isOfKind, paths } from "../files/project.js";
import { allChapters, allTexts, isShared } from "../language/chapters.js";
import { relative } from "../language/paths.js";
import { story } from "../story.js";
import { dropdown, inRow } from "./controls.js";
import { addMedia } from "./media.js";
import { askForChapter } from "./new-chapter.js";
import { askForVariable } from "./new-variable.js";

/** @typedef {import("./controls.js").OnChange} OnChange */
/** @typedef {import("./controls.js").Choice} Choice */
/** @typedef {{required?: boolean, "aria-label"?: string}} Traits */

/**
 * @param {Choice[]} choices
 * @param {string} value
 * @param {OnChange} onChange
 * @param {Traits} traits
 * @param {[words: string, create: () => Promise<Choice | undefined>]} another
 */
function picker(choices, value, onChange, traits, [words, create]) {
  const select = dropdown(traits.required ? choices : [["", "None"], ...choices], value, onChange, traits);
  const add = async () => {
    const made = await create();
    if (!made) return;
    select.append(make("option", { value: made[0] }, made[1]));
    select.value = made[0];
    select.focus();
    onChange(made[0]);
  };
  return inRow(select, button(words, add));
}

/** @param {string} origin the file that the path is written in @param {string} value @param {OnChange} onChange @param {Traits} traits */
export function chapterPicker(origin, value, onChange, traits) {
  /** @param {{id: string, title: string}} chapter @returns {Choice} */
  const choice = ({ id, title }) => [relative(origin, `${id}.md`), title];
  const create = () => askForChapter(false).then((made) => made && choice(made));
  return picker(allChapters().map(choice), value, onChange, traits, ["New chapter…", create]);
}

/** @param {string} origin @param {string} value @param {OnChange} onChange @param {Traits} traits */
export function sharedTextPicker(origin, value, onChange, traits) {
  /** @param {{id: string, title: string}} text @returns {Choice} */
  const choice = ({ id, title }) => [relative(origin, `${id}.md`), title];
  const create = () => askForChapter(true).then((made) => made && choice(made));
  const choices = allTexts()
    .filter(({ id }) => isShared(id))
    .map(choice);
  return picker(choices, value, onChange, traits, ["New text…", create]);
}

/** @param {"image" | "audio" | "text"} kind @param {string} origin @param {string} value @param {OnChange} onChange @param {Traits} traits */
export function filePicker(kind, origin, value, onChange, traits) {
  /** @param {string} path @returns {Choice} */
  const choice = (path) => [relative(origin, path), path];
  const create = async () => {
    const file = await chooseFile(about.suffixes[kind].join(","));
    const path = file && (await addMedia(file));
    return path ? choice(path) : undefined;
  };
  const choices = paths()
    .filter((path) => isOfKind(path, kind))
    .map(choice);
  return picker(choices, value, onChange, traits, [
    kind === "image" ? "Add a picture…" : "Add a file…",
    create,
  ]);
}

/** @param {Variable} variable @returns {Choice} */
export const variableChoice = ({ name, label }) => [name, label || name];

/** Its values are names, without `game:`. @param {string} value @param {OnChange} onChange @param {Traits} traits */
export function variablePicker(value, onChange, traits, wantsItem = false) {
  const create = () => askForVariable().then((made) => made && variableChoice(made));
  const offered = story.outline.variables.filter(({ isItem }) => isItem || !wantsItem);
  return picker(offered.map(variableChoice), value, onChange, traits, [
    wantsItem ? "New item…" : "New variable…",
    create,
  ]);
}
