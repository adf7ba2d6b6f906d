// The fields for one tag, made from its options in the table.

import { button, fill, focusFirst, make } from "../dom.js";
import { asWritten } from "../language/paths.js";
import { isQuoted, quoted, setValues, unquoted } from "../language/tags.js";
import { helpOf, labelOf } from "../language/words.js";
import { story } from "../story.js";
import { openPath } from "../text/view.js";
import { answerControl, NUMBER } from "./answers.js";
import { areaFields } from "./areas.js";
import { checkBox, dropdown, field, group, inRow, textBox } from "./controls.js";
import { assignmentControl, conditionControl } from "./formulas.js";
import { chapterPicker, filePicker, sharedTextPicker, variablePicker } from "./pickers.js";

/** @typedef {import("./controls.js").OnChange} OnChange */
/** @typedef {{required: boolean, placeholder?: string, "aria-label"?: string}} Traits */
/** @typedef {(value: string, onChange: OnChange, traits: Traits, option: TagOption) => HTMLElement} MakeControl Values are as written in a tag. */

/** Few stories need these, so they wait under More options. */
const RARE = [
  "id",
  "else",
  "fail set",
  "return",
  "once",
  "keypad",
  "exact",
  "weight",
  "given",
  "book",
  "symbols",
];

/** @param {OnChange} onChange @param {(text: string) => string} written @returns {OnChange} */
const unlessEmpty = (onChange, written) => (text) => onChange(text && written(text));

/** @type {MakeControl} */
const quotedText = (value, onChange, traits) =>
  textBox(unquoted(value), unlessEmpty(onChange, quoted), traits);

/** Digits are a number, unless they were in quotes before. @type {MakeControl} */
function textOrNumber(value, onChange, traits) {
  const isNumber = new RegExp(`^(?!0\\d)${NUMBER}$`);
  const wasCode = isQuoted(value) && isNumber.test(unquoted(value));
  return textBox(
    unquoted(value),
    unlessEmpty(onChange, (text) => (isNumber.test(text) && !wasCode ? text : quoted(text))),
    traits,
  );
}

/** @type {Record<string, MakeControl>} by type. Any other is typed as it is written. */
const CONTROLS = {
  text: quotedText,
  wording: quotedText,
  id: quotedText,
  answer: answerControl,
  "text-or-number": textOrNumber,
  number: (value, onChange, traits) =>
    textBox(value, onChange, { ...traits, class: "short", pattern: NUMBER }),
  word: (value, onChange, traits, { words }) =>
    dropdown(
      words.map((one) => [one, one]),
      value,
      onChange,
      traits,
    ),
  field: (value, onChange, traits) =>
    dropdown(
      story.outline.fields.map((one) => [one, one]),
      value,
      onChange,
      traits,
    ),
  chapter: (value, onChange, traits) =>
    chapterPicker(openPath, unquoted(value), unlessEmpty(onChange, asWritten), traits),
  "markdown-file": (value, onChange, traits) => sharedTextPicker(openPath, unquoted(value), onChange, traits),
  picture: (value, onChange, traits) =>
    filePicker("image", openPath, unquoted(value), unlessEmpty(onChange, quoted), traits),
  file: (value, onChange, traits) =>
    filePicker("text", openPath, unquoted(value), unlessEmpty(onChange, quoted), traits),
  variable: (value, onChange, traits, { name }) =>
    variablePicker(
      value.replace(/^game:/, ""),
      unlessEmpty(onChange, (chosen) => `game:${chosen}`),
      traits,
      name === "item",
    ),
  "variable-name": (value, onChange, traits) => variablePicker(value, onChange, traits),
  assignment: assignmentControl,
  "plain-assignment": assignmentControl,
};

/** @type {MakeControl} */
const asTyped = (value, onChange, traits) => textBox(value, onChange, { ...traits, spellcheck: "false" });

/**
 * @param {Tag} tag
 * @param {Tag | undefined} example whose values show in empty fields
 * @param {() => void} changed
 * @param {HTMLElement[]} passage the field for its text, which comes straight after what every such tag has
 * @returns {HTMLElement[]}
 */
export function fieldsOfTag(tag, example, changed, passage = []) {
  if (tag.isUnreadable) {
    const help = "It has a mistake that a form cannot show. Mend it here or in the text.";
    const box = textBox(tag.source ?? "", (text) => (tag.source = text), {
      required: true,
      spellcheck: "false",
    });
    return [field("As it is written", box, help), ...passage];
  }
  const options = [...tag.entry.leading, ...tag.entry.options];
  /** @param {TagOption} option */
  const isRare = ({ name, bare, required }) => RARE.includes(name) && !bare && !required && !tag.values[name];
  /** @param {TagOption} option @returns {HTMLElement[]} */
  const fieldsOf = (option) => {
    const followers = make("div", { class: "stack" });
    /** Those that can only follow it are there once it is. */
    const showFollowers = () => {
      const isGiven = !!tag.values[option.name]?.[0];
      if (!isGiven) for (const { name } of option.then) delete tag.values[name];
      if (isGiven !== followers.hasChildNodes()) fill(followers, isGiven && option.then.flatMap(fieldsOf));
    };
    const own = fieldOfOption(tag, option, example?.values[option.name] ?? [], (values) => {
      setValues(tag, option.name, values);
      showFollowers();
      changed();
    });
    showFollowers();
    return option.then.length ? [own, followers] : [own];
  };
  const rare = options.filter(isRare).flatMap(fieldsOf);
  const more = make(
    "details",
    {},
    make("summary", {}, "More options"),
    make("div", { class: "stack" }, rare),
  );
  const usual = options.filter((one) => !isRare(one));
  const first = usual.filter(
    ({ name, type, bare, required }) =>
      (bare || required || type === "picture" || name === "correct") && type !== "area",
  );
  // A box is drawn more often than it is typed.
  const rest = usual
    .filter((one) => !first.includes(one))
    .sort((a, b) => Number(a.type === "area") - Number(b.type === "area"));
  return [...first.flatMap(fieldsOf), ...passage, ...rest.flatMap(fieldsOf), ...(rare.length ? [more] : [])];
}

/** @param {Tag} tag @param {TagOption} option @param {string[]} examples @param {(values: string[]) => void} onChange */
function fieldOfOption(tag, option, examples, onChange) {
  const [type, help] = [option.type, helpOf(tag.entry, option)];
  const [label, values] = [labelOf(option), tag.values[option.name] ?? []];
  const required = option.bare || option.required;
  /** @type {OnChange} */
  const setOne = (value) => onChange([value]);
  if (type === "flag")
    return field(
      label,
      checkBox(values.length > 0, (isOn) => onChange(isOn ? [""] : [])),
      help,
    );
  if (type === "condition") return group(label, help, conditionControl(values[0] ?? "", setOne, required));
  if (type === "area")
    return make(
      "div",
      { class: required || values.length ? "" : "needs-picture" },
      group(label, "", areaFields(tag, option, setOne)),
    );
  if (option.repeats || type.endsWith("assignment"))
    return group(label, help, listOfValues(option, values, examples, onChange));
  const traits = { required, placeholder: examples[0] && unquoted(examples[0]) };
  return field(label, (CONTROLS[type] ?? asTyped)(values[0] ?? "", setOne, traits, option), help);
}

/** @param {TagOption} option @param {string[]} given @param {string[]} examples @param {(values: string[]) => void} onChange */
function listOfValues(option, given, examples, onChange) {
  const holder = make("div", { class: "stack" });
  const values =
    given.length || !option.bare ? [...given] : (examples.length ? examples : [""]).map(() => "");
  const [label, makeControl] = [labelOf(option), CONTROLS[option.type] ?? asTyped];
  /** @param {() => unknown} change @param {number} row the one to focus afterwards */
  const redraw = (change, row) => {
    change();
    onChange([...values]);
    drawRows();
    focusFirst(holder.children[row] ?? holder);
  };
  /** @param {string} value @param {number} at */
  const rowOf = (value, at) => {
    const traits = {
      required: !at,
      "aria-label": `${label} ${at + 1}`,
      placeholder: unquoted(examples[at] ?? ""),
    };
    const control = makeControl(
      value,
      (text) => onChange(Object.assign(values, { [at]: text }).slice()),
      traits,
      option,
    );
    const canGo = !option.bare || values.length > 1;
    return inRow(
      control,
      canGo && button("Remove", () => redraw(() => values.splice(at, 1), at), { class: "quiet" }),
    );
  };
  function drawRows() {
    const words = values.length ? "Add another" : `Add a ${label.toLowerCase()}`;
    const add = button(words, () => redraw(() => values.push(""), values.length));
    fill(holder, values.map(rowOf), (option.repeats || !values.length) && inRow(add));
  }
  drawRows();
  return holder;
}
