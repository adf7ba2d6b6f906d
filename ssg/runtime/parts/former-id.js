// Takes over what readers stored under the id that an earlier release made for this story.

import { label, story } from "../dom/page.js";
import { openStore } from "../dom/storage.js";

for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  const [former, present] = [story.formerId, story.id].map((id) => openStore(area, `ssg:${id}:`));
  for (const key of former.keys()) {
    // A reader who played both editions keeps both games, the earlier among their named saves.
    const isSave = key === "auto" || key.startsWith("slot:");
    const name = key === "auto" ? `slot:${label("Earlier game")}` : key;
    let free = key;
    for (let count = 1; isSave && present.text(free); count++) free = count > 1 ? `${name} ${count}` : name;
    if (!present.text(free) && present.setText(free, former.text(key) ?? "")) former.remove(key);
  }
}
