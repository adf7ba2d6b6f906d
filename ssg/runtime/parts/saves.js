import "./edition.js";
import { all, cloneTemplate, isComposingKey, onAction, one, shownText } from "../dom/elements.js";
import { label, story, whenLoaded } from "../dom/page.js";
import { game } from "../dom/session.js";
import { faultOf } from "../engine/save.js";
import { currentSave, loadSave, saveStore } from "./autosave.js";
import { askFirst, openDialog } from "./dialog.js";
import {
  chapterTitle,
  distanceOf,
  furthestOf,
  hasProgress,
  keepGame,
  keptGames,
  namesOf,
  writeKeptGames,
} from "./kept-games.js";
import { closeLayer } from "./layers.js";

const savesDialog = /** @type {HTMLDialogElement} */ (one('[data-dialog="saves"]'));
const slotName = /** @type {HTMLInputElement} */ (one("[data-slot-name]"));
const saveFile = /** @type {HTMLInputElement} */ (one("[data-save-file]"));
const saveText = /** @type {HTMLTextAreaElement | null} */ (one("[data-save-text]"));

/** @param {string} result of what the reader just did */
function drawSlots(result = "") {
  const keys = saveStore.keys().filter((key) => key.startsWith("slot:"));
  const rows = keys
    .sort()
    .map((key) => slotRow(key.slice("slot:".length), saveStore.get(key), () => saveStore.remove(key)));
  const kept = keptGames();
  const furthest = furthestOf(kept);
  namesOf(kept).forEach((name, index) => {
    const entry = kept[index];
    const isFurthest = entry === furthest && distanceOf(entry.save) > distanceOf(currentSave());
    rows.push(slotRow(name, entry.save, () => writeKeptGames(kept.toSpliced(index, 1)), isFurthest));
  });
  one("[data-slots]").replaceChildren(...rows);
  const status = one("[data-status]", savesDialog);
  status.replaceChildren(result);
  if (result) status.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} name
 * @param {any} save
 * @param {() => void} remove
 */
function slotRow(name, save, remove, isFurthest = false) {
  const row = cloneTemplate("slot");
  const saved = new Date(save?.saved);
  const details = [
    isFurthest && label("Your furthest game"),
    typeof save?.chapter === "string" && chapterTitle(save.chapter),
    saved.getTime() && saved.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ];
  one("[data-text]", row).textContent = name;
  one("[data-details], time", row).textContent = details.filter(Boolean).join(" · ");
  for (const button of all("button", row)) button.ariaLabel = `${button.textContent} ${name}`;
  onAction("load", () => openSave(save), row);
  const removeRow = () => {
    remove();
    drawSlots();
    one("[data-action=close]", savesDialog).focus();
  };
  onAction("delete", () => askFirst(label("Delete “{name}”?", { name }), label("Delete"), removeRow), row);
  return row;
}

/** @param {any} save */
function openSave(save) {
  const fault = faultOf(story, save);
  if (fault === "foreign") return drawSlots(label("That save is from another story."));
  if (fault === "newer") return drawSlots(label("That save is from a newer edition of this story."));
  if (fault) return drawSlots(label("That is not a save, or it is damaged."));
  const load = () => {
    closeLayer(savesDialog);
    loadSave(save);
  };
  if (!hasProgress(game) || keepGame(currentSave(), label("Before the last load"))) load();
  else askFirst(label("This browser cannot keep the game that you are playing now."), label("Load"), load);
}

/** @param {string} text */
function openSaveText(text) {
  let save;
  try {
    save = JSON.parse(text);
  } catch {
    // It is refused below, as any damaged save is.
  }
  openSave(save);
}

function saveToSlot() {
  const name = slotName.value.trim() || shownText(one("[data-stage] h1")) || story.title;
  const write = () => {
    const isKept = saveStore.setText(`slot:${name}`, JSON.stringify(currentSave()));
    drawSlots(isKept ? label("Saved.") : label("This browser could not keep that. Use Export save."));
  };
  if (saveStore.text(`slot:${name}`)) askFirst(label("Replace “{name}”?", { name }), label("Replace"), write);
  else write();
}

onAction("saves", () =>
  whenLoaded(() => {
    drawSlots();
    if (saveText) saveText.value = game.round ? JSON.stringify(currentSave()) : "";
    openDialog("saves");
  }),
);

onAction("save", saveToSlot);
slotName.onkeydown = (event) => {
  if (event.key !== "Enter" || isComposingKey(event)) return;
  // Or the key would go on to press a button of the question that follows.
  event.preventDefault();
  saveToSlot();
};

onAction("export", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(currentSave())], { type: "application/json" }));
  link.download = `${story.title}.save.json`;
  link.click();
  // A frame may drop the download, and gives no sign that it has.
  if (top === window || !saveText) return;
  saveText.closest("details")?.setAttribute("open", "");
  saveText.focus();
});

onAction("import", () => saveFile.click());
saveFile.onchange = async () => {
  const text = await saveFile.files?.[0].text().catch(() => "");
  saveFile.value = "";
  openSaveText(text ?? "");
};

if (saveText) {
  saveText.onfocus = saveText.onclick = () => saveText.select();
  onAction("load-text", () => openSaveText(saveText.value));
  onAction("copy-text", () => {
    saveText.select();
    // Frames refuse the newer way to the clipboard.
    if (document.execCommand("copy")) drawSlots(label("Copied."));
  });
}
