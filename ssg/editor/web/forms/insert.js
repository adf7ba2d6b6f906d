// Putting something new into the text, and opening the form of what is there.

import { about } from "../about.js";
import { make, newId } from "../dom.js";
import { isMarkdown, isOfKind } from "../files/project.js";
import { blockAt, hasOwnForm, newBlock, tagsIn } from "../language/blocks.js";
import { onlyFile } from "../language/chapters.js";
import { relative } from "../language/paths.js";
import { entryFor, quoted } from "../language/tags.js";
import { plainHelp, titleOf } from "../language/words.js";
import { GutterMarker, gutter, keymap } from "../libraries.js";
import { notify } from "../notices.js";
import { insertAtCursor } from "../text/formatting.js";
import { forChapters, openPath, replaceText, view } from "../text/view.js";
import { showBlockForm } from "./block-form.js";
import { checkBox, field, textBox } from "./controls.js";
import { showDialog } from "./dialog.js";
import { offerToGate } from "./gating.js";
import { addMedia, thumbnailOf } from "./media.js";
import { chapterPicker } from "./pickers.js";

/** @param {TagEntry} entry */
function groupOf({ name, is_puzzle }) {
  if (is_puzzle || name === "pool") return "Puzzles";
  if (/^(scene|choice|fork|reveal|goto|chat|draw)$/.test(name)) return "Rooms and choices";
  return /^(set|if|game:|show|ask)$/.test(name) ? "What the story remembers" : "More";
}

/** @returns {Promise<TagEntry | undefined>} */
async function chooseTag() {
  /** @type {TagEntry | undefined} */
  let chosen;
  const entries = about.tags.filter(
    ({ inside, name }) => !inside.length && (name !== "chapter" || onlyFile()),
  );
  /** @param {() => void} close */
  const body = (close) => {
    /** @param {TagEntry} entry */
    const tile = (entry) => {
      const [title, help] = [
        titleOf(entry),
        make("span", { class: "help", id: newId() }, plainHelp(entry.help)),
      ];
      const onclick = () => {
        chosen = entry;
        close();
      };
      const traits = {
        type: "button",
        class: "tile",
        "aria-label": title,
        "aria-describedby": help.id,
        onclick,
      };
      return make("button", traits, make("strong", {}, title), help);
    };
    const sections = ["Rooms and choices", "Puzzles", "What the story remembers", "More"].map((name) =>
      make(
        "section",
        {},
        make("h3", {}, name),
        make("div", { class: "tiles" }, entries.filter((one) => groupOf(one) === name).map(tile)),
      ),
    );
    const tiles = sections.flatMap((section) => [
      .../** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll(".tile")),
    ]);
    /** @param {string} words */
    const narrow = (words) => {
      for (const one of tiles)
        one.hidden = !one.textContent?.toLowerCase().includes(words.trim().toLowerCase());
      for (const section of sections) section.hidden = !section.querySelector(".tile:not([hidden])");
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      const shown = tiles.filter((one) => !one.hidden);
      (
        shown.find((one) => one.ariaLabel?.toLowerCase().startsWith(search.value.toLowerCase())) ?? shown[0]
      )?.click();
    };
    const search = textBox("", narrow, { "aria-label": "Find", placeholder: "Find…", onkeydown });
    return [search, ...sections];
  };
  await showDialog({ title: "Insert", body, isWide: true });
  return chosen;
}

/** @type {import("./block-form.js").AskForBlock} */
async function askForBlock() {
  const entry = await chooseTag();
  const text = entry && (await showBlockForm(newBlock(entry), "Insert", askForBlock));
  return text ? { text, isInSentence: /^(show|clues|\w+:)$/.test(entry.name) } : undefined;
}

export async function insertBlock() {
  const made = await askForBlock();
  if (!made) return;
  insertAtCursor(made.text, made.isInSentence);
  offerToGate(openPath, made.text, view.state.selection.main.head);
}

/** @param {number} position */
export async function editBlock(position = view.state.selection.main.head) {
  const found = blockAt(view.state.doc.toString(), position);
  if (!found) return notify("Put the cursor in a puzzle or another tag first.");
  const { block, from, to } = found;
  const [path, before] = [openPath, view.state.sliceDoc(from, to)];
  const text = await showBlockForm(block, "Done", askForBlock);
  if (text === undefined || text === before) return view.focus();
  // The form may have added a variable above it, or another program may have changed the file.
  const now = path === openPath ? view.state.doc.toString() : "";
  const places = tagsIn(now)
    .map((one) => one.from)
    .filter((at) => now.startsWith(before, at));
  const [at] = places.sort((a, b) => Math.abs(a - from) - Math.abs(b - from));
  if (at === undefined) {
    insertAtCursor(text, false);
    return notify(
      "That block was changed somewhere else meanwhile, so your version has been put in as well.",
    );
  }
  replaceText(at, at + before.length, text);
  view.focus();
}

export async function insertLink() {
  const { from, to } = view.state.selection.main;
  let [words, chapter, address] = [view.state.sliceDoc(from, to), "", ""];
  const web = textBox("", (typed) => (address = typed), { type: "url", placeholder: "https://" });
  const isConfirmed = await showDialog({
    title: "Link",
    body: [
      field(
        "Words",
        textBox(words, (typed) => (words = typed), { required: true }),
      ),
      field(
        "Leads to",
        chapterPicker(openPath, "", (path) => (chapter = path), {}),
      ),
      field("Or to a web page", web),
    ],
    confirm: "Insert",
  });
  const target = address || chapter;
  if (isConfirmed)
    insertAtCursor(`[${escaped(words)}](${/[\s()]/.test(target) ? `<${target}>` : target})`, true);
}

/** @param {string} words */
const escaped = (words) => words.replace(/[[\]]/g, "\\$&");

/** @param {File} file */
export async function insertMedia(file) {
  if (!isMarkdown(openPath)) return notify("Open a chapter first, and then add the file to it.");
  const path = await addMedia(file);
  if (!path || isOfKind(path, "text")) return;
  const isPicture = isOfKind(path, "image");
  let [description, isRoom] = ["", false];
  const help = `Say what matters in it, for readers who cannot ${isOfKind(path, "audio") ? "hear" : "see"} it.`;
  const isConfirmed = await showDialog({
    title: isPicture ? "Picture" : "Sound or video",
    body: [
      isPicture && thumbnailOf(path),
      field(
        "Description",
        textBox("", (typed) => (description = typed), { required: true }),
        help,
      ),
      isPicture &&
        field(
          "Make it a room to explore",
          checkBox(false, (isOn) => (isRoom = isOn)),
          "Readers can then press spots on it.",
        ),
    ],
    confirm: "Insert",
  });
  const written = relative(openPath, path);
  if (!isConfirmed) return;
  if (!isRoom) return insertAtCursor(`![${escaped(description)}](${written})`, false);
  const room = newBlock(entryFor("scene"));
  room.opening.values = { picture: [quoted(written)], description: [quoted(description)] };
  const text = await showBlockForm(room, "Insert", askForBlock);
  if (text) insertAtCursor(text, false);
}

const pencil = new (class extends GutterMarker {
  toDOM = () => make("span", { class: "pencil", title: "Open its form" }, "✎");
})();

/** @param {string} line */
const formIn = (line) => tagsIn(line).find((one) => hasOwnForm(one) && !one.entry.inside.length);

forChapters.push(
  gutter({
    class: "pencils",
    lineMarker: ({ state }, { from, to }) => (formIn(state.sliceDoc(from, to)) ? pencil : null),
    domEventHandlers: {
      click({ state }, { from, to }) {
        const found = formIn(state.sliceDoc(from, to));
        if (found) editBlock(from + found.from + 1);
        return !!found;
      },
    },
  }),
  keymap.of([
    { key: "Mod-e", run: () => !!editBlock() },
    { key: "Mod-j", run: () => !!insertBlock() },
    { key: "Mod-k", run: () => !!insertLink() },
  ]),
);
