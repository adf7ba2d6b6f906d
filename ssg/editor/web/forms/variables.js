// The list of variables, and the form for one.

import { about } from "../about.js";
import { button, fill, make, refill } from "../dom.js";
import { changeSettings, readSettings, renameVariable } from "../edits.js";
import { Refusal } from "../faults.js";
import { notify } from "../notices.js";
import { build, story } from "../story.js";
import { dropdown, field, inRow, textBox } from "./controls.js";
import { showDialog } from "./dialog.js";
import { askForVariable } from "./new-variable.js";
import { asNumber, isYes, settingField } from "./setting-fields.js";
import { SAVES_WARNING } from "./settings.js";

const TYPES = /** @type {Record<string, string>} */ ({
  yesno: "True or false",
  number: "A number",
  percent: "A percentage",
  age: "A whole number from 0",
  text: "Text",
  dropdown: "One of a list",
  list: "Any of a list",
});

export async function showVariables() {
  await Promise.all([readSettings(), build()]);
  const list = make("ul", { class: "list" });
  /** @param {() => Promise<unknown>} act */
  const then = (act) => () => act().then(drawList);
  /** @param {Variable} variable */
  const rowOf = (variable) => {
    const { name, label, type, isItem } = variable;
    const words = make(
      "span",
      {},
      make("strong", {}, label || name),
      make("span", { class: "help" }, `${isItem ? "Item" : TYPES[type]} · game:${name}`),
    );
    return make(
      "li",
      {},
      words,
      button(
        "Edit",
        then(() => editVariable(variable)),
        { "aria-label": `Edit ${label || name}`, "data-key": name },
      ),
      button(
        "Delete",
        then(() => deleteVariable(variable, drawList)),
        { "aria-label": `Delete ${label || name}`, class: "quiet" },
      ),
    );
  };
  /** @returns {void} */
  const drawList = () => refill(list, story.outline.variables.map(rowOf));
  drawList();
  await showDialog({
    title: "Variables",
    help: "These are what the story remembers: the items that readers carry, scores, and what has happened.",
    body: [inRow(button("New variable", then(askForVariable))), list],
  });
}

/** What it is declared as, with each value's type. @param {Variable} variable @param {any} declared */
function typedKeys({ type }, declared) {
  const values = typeof declared === "object" ? { ...declared } : { start: declared };
  for (const key of about.variableKeys.filter(({ name }) => name in values)) {
    const kind = key.type === "value" ? type : key.type;
    if (kind === "yesno") values[key.name] = isYes(values[key.name]);
    else if (/^(number|percent|age)$/.test(kind)) values[key.name] = asNumber(values[key.name]);
  }
  return values;
}

/** @param {Variable} variable @param {() => void} afterUndo */
async function deleteVariable(variable, afterUndo) {
  const path = ["variables", variable.name];
  const value = typedKeys(variable, (await readSettings()).variables[variable.name]);
  await changeSettings([{ path, value: null }]);
  notify(
    `“${variable.label || variable.name}” is deleted. Anything that still uses it is listed under Problems.`,
    ["Undo", () => changeSettings([{ path, value }]).then(afterUndo)],
  );
}

/** @param {Variable} variable */
async function editVariable(variable) {
  const declared = (await readSettings()).variables[variable.name];
  const before = typedKeys(variable, declared);
  const values = { ...before };
  let { name, type } = variable;
  const keyFields = make("div", { class: "stack" });
  /** @param {Setting} key */
  const applies = ({ only_for }) => !only_for.length || only_for.includes(type);
  /** @param {Setting} key */
  const fieldOf = (key) => {
    const kind = { yesno: "yesno", text: "text", dropdown: "text", list: "texts" }[type] ?? "number";
    const setting = key.type === "value" ? { ...key, type: kind, default: null } : key;
    const value = typeof values[key.name] === "boolean" ? `${values[key.name]}` : values[key.name];
    if (key.type === "value" && kind === "yesno") {
      const start = dropdown(
        [
          ["false", "False"],
          ["true", "True"],
          ["", "Nothing yet"],
        ],
        value ?? "",
        (word) => (values.start = word ? word === "true" : null),
      );
      return field("Starts as", start, key.help);
    }
    return settingField(
      setting,
      value ?? undefined,
      (given) => (values[key.name] = given),
      "",
      key.type === "value" ? "Starts as" : undefined,
    );
  };
  const drawKeys = () =>
    fill(keyFields, about.variableKeys.filter((key) => key.name !== "type" && applies(key)).map(fieldOf));
  /** @param {string} chosen */
  const retype = (chosen) => {
    type = values.type = chosen;
    values.start = type === "yesno" ? false : /^(text|dropdown|list)$/.test(type) ? null : 0;
    for (const key of about.variableKeys.filter((one) => !applies(one))) values[key.name] = null;
    drawKeys();
  };
  drawKeys();
  const nameBox = textBox(name, (typed) => (name = typed), {
    required: true,
    pattern: String.raw`[\p{L}\p{M}\p{N}_]+`,
    title: "Letters, digits and _",
  });
  await showDialog({
    title: variable.label || name,
    body: [
      field("Name", nameBox, `Tags know it by this. If you change it, every use is mended. ${SAVES_WARNING}`),
      field("Type", dropdown(Object.entries(TYPES), type, retype)),
      keyFields,
    ],
    confirm: "Done",
    async onConfirm() {
      if (name !== variable.name && story.outline.variables.some((one) => one.name === name))
        throw new Refusal(`There is already a variable called ${name}.`);
      // Without a starting value, only its type says what it holds.
      if (values.start === null) values.type = type;
      await changeSettings(
        changesToDeclaration(before, values, ["variables", variable.name], typeof declared === "object"),
      );
      if (name !== variable.name) await renameVariable(variable.name, name);
    },
  });
}

/** @param {Record<string, unknown>} before @param {Record<string, unknown>} after @param {string[]} path @param {boolean} hasKeys whether it was declared the long way */
function changesToDeclaration(before, after, path, hasKeys) {
  const changed = Object.keys(after).filter(
    (key) => JSON.stringify(after[key] ?? null) !== JSON.stringify(before[key] ?? null),
  );
  if (hasKeys || !changed.length) return changed.map((key) => ({ path: [...path, key], value: after[key] }));
  const kept = Object.entries(after).filter(([, value]) => value !== null);
  return [
    { path, value: kept.length === 1 && kept[0][0] === "start" ? kept[0][1] : Object.fromEntries(kept) },
  ];
}
