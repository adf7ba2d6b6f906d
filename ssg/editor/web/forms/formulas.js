// Conditions and assignments, built from lists. One that lists cannot express is shown as its formula.

import { button, fill, focusFirst, make } from "../dom.js";
import { allChapters } from "../language/chapters.js";
import { isQuoted, QUOTED, quoted, unquoted } from "../language/tags.js";
import { story } from "../story.js";
import { dropdown, inRow, textBox } from "./controls.js";
import { variableChoice, variablePicker } from "./pickers.js";

/** @typedef {import("./controls.js").OnChange} OnChange */
/** @typedef {import("./controls.js").Choice} Choice */
/** @typedef {{subject: string, test: string, value: string}} Term `test` is a comparison, "not" or nothing. */

const NAME = String.raw`[\p{L}\p{M}\p{N}_]+`;
const SUBJECT = String.raw`game:${NAME}|(?:SOLVED|VISITED)\("[^"\\]*"\)|HAS\(game:${NAME}; "[^"\\]*"\)`;
const TERM = new RegExp(
  String.raw`^(?:(not) +(${SUBJECT})|(${SUBJECT})(?: *(!=|<=|>=|=|<|>) *(-?[\d.]+|"[^"\\]*"))?)$`,
  "u",
);
const ASSIGNMENT = new RegExp(`^game:(${NAME}) *([+-]?=) *(.*)$`, "u");

/** @type {Record<string, Choice[]>} */
const TESTS = {
  item: [
    ["", "is carried"],
    ["not", "is not carried"],
  ],
  yesno: [
    ["", "is true"],
    ["not", "is false"],
  ],
  SOLVED: [
    ["", "is solved or taken"],
    ["not", "is not solved or taken"],
  ],
  HAS: [
    ["", "is in the list"],
    ["not", "is not in the list"],
  ],
  VISITED: [
    ["", "has been visited"],
    ["not", "has not been visited"],
  ],
  text: [
    ["=", "is"],
    ["!=", "is not"],
  ],
  number: [
    [">=", "is at least"],
    ["<=", "is at most"],
    ["=", "is"],
    ["!=", "is not"],
    [">", "is more than"],
    ["<", "is less than"],
  ],
};

/** @type {Choice[]} */
const LIST_CHANGES = [
  ["+=", "gains"],
  ["-=", "loses"],
];

/** @param {string} name */
const variableNamed = (name) => story.outline.variables.find((one) => one.name === name);

/** @param {Variable | undefined} variable */
function sortOf(variable) {
  if (variable?.type === "list") return "list";
  if (variable?.type === "yesno") return variable.isItem ? "item" : "yesno";
  return variable && /^(text|dropdown)$/.test(variable.type) ? "text" : "number";
}

/** @param {string} subject */
const sortOfSubject = (subject) =>
  subject.match(/^[A-Z]+/)?.[0] ?? sortOf(variableNamed(subject.slice("game:".length)));

/** A value of a number or a text. @param {Variable | undefined} variable @param {string} value @param {OnChange} onChange */
function valueControl(variable, value, onChange) {
  const traits = { "aria-label": "Value" };
  if (variable?.options.length)
    return dropdown(
      variable.options.map((one) => [quoted(one), one]),
      value,
      onChange,
      { ...traits, required: true },
    );
  if (sortOf(variable) === "text" && isQuoted(value))
    return textBox(unquoted(value), (typed) => onChange(quoted(typed)), traits);
  return textBox(value, onChange, { ...traits, required: true, class: "short" });
}

/** @param {Variable | undefined} variable */
const firstValueOf = (variable) =>
  ({
    text: quoted(variable?.options[0] ?? ""),
    list: quoted(variable?.options[0] ?? ""),
    number: "1",
    item: "true",
    yesno: "true",
  })[sortOf(variable)];

/** @param {string} formula @returns {{terms: Term[], joint: string} | undefined} */
function termsIn(formula) {
  const joints = [...formula.matchAll(new RegExp(String.raw`${QUOTED}|\s(and|or)\s`, "g"))].filter(
    (one) => one[1],
  );
  const starts = [0, ...joints.map((one) => one.index + one[0].length)];
  const found = starts.map((start, at) => TERM.exec(formula.slice(start, joints[at]?.index).trim()));
  if (!formula) return { terms: [], joint: "and" };
  if (found.includes(null) || joints.some((one) => one[1] !== joints[0][1])) return;
  const terms = found.map((one) => ({
    subject: one?.[2] ?? one?.[3] ?? "",
    test: one?.[1] ?? one?.[4] ?? "",
    value: one?.[5] ?? "",
  }));
  return { terms, joint: joints[0]?.[1] ?? "and" };
}

/** @param {Term} term */
const termText = ({ subject, test, value }) =>
  test === "not" ? `not ${subject}` : `${subject} ${test} ${value}`.trim();

/** @returns {Choice[]} */
const subjects = () => [
  ...story.outline.variables
    .filter(({ type }) => type === "list")
    .flatMap(({ name, label, options }) =>
      options.map((one) => /** @type {Choice} */ ([`HAS(game:${name}; ${quoted(one)})`, `${label}: ${one}`])),
    ),
  ...story.outline.variables
    .filter(({ type }) => type !== "list")
    .map(variableChoice)
    .map(([name, words]) => /** @type {Choice} */ ([`game:${name}`, words])),
  ...story.outline.ids.map(
    (id) => /** @type {Choice} */ ([`SOLVED(${quoted(id)})`, `Puzzle or choice: ${id}`]),
  ),
  ...allChapters().map(
    ({ id, title }) => /** @type {Choice} */ ([`VISITED(${quoted(id)})`, `Chapter: ${title}`]),
  ),
];

/** @param {Term} term @param {() => void} changed @param {() => void} remove */
function termRow(term, changed, remove) {
  const rest = make("span", { class: "row" });
  const variable = () => variableNamed(term.subject.slice("game:".length));
  /** @param {keyof Term} key @returns {OnChange} */
  const setting = (key) => (value) => {
    term[key] = value;
    changed();
  };
  const drawRest = () =>
    fill(
      rest,
      term.subject &&
        dropdown(TESTS[sortOfSubject(term.subject)], term.test, setting("test"), { "aria-label": "Test" }),
      /[<=>]/.test(term.test) && valueControl(variable(), term.value, setting("value")),
    );
  /** @type {OnChange} */
  const choose = (subject) => {
    term.subject = subject;
    term.test = TESTS[sortOfSubject(subject)][0][0];
    term.value = term.test && firstValueOf(variable());
    drawRest();
    changed();
  };
  drawRest();
  const subject = dropdown(subjects(), term.subject, choose, {
    "aria-label": "What to test",
    required: true,
  });
  return inRow(subject, rest, button("Remove", remove, { class: "quiet" }));
}

/** @param {string} formula @param {OnChange} onChange @param {boolean} isRequired */
export function conditionControl(formula, onChange, isRequired) {
  const holder = make("div", { class: "stack" });
  const parsed = termsIn(formula);
  /** @param {string} text */
  const asFormula = (text) =>
    fill(
      holder,
      textBox(text, onChange, { "aria-label": "Formula", spellcheck: "false", required: isRequired }),
    );
  if (!parsed) {
    asFormula(formula);
    return holder;
  }
  const { terms } = parsed;
  const newTerm = () => terms.push({ subject: "", test: "", value: "" });
  const text = () =>
    terms
      .filter(({ subject }) => subject)
      .map(termText)
      .join(` ${parsed.joint} `);
  /** @param {() => unknown} change @param {number} row the one to focus afterwards */
  const redraw = (change, row) => {
    change();
    onChange(text());
    drawTerms();
    focusFirst(holder.querySelectorAll(":scope > .row")[row] ?? holder);
  };
  /** @type {OnChange} */
  const join = (joint) => {
    parsed.joint = joint;
    onChange(text());
  };
  const toFormula = () => {
    asFormula(text());
    focusFirst(holder);
  };
  function drawTerms() {
    if (isRequired && !terms.length) newTerm();
    fill(
      holder,
      terms.length > 1 &&
        dropdown(
          [
            ["and", "All of these"],
            ["or", "At least one of these"],
          ],
          parsed?.joint ?? "",
          join,
          { "aria-label": "How many must hold" },
        ),
      terms.map((term, at) =>
        termRow(
          term,
          () => onChange(text()),
          () => redraw(() => terms.splice(at, 1), at),
        ),
      ),
      inRow(
        button("Add a condition", () => redraw(newTerm, terms.length)),
        terms.length > 0 && button("Write it as a formula", toFormula, { class: "quiet" }),
      ),
    );
  }
  drawTerms();
  return holder;
}

/** @param {string} formula @param {OnChange} onChange */
export function assignmentControl(formula, onChange) {
  const found = ASSIGNMENT.exec(formula);
  if (formula && !found) return textBox(formula, onChange, { "aria-label": "Formula", spellcheck: "false" });
  let [name, operator, value] = found?.slice(1) ?? ["", "=", ""];
  const rest = make("span", { class: "row" });
  const changed = () => onChange(name && `game:${name} ${operator} ${value}`);
  /** @type {OnChange} */
  const setValue = (typed) => {
    value = typed;
    changed();
  };
  /** @type {OnChange} */
  const setOperator = (chosen) => {
    operator = chosen;
    changed();
  };
  const drawRest = () => {
    const sort = sortOf(variableNamed(name));
    const [yes, no] =
      sort === "item" ? ["is given to the reader", "is taken away"] : ["becomes true", "becomes false"];
    /** @type {Choice[]} */
    const operators = [
      ["=", "becomes"],
      ["+=", "goes up by"],
      ["-=", "goes down by"],
    ];
    if (!name) fill(rest);
    else if (sort === "item" || sort === "yesno")
      fill(
        rest,
        dropdown(
          [
            ["true", yes],
            ["false", no],
          ],
          value,
          setValue,
          { "aria-label": "What happens to it" },
        ),
      );
    else {
      const how = dropdown(
        sort === "list" ? LIST_CHANGES : operators.slice(0, sort === "text" ? 1 : 3),
        operator,
        setOperator,
        {
          "aria-label": "What happens to it",
        },
      );
      fill(rest, how, valueControl(variableNamed(name), value, setValue));
    }
  };
  /** @type {OnChange} */
  const choose = (chosen) => {
    [name, value] = [chosen, firstValueOf(variableNamed(chosen))];
    operator = /number|list/.test(sortOf(variableNamed(name))) ? "+=" : "=";
    drawRest();
    changed();
  };
  drawRest();
  const row = variablePicker(name, choose, { required: true, "aria-label": "Variable" });
  row.firstElementChild?.after(rest);
  return row;
}
