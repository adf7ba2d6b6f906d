// What shows while there is no story: the templates, and a way to bring one in.

import { about } from "../about.js";
import { fromBase64, toBase64 } from "../bytes.js";
import { chooseFile, fill, make, newId, part } from "../dom.js";
import { Refusal } from "../faults.js";
import { earlierVersions } from "../files/earlier.js";
import { exists, fileChanged, isMarkdown, isOfKind, setContent, stemFrom } from "../files/project.js";
import { decoded } from "../files/saving.js";
import { ask } from "../host.js";
import { allChapters, SETTINGS_FILE } from "../language/chapters.js";
import { chapterId } from "../language/paths.js";
import { capitalised } from "../language/words.js";
import { notify } from "../notices.js";
import { afterPause } from "../signals.js";
import { goToChapter } from "./chapter-list.js";
import { showMap } from "./map.js";

const WORDS = /** @type {Record<string, string[]>} */ ({
  "escape-room": ["Escape room", "A room to explore, with a key, a lock and a timer."],
  lesson: ["Lesson", "Matching, gaps and a question, for the screen or for paper."],
  quiz: ["Quiz", "Questions with marks, and a result that pupils hand in."],
  story: ["Story", "Two chapters and a puzzle."],
  blank: ["Blank page", "One empty chapter."],
});
const BLANK = {
  [SETTINGS_FILE]: "title: {title}\nid: {id}\nautostart: true\n",
  "start.md": "# The beginning\n\n",
};

const titleBox = /** @type {HTMLInputElement} */ (part("new-title"));
titleBox.value = about.title;

/** @param {Record<string, string>} template */
function begin(template) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  const id = bytes.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const title = JSON.stringify(titleBox.value.trim() || about.title);
  const settings = template[SETTINGS_FILE].replace("{id}", id).replace("{title}", () => title);
  if (!about.onlyFile) return addStory({ ...template, [SETTINGS_FILE]: settings });
  addStory({
    [about.onlyFile]: `---\nstory:\n${settings.replace(/^(?=.)/gm, "  ")}---\n\n{chapter "start"}\n${template["start.md"]}`,
  });
}

/** Files that are there already stay as they are. @param {Record<string, Content>} files */
function addStory(files) {
  const kept = Object.keys(files).filter(exists);
  for (const [path, content] of Object.entries(files)) if (!kept.includes(path)) setContent(path, content);
  if (kept.length) notify(`These were already here, and were kept: ${kept.join(", ")}.`);
  showWelcomeIfEmpty();
  goToChapter(allChapters()[0]?.id);
}

/** @param {Record<string, string>} files in base64 */
async function decodedFiles(files) {
  /** @type {Record<string, Content>} */
  const found = {};
  for (const [path, encoded] of Object.entries(files)) {
    const bytes = fromBase64(encoded);
    found[path] = (isOfKind(path, "text") && (await decoded(bytes))) || bytes;
  }
  return found;
}

/** @param {string} name @param {string} content in base64 */
async function unpack(name, content) {
  const { files, leftOut } = isMarkdown(name)
    ? { files: { [about.onlyFile ?? `${stemFrom(chapterId(name), "story")}.md`]: content }, leftOut: [] }
    : await ask("unpack", { content });
  if (leftOut.length)
    notify(
      `These are no part of a story, and were left out: ${leftOut.slice(0, 5).join(", ")}${leftOut.length > 5 ? " and more" : ""}.`,
    );
  addStory(await decodedFiles(files));
}

/** @param {string} name @param {string} content in base64 */
async function importWork(name, content) {
  if (about.onlyFile) throw new Refusal("An import makes several files. Start ssg edit on an empty folder.");
  const typed = titleBox.value.trim();
  const title =
    typed && typed !== about.title ? typed : capitalised(name.replace(/\.\w+$/, "").replace(/[-_]+/g, " "));
  const waiting = notify(`Importing ${name}…`);
  const { files, summary, branches } = await ask("import", { name, content, title }).finally(() =>
    waiting.remove(),
  );
  // Another may have been begun meanwhile.
  if (allChapters().length) throw new Refusal(`A story is open here already, so ${name} was not imported.`);
  addStory(await decodedFiles(files));
  notify(`${summary} Anything that needs you is under Problems.`);
  if (branches) await showMap();
}

/** A zip, a story that is one file, or work from another tool. @param {File} file */
export async function bringIn(file) {
  if (file.size > about.mostBytes.story)
    throw new Refusal(`${file.name} is over the limit of ${about.mostBytes.story / 1e6} MB.`);
  if (["image", "audio", "video"].some((kind) => isOfKind(file.name, /** @type {"image"} */ (kind))))
    throw new Refusal(`Start a story first, and then add ${file.name} to it.`);
  const content = toBase64(new Uint8Array(await file.arrayBuffer()));
  await (isMarkdown(file.name) || /\.zip$/i.test(file.name) ? unpack : importWork)(file.name, content);
}

export function showWelcomeIfEmpty() {
  document.body.dataset.screen = allChapters().length ? "editor" : "welcome";
  if (!allChapters().length) earlierVersions().then(({ length }) => (part("any-deleted").hidden = !length));
}

const templates = about.onlyFile ? { blank: BLANK } : { ...about.templates, blank: BLANK };
fill(
  part("templates"),
  Object.entries(templates)
    .sort(([a], [b]) => Object.keys(WORDS).indexOf(a) - Object.keys(WORDS).indexOf(b))
    .map(([name, files]) => {
      const [title, words] = WORDS[name] ?? [name, ""];
      const help = make("span", { class: "help", id: newId() }, words);
      const traits = {
        type: "button",
        class: "tile",
        "aria-label": title,
        "aria-describedby": help.id,
        onclick: () => begin(files),
      };
      return make("button", traits, make("strong", {}, title), help);
    }),
);

for (const [name, types] of [
  ["bring-in", ".zip,.md,.markdown"],
  ["import", ".html,.htm,.twee,.tw,.gift,.txt,.xml,.csv,.tsv,.xlsx"],
])
  part(name).onclick = async () => {
    const file = await chooseFile(types);
    if (file) await bringIn(file);
  };
const lookSoon = afterPause(async () => showWelcomeIfEmpty(), 20, 200);
fileChanged.on(({ isOutside }) => isOutside && lookSoon());
