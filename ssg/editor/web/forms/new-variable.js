import { changeSettings } from "../edits.js";
import { stemFrom } from "../files/project.js";
import { story } from "../story.js";
import { dropdown, field, textBox } from "./controls.js";
import { showDialog } from "./dialog.js";

/** What an author would call each sort of variable, and how it is declared. @type {Record<string, object>} */
const SORTS = {
  "An item that readers can carry": { start: false, inventory: true, hidden: true },
  "Something that is true or false": { start: false, hidden: true },
  "A number": { start: 0 },
  "Some text": { type: "text" },
};

/** @returns {Promise<Variable | undefined>} */
export async function askForVariable() {
  let [label, sort, name] = ["", Object.keys(SORTS)[0], ""];
  const sorts = Object.keys(SORTS).map((words) => /** @type {[string, string]} */ ([words, words]));
  await showDialog({
    title: "New variable",
    help: "A variable is something that the story remembers.",
    body: [
      field(
        "Name",
        textBox("", (typed) => (label = typed.trim()), { required: true, placeholder: "Brass key" }),
      ),
      field(
        "It is",
        dropdown(sorts, sort, (chosen) => (sort = chosen)),
      ),
    ],
    confirm: "Create",
    onConfirm() {
      const stem = stemFrom(label, "value").replaceAll("-", "_");
      name = stem;
      for (let number = 2; story.outline.variables.some((one) => one.name === name); number++)
        name = `${stem}_${number}`;
      return changeSettings([
        { path: ["variables", name], value: { ...SORTS[sort], ...(label !== name && { label }) } },
      ]);
    },
  });
  return story.outline.variables.find((one) => one.name === name);
}
