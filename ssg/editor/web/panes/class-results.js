// What a class has handed in. Pupils' files are held only while this tab is open, and never join the story.

import { about } from "../about.js";
import { fromBase64, toBase64 } from "../bytes.js";
import { button, chooseFiles, download, fill, make, part } from "../dom.js";
import { wordsFor } from "../faults.js";
import { field, inRow, textArea } from "../forms/controls.js";
import { showDialog } from "../forms/dialog.js";
import { ask } from "../host.js";
import { notify } from "../notices.js";
import { afterPause } from "../signals.js";
import { story, storyChanged } from "../story.js";

/** Each one's name, and its content in base64. @type {[string, string][]} */
let handedIn = [];
let pasted = "";
let readings = 0;

const status = make("p", { role: "status" });
const outcome = make("div", { class: "stack" });
const pasteBox = textArea(
  "",
  (text) => {
    pasted = text;
    readSoon();
  },
  { spellcheck: "false" },
);

export const areResultsOpen = () => status.isConnected;

async function read() {
  const files = pasted.trim() ? [...handedIn, ["Pasted text", toBase64(pasted)]] : handedIn;
  const reading = ++readings;
  fill(outcome);
  status.textContent = files.length ? "Reading…" : "";
  if (!files.length) return;
  const made = await ask("results", { files }).catch((error) => wordsFor(error));
  if (reading !== readings) return;
  const count = `${handedIn.length} ${handedIn.length === 1 ? "file" : "files"}`;
  status.textContent =
    typeof made === "string" ? made : `Read ${count}${pasted.trim() ? " and the pasted text" : ""}.`;
  if (typeof made === "string") return;
  /** @param {string} name */
  const save = (name) => () => download(name, fromBase64(made[name]));
  const srcdoc = new TextDecoder().decode(fromBase64(made["class.html"]));
  fill(
    outcome,
    inRow(
      button("Download the page", save("class.html")),
      button("Download the spreadsheet", save("class.csv")),
    ),
    make("iframe", {
      title: "The class’s results",
      class: "class-results",
      sandbox: "allow-downloads",
      srcdoc,
    }),
  );
  outcome.scrollIntoView({ block: "start" });
}

const readSoon = afterPause(read, 300, 2000);

/** @param {File[]} files */
export async function addResults(files) {
  if (!areResultsOpen()) showClassResults();
  for (const file of files) {
    if (file.size > about.mostBytes.media)
      notify(`${file.name} is over the limit of ${about.mostBytes.media / 1e6} MB.`);
    else handedIn.push([file.name, toBase64(new Uint8Array(await file.arrayBuffer()))]);
  }
  await read();
}

/** Whether a file that was dropped on a marked story is from the class. @param {File} file */
export async function isFromTheClass(file) {
  if (!story.outline.isMarked) return false;
  if (/\.(eml|mbox|xlsx|ods|docx|zip)$/i.test(file.name)) return true;
  // In UTF-16, every other byte is zero.
  return /\.(txt|csv|tsv)$/i.test(file.name) && (await file.text()).replaceAll("\0", "").includes("ssg1.");
}

export function forgetResults() {
  [handedIn, pasted, pasteBox.value] = [[], "", ""];
  read();
}

export function showClassResults() {
  const help =
    "Drop in what your pupils sent: their downloads, their e-mails, or a form’s spreadsheet. Nothing here is kept, or sent anywhere.";
  const adders = inRow(
    button("Add files", async () => addResults(await chooseFiles("")), { class: "main" }),
    button("Start again", forgetResults, { class: "quiet" }),
  );
  showDialog({
    title: "Class results",
    help,
    body: [adders, field("Or paste result codes", pasteBox), status, outcome],
    isWide: true,
  });
  // The story may have changed since they were last read.
  read();
}

storyChanged.on(() => (part("class-results").hidden = !story.outline.isMarked));
