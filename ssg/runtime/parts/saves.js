import { cloneTemplate, onAction, one } from "../dom/elements.js";
import { label, story, whenLoaded } from "../dom/page.js";
import { game } from "../dom/session.js";
import { faultOf } from "../engine/save.js";
import { currentSave, loadSave, saveStore } from "./autosave.js";
import { askFirst, openDialog } from "./dialog.js";

const savesDialog = /** @type {HTMLDialogElement} */ (one('[data-dialog="saves"]'));
const slotName = /** @type {HTMLInputElement} */ (one("[data-slot-name]"));
const saveFile = /** @type {HTMLInputElement} */ (one("[data-save-file]"));

/** @param {string} status */
function drawSlots(status = "") {
  one("[data-status]", savesDialog).replaceChildren(status);
  const keys = saveStore.keys().filter((key) => key.startsWith("slot:"));
  one("[data-slots]").replaceChildren(...keys.sort().map(slotRow));
}

/** @param {string} key */
function slotRow(key) {
  const name = key.slice("slot:".length);
  const row = cloneTemplate("slot");
  const saved = new Date(saveStore.get(key)?.saved);
  one("[data-text]", row).textContent = name;
  one("time", row).textContent = saved.getTime() ? saved.toLocaleString() : "";
  for (const button of row.querySelectorAll("button")) button.ariaLabel = `${button.textContent} ${name}`;
  onAction("load", () => openSave(saveStore.get(key)), row);
  const remove = () => {
    saveStore.remove(key);
    drawSlots();
    one("[data-action=close]", savesDialog).focus();
  };
  onAction("delete", () => askFirst(label("Delete “{name}”?", { name }), label("Delete"), remove), row);
  return row;
}

/** @param {any} save */
function openSave(save) {
  const fault = faultOf(story, save);
  if (fault === "foreign") return drawSlots(label("That save is from another story."));
  if (fault === "newer") return drawSlots(label("That save is from a newer edition of this story."));
  if (fault) return drawSlots(label("That is not a save, or it is damaged."));
  const load = () => {
    savesDialog.close();
    loadSave(save);
  };
  if (!game.past.length || saveStore.set(`slot:${label("Before the last load")}`, currentSave())) load();
  else askFirst(label("This browser cannot keep the game that you are playing now."), label("Load"), load);
}

function saveToSlot() {
  const name = slotName.value.trim() || one("[data-stage] h1")?.textContent || story.title;
  const write = () => {
    const isKept = saveStore.set(`slot:${name}`, currentSave());
    drawSlots(isKept ? label("Saved.") : label("This browser could not keep that. Use Export save."));
  };
  if (saveStore.text(`slot:${name}`)) askFirst(label("Replace “{name}”?", { name }), label("Replace"), write);
  else write();
}

onAction("saves", () =>
  whenLoaded(() => {
    drawSlots();
    openDialog("saves");
  }),
);

onAction("save", saveToSlot);
slotName.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  // Or the key would go on to press a button of the question that follows.
  event.preventDefault();
  saveToSlot();
};

onAction("export", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(currentSave())], { type: "application/json" }));
  link.download = `${story.title}.save.json`;
  link.click();
});

onAction("import", () => saveFile.click());
saveFile.onchange = async () => {
  const save = await saveFile.files?.[0]
    .text()
    .then(JSON.parse)
    .catch(() => {});
  saveFile.value = "";
  openSave(save);
};
