// Fields for settings, made from their entries in the table. Values come as text, and go back with their types.

import { about } from "../about.js";
import { button, fill, focusFirst, make } from "../dom.js";
import { paths } from "../files/project.js";
import { capitalised } from "../language/words.js";
import { checkBox, dropdown, field, group, inRow, textArea, textBox } from "./controls.js";
import { conditionControl } from "./formulas.js";
import { chapterPicker, filePicker, sharedTextPicker } from "./pickers.js";

/** @typedef {(value: unknown) => void} OnSet Null removes the setting. */

const LABELS = /** @type {Record<string, string>} */ ({
  html: "Allow HTML",
  autostart: "Begin at once",
  undo: "Readers may go back",
  linear: "Next and Previous",
  gated: "Puzzles bar the way on",
  whenever: "Rules",
  player: "Players’ fields",
  if: "When",
  to: "Leads to",
  inventory: "Readers carry it",
  examine: "Text to examine",
  min: "Least",
  max: "Most",
  pass: "Pass mark",
  counts: "Which answer counts",
  answers: "Show the right answers",
  form: "Your form or e-mail address",
});

/** @param {unknown} value */
export const isYes = (value) => /^(true|yes)$/i.test(`${value}`);

/** @param {string} text */
export const asNumber = (text) => (/^-?(0|[1-9]\d*)(\.\d*[1-9])?$/.test(text) ? Number(text) : text);

/** @param {string[]} words @returns {[string, string][]} */
const orUsual = (words) => [
  ["", "As usual"],
  ...words.map((word) => /** @type {[string, string]} */ ([word, capitalised(word)])),
];

const themes = () => [
  ...new Set([...about.themes, ...paths().flatMap((path) => path.match(/^themes\/([^/]+)\//)?.[1] ?? [])]),
];

/**
 * @param {Setting} setting
 * @param {any} value
 * @param {OnSet} onSet
 * @param {string} origin the file that its paths are relative to
 * @param {string} [label]
 * @returns {HTMLElement}
 */
export function settingField(
  setting,
  value,
  onSet,
  origin = "",
  label = LABELS[setting.name] ?? capitalised(setting.name),
) {
  const { name, type, help } = setting;
  const text = typeof value === "string" || typeof value === "number" ? `${value}` : "";
  /** @param {string} typed */
  const setText = (typed) => onSet(typed || null);
  if (type === "timer") return group(label, help, mappingFields(setting, value, onSet));
  if (type === "marking") return group(label, help, markingFields(setting, value, onSet));
  if (type === "rules")
    return group(label, help, listOfRules(setting, Array.isArray(value) ? value : [], onSet));
  if (type === "condition") return group(label, "", conditionControl(text, setText, true));
  if (type === "yesno" && setting.default !== null) {
    const box = checkBox(value === undefined ? !!setting.default : isYes(value), (isOn) =>
      onSet(isOn === setting.default ? null : isOn),
    );
    return field(label, box, help);
  }
  /** @type {Record<string, () => HTMLElement>} */
  const controls = {
    yesno: () =>
      dropdown(orUsual(["yes", "no"]), text && (isYes(text) ? "yes" : "no"), (word) =>
        onSet(word ? word === "yes" : null),
      ),
    word: () => dropdown(orUsual(setting.words), text, setText),
    chapter: () => chapterPicker(origin, text, setText, {}),
    "markdown-file": () => sharedTextPicker(origin, text, setText, {}),
    picture: () => filePicker("image", origin, text, setText, {}),
    sound: () => filePicker("audio", origin, text, setText, {}),
    number: () =>
      textBox(text, (typed) => onSet(typed ? asNumber(typed) : null), {
        class: "short",
        pattern: String.raw`-?\d*\.?\d+`,
      }),
    texts: () => textArea(Array.isArray(value) ? value.join("\n") : "", (typed) => onSet(linesIn(typed))),
    labels: () => pairsArea(value, onSet),
  };
  Object.assign(controls, { minutes: controls.number, fields: controls.labels });
  const control = name === "theme" ? dropdown(orUsual(themes()), text, setText) : controls[type]?.();
  const how =
    { texts: " Write one on each line.", labels: " Write each on a line, as name = value." }[
      type === "fields" ? "labels" : type
    ] ?? "";
  return field(label, control ?? textBox(text, setText), help + how);
}

/** @param {string} text */
const linesIn = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @param {any} value @param {OnSet} onSet */
function pairsArea(value, onSet) {
  const lines = Object.entries(value || {}).map((pair) => pair.join(" = "));
  return textArea(lines.join("\n"), (typed) => {
    const pairs = linesIn(typed).map((line) => /** @type {string[]} */ (line.match(/^(.*?) *(?:= *(.*))?$/)));
    onSet(pairs.length ? Object.fromEntries(pairs.map(([, name, text = ""]) => [name, text])) : null);
  });
}

/** @param {string} type @param {unknown} value which may still be the text that it was read as */
const withType = (type, value) =>
  /minutes|number/.test(type) ? asNumber(`${value}`) : type === "yesno" ? isYes(value) : value;

/** It is `true` until one of its keys is set. @param {Setting} setting @param {any} value @param {OnSet} onSet */
function markingFields(setting, value, onSet) {
  let keys = typeof value === "object" ? value : null;
  const details = mappingFields(setting, value, (given) => {
    keys = given;
    onSet(keys ?? true);
  });
  details.hidden = !keys && !isYes(value);
  const box = checkBox(!details.hidden, (isOn) => {
    details.hidden = !isOn;
    onSet(isOn ? (keys ?? true) : null);
  });
  return make("div", { class: "stack" }, field("Give marks", box), details);
}

/** @param {Setting} setting @param {any} value @param {OnSet} onSet */
function mappingFields({ keys }, value, onSet) {
  const values = { ...(typeof value === "object" && value) };
  /** @param {Setting} key */
  const fieldOf = (key) =>
    settingField(key, values[key.name], (given) => {
      values[key.name] = given;
      const kept = keys.flatMap(({ name, type }) =>
        values[name] || values[name] === 0 ? [[name, withType(type, values[name])]] : [],
      );
      onSet(kept.length ? Object.fromEntries(kept) : null);
    });
  return make("div", { class: "stack" }, keys.map(fieldOf));
}

/** @param {Setting} setting @param {any[]} given @param {OnSet} onSet */
function listOfRules(setting, given, onSet) {
  const [holder, rules] = [make("div", { class: "stack" }), [...given]];
  const changed = () => onSet(rules.some(Boolean) ? rules.filter(Boolean) : null);
  /** @param {() => unknown} change @param {number} row the one to focus afterwards */
  const redraw = (change, row) => {
    change();
    changed();
    drawRules();
    focusFirst(holder.children[row] ?? holder);
  };
  /** @param {any} rule @param {number} at */
  const cardOf = (rule, at) =>
    make(
      "fieldset",
      { class: "card stack" },
      make("legend", {}, `Rule ${at + 1}`),
      mappingFields(setting, rule, (value) => {
        rules[at] = value;
        changed();
      }),
      button("Remove", () => redraw(() => rules.splice(at, 1), at), {
        class: "quiet card-remove",
        "aria-label": "Remove this rule",
      }),
    );
  const drawRules = () =>
    fill(
      holder,
      rules.map(cardOf),
      inRow(button("Add a rule", () => redraw(() => rules.push(null), rules.length))),
    );
  drawRules();
  return holder;
}
