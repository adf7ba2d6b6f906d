import { addChapter, freeId, idForTitle } from "../edits.js";
import { stemFrom } from "../files/project.js";
import { dropdown, field, textBox } from "./controls.js";
import { showDialog } from "./dialog.js";

/** @type {import("./controls.js").Choice[]} */
export const ENDINGS = [
  ["", "No, the story goes on"],
  ["win", "Yes, the reader wins"],
  ["lose", "Yes, the reader loses"],
];

/** @param {boolean} isShared whether it is text for other chapters to show @returns {Promise<{id: string, title: string} | undefined>} */
export async function askForChapter(isShared) {
  let [title, ending] = ["", ""];
  const isMade = await showDialog({
    title: isShared ? "New shared text" : "New chapter",
    body: [
      field(
        "Title",
        textBox("", (typed) => (title = typed.trim()), { required: true, pattern: String.raw`.*\S.*` }),
      ),
      !isShared &&
        field(
          "Is it an ending?",
          dropdown(ENDINGS, "", (chosen) => (ending = chosen)),
          "A chapter ends the story until it has a way on, such as a Choice.",
        ),
    ],
    confirm: "Create",
  });
  if (!isMade) return;
  const id = isShared ? freeId(`_${stemFrom(title, "text")}`) : idForTitle(title);
  addChapter(id, isShared ? `${title}\n` : `${ending && `---\nending: ${ending}\n---\n\n`}# ${title}\n\n`);
  return { id, title };
}
