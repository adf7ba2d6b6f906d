// In the static form, the browser holds only a draft. This gets the story into a folder or a zip.

import { button, make, part } from "../dom.js";
import { Refusal } from "../faults.js";
import { keepEarlier } from "../files/earlier.js";
import { folderStore } from "../files/folder-store.js";
import { paths, setContent, textOf, unsaved } from "../files/project.js";
import { changeStore, saveNow, savingChanged, store } from "../files/saving.js";
import { rememberedFolder, rememberFolder, storeInBrowser } from "../files/stores.js";
import { inRow } from "../forms/controls.js";
import { askFirst, showDialog } from "../forms/dialog.js";
import { allChapters } from "../language/chapters.js";
import { notify } from "../notices.js";
import { goToChapter } from "./chapter-list.js";
import { forgetResults } from "./class-results.js";
import { resetPreview } from "./preview.js";
import { downloadStory } from "./publish.js";
import { copyOnDisk } from "./status.js";
import { showWelcomeIfEmpty } from "./welcome.js";

const canUseFolders = "showDirectoryPicker" in window;

/** @returns {Promise<FileSystemDirectoryHandle | undefined>} */
const chooseFolder = () =>
  /** @type {any} */ (window).showDirectoryPicker({ mode: "readwrite" }).catch(() => undefined);

/** @param {Store} draft */
async function empty(draft) {
  for (const [path, version] of Object.entries(await draft.versions()))
    await draft.write(path, null, version);
}

async function keepInFolder() {
  const folder = await chooseFolder();
  if (!folder) return;
  const [draft, next] = [store, folderStore(folder)];
  if (Object.keys(await next.versions()).length)
    throw new Refusal(`${folder.name} has files in it already. Choose a new, empty folder.`);
  await changeStore(next, true);
  await rememberFolder(folder);
  if (store === next && !unsaved().length) await empty(draft);
}

/** @param {FileSystemDirectoryHandle | undefined} chosen */
async function openFolder(chosen) {
  if (!chosen) return;
  // People choose the project around a story as readily as the story's own folder.
  const folder = await chosen.getDirectoryHandle("content").catch(() => chosen);
  await changeStore(folderStore(folder), false);
  await rememberFolder(folder);
  showWelcomeIfEmpty();
  if (allChapters().length) goToChapter(allChapters()[0].id);
  else
    notify(`There is no story in ${folder.name} yet. Choose what to start from, and it will be kept there.`);
}

part("keep").onclick = async () => {
  if (store.isOnDisk) return saveNow();
  if (!canUseFolders) return downloadStory();
  const help = "A browser may forget what it keeps, so keep your story on your computer too.";
  /** @param {() => void} close */
  const body = (close) => [
    make(
      "p",
      {},
      "In a folder, every change is saved as you make it. A zip is a copy of the story as it is now.",
    ),
    inRow(
      button("Keep it in a folder", () => keepInFolder().then(close), { class: "main" }),
      button("Download a zip", () => downloadStory().then(close)),
    ),
  ];
  await showDialog({ title: "Save to a file", help, body });
};

part("another").onclick = async () => {
  const words =
    "This browser holds one story at a time. This one will be downloaded as a zip, which you can open here again later.";
  if (store.isOnDisk) {
    await changeStore(await storeInBrowser(), false);
    await rememberFolder(undefined);
  } else {
    if (!(await askFirst("Another story", words, "Download it"))) return;
    await downloadStory();
    // A page is not told whether a download was kept.
    const warning =
      "Look for it among your downloads. This browser will now forget the story and its pictures.";
    if (!(await askFirst("Has the zip arrived?", warning, "Yes, go on")) || copyOnDisk.isStale) return;
    for (const path of paths()) {
      await keepEarlier(path, textOf(path), true);
      setContent(path, null);
    }
  }
  resetPreview();
  forgetResults();
  showWelcomeIfEmpty();
};

part("open-folder").hidden = !canUseFolders;
part("open-folder").onclick = async () => openFolder(await chooseFolder());
savingChanged.on(() => (part("keep").hidden = store.isOnDisk));

const last = !store.isOnDisk && !allChapters().length && (await rememberedFolder());
if (last) {
  const reopen = async () =>
    (await last.requestPermission({ mode: "readwrite" })) === "granted" && openFolder(last);
  part("open-folder").before(button(`Go on with ${last.name}`, reopen, { class: "main" }));
}
