import { onAction, one } from "../dom/elements.js";
import { openDialog } from "./dialog.js";

onAction("enlarge", (control) => {
  const pictures = control.parentElement?.querySelectorAll("img") ?? [];
  one("[data-enlarged]").replaceChildren(...[...pictures].map((picture) => picture.cloneNode()));
  openDialog("enlarge");
});
