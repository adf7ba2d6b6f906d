import { pageDrawers } from "../dom/chapter.js";
import { all } from "../dom/elements.js";
import { stored, whenLoaded } from "../dom/page.js";

/** Each file is stored once, as a style rule, which also shows pictures when scripts are off. */
function fillMedia() {
  for (const element of all("[data-media]:not([src])")) {
    const url = stored(`media/${element.dataset.media}`)?.textContent?.match(/"(data:[^"]*)"/)?.[1];
    if (url) element.setAttribute("src", url);
  }
}

pageDrawers.push(fillMedia);
whenLoaded(fillMedia);
