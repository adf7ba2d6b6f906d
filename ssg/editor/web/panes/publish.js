import { fromBase64 } from "../bytes.js";
import { button, download, make, newId } from "../dom.js";
import { wordsFor } from "../faults.js";
import { fileChanged, paths, stemFrom } from "../files/project.js";
import { savingChanged } from "../files/saving.js";
import { field, textArea } from "../forms/controls.js";
import { askFirst, showDialog } from "../forms/dialog.js";
import { ask } from "../host.js";
import { notify } from "../notices.js";
import { check, story } from "../story.js";
import { copyOnDisk, verdictInWords } from "./status.js";

let edits = 0;
fileChanged.on(() => {
  edits++;
  copyOnDisk.isStale = true;
});

export async function downloadStory() {
  const editsBefore = edits;
  download(
    `${stemFrom(story.outline.title, "story")}.zip`,
    fromBase64(await ask("pack", { paths: paths() })),
  );
  copyOnDisk.isStale = edits !== editsBefore;
  savingChanged.send();
}

/** Warns first if readers would be let down. @param {string} form @param {string} name @param {string[]} names */
async function publish(form, name, names = []) {
  if (!story.isChecked) await check();
  const [mood, words] = verdictInWords();
  const why = story.problems.find(({ severity }) => severity === "error")?.message ?? "";
  const isLetDown =
    story.verdict?.isPlayed && (mood === "bad" || (mood === "doubt" && !story.verdict.winnable));
  if (
    isLetDown &&
    !(await askFirst(words, `${why} Problems, below the text, says how to mend it.`, "Publish it anyway"))
  )
    return;
  download(name, fromBase64((await ask("publish", { form, names }))[name]));
  notify(`Look for ${name} among your downloads.`);
}

/** @param {string} title @param {string} help @param {[string, () => Promise<unknown>][]} actions */
function offer(title, help, ...actions) {
  const said = make("p", { class: "help", id: newId() }, help);
  /** @param {[string, () => Promise<unknown>]} action */
  const buttonFor = ([words, act]) => {
    const control = button(
      words,
      async () => {
        if (control.ariaBusy) return;
        control.ariaBusy = "true";
        await act().catch((error) => notify(wordsFor(error)));
        control.ariaBusy = null;
      },
      { "aria-describedby": said.id },
    );
    return control;
  };
  return make(
    "section",
    { class: "card stack" },
    make("h3", {}, title),
    said,
    make("div", { class: "row" }, actions.map(buttonFor)),
  );
}

/** It outlasts the dialog, so that the key is for the same pupils as the worksheets. */
const classList = textArea("", () => {}, { spellcheck: "false" });

function offerWorksheets() {
  /** @param {string} name */
  const print = (name) => () =>
    publish(
      "worksheet",
      name,
      classList.value.split("\n").filter((line) => line.trim()),
    );
  const card = offer(
    "Worksheets",
    "This prints the questions as a plain test. With names, each pupil gets a paper of their own.",
    ["Download the worksheets", print("worksheet.html")],
    ["Download their answers", print("answers.html")],
  );
  card.lastChild?.before(
    field("Pupils’ names", classList, "Write one on each line, or paste a column from a spreadsheet."),
  );
  return card;
}

export const showPublish = () =>
  showDialog({
    title: "Publish",
    body: [
      story.isBroken &&
        make(
          "p",
          {},
          make("strong", {}, `${verdictInWords()[1]} first. `),
          "Problems, below the text, says how. Until then, only the zip can be made.",
        ),
      offer(
        "A web page",
        "One file holds the whole story. Send it to your readers, or upload it to any web host or your school’s platform.",
        ["Download the page", () => publish("page", "index.html")],
      ),
      offer(
        "A learning platform",
        "Upload this to Moodle or its like as a SCORM package. The platform then keeps each pupil’s place and marks.",
        ["Download the package", () => publish("scorm", "scorm.zip")],
      ),
      story.outline.isLinear && offerWorksheets(),
      offer(
        "Paper",
        "Open the book in your browser, and print it at 100% scale. Keep the answers for yourself.",
        ["Download the book", () => publish("paper", "book.html")],
        ["Download the answers", () => publish("paper", "answers.html")],
      ),
      offer(
        "The story’s own files",
        "Keep this zip as a copy of your work, or give it to another author. Drop it on an editor with no story in it to go on.",
        ["Download the zip", downloadStory],
      ),
    ],
  });
