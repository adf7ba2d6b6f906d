import "./silence.js";
import { pageDrawers } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { stored } from "../dom/page.js";

/**
 * Each file is stored once, as a style rule, which also shows pictures when scripts are off.
 * @param {string | undefined} key
 * @returns {string | undefined} undefined until all of it has arrived
 */
export function mediaAddress(key) {
  const holder = stored(`media/${key}`);
  return holder?.nextSibling ? holder.textContent?.split('"')[3] : undefined;
}

function fillMedia() {
  for (const element of all("[data-media]:not([src])")) {
    const address = mediaAddress(element.dataset.media);
    if (address?.startsWith("media/")) element.setAttribute("loading", "lazy");
    if (address) element.setAttribute("src", address);
  }
}

pageDrawers.push(fillMedia);
new MutationObserver(fillMedia).observe(one("main"), { childList: true });
