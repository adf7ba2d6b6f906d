import { story } from "../dom/page.js";
import { openStore } from "../dom/storage.js";

/** What the preview remembers about the author's game. It lasts as long as the autosave does. */
export const previewStore = openStore("localStorage", `ssg:${story.id}:preview:`);
