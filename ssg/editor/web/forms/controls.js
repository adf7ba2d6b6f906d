// The plain pieces of every form.

import { make, newId } from "../dom.js";
import { plainHelp } from "../language/words.js";

/** @typedef {(value: string) => unknown} OnChange */
/** @typedef {[value: string, words: string]} Choice */

/** A control with its label and a sentence of help. @param {string} label @param {HTMLElement} holder it, or what holds it first */
export function field(label, holder, help = "") {
  const control = /** @type {HTMLElement} */ (holder.matches("div") ? holder.firstElementChild : holder);
  const said = help && make("p", { class: "help", id: newId() }, plainHelp(help));
  control.id = newId();
  if (said) control.setAttribute("aria-describedby", said.id);
  const name = make("label", { for: control.id }, label);
  const isBox = control.matches("[type=checkbox]");
  return make("div", { class: isBox ? "field box" : "field" }, isBox ? [holder, name] : [name, holder], said);
}

/** Several controls under one name. @param {string} label @param {string} help @param {import("../dom.js").Child[]} controls */
export const group = (label, help, ...controls) =>
  make(
    "fieldset",
    { class: "field" },
    make("legend", {}, label),
    help && make("p", { class: "help" }, plainHelp(help)),
    controls,
  );

/** @param {string} value @param {OnChange} onChange @param {Record<string, any>} attributes */
export function textBox(value, onChange, attributes = {}) {
  const input = make("input", { type: "text", autocomplete: "off", ...attributes, value });
  input.oninput = () => onChange(input.value);
  return input;
}

/** @param {string} value @param {OnChange} onChange @param {Record<string, any>} attributes */
export function textArea(value, onChange, attributes = {}) {
  const area = make("textarea", attributes, value);
  const fit = () => (area.rows = Math.min(12, Math.max(2, area.value.split("\n").length + 1)));
  area.oninput = () => {
    fit();
    onChange(area.value);
  };
  fit();
  return area;
}

/** @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function checkBox(checked, onChange) {
  const input = make("input", { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return input;
}

/**
 * A value that is not among the choices is added to them, so that nothing is changed unasked.
 * @param {Choice[]} choices
 * @param {string} value
 * @param {OnChange} onChange
 * @param {Record<string, any>} attributes
 */
export function dropdown(choices, value, onChange, attributes = {}) {
  const all = choices.some(([one]) => one === value) ? choices : [[value, value || "Choose…"], ...choices];
  const options = all.map(([one, words]) => make("option", { value: one, selected: one === value }, words));
  const select = make("select", attributes, options);
  select.onchange = () => onChange(select.value);
  return select;
}

/** @param {import("../dom.js").Child[]} controls */
export const inRow = (...controls) => make("div", { class: "row" }, controls);
