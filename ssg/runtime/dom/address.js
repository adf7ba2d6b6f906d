import { story } from "./page.js";

/**
 * The chapter and heading that an address such as `#cellar/vault:the-door` names.
 * @param {string} hash
 * @returns {{chapter: string, anchor?: string} | undefined}
 */
export function readAddress(hash) {
  let name;
  try {
    name = decodeURIComponent(hash.slice(1)).normalize();
  } catch {
    return;
  }
  if (story.chapter(name)) return { chapter: name };
  const [, chapter, anchor] = name.match(/^(.*):(.*)$/) ?? [];
  if (story.chapter(chapter)) return { chapter, anchor };
}

/**
 * @param {"pushState" | "replaceState"} method
 * @param {number} entry the count of this entry in the browser's history
 * @param {string} chapter
 */
export function writeAddress(method, entry, chapter) {
  const isNamed =
    readAddress(location.hash)?.chapter === chapter || (!location.hash && chapter === story.start);
  const hash = `#${chapter.split("/").map(encodeURIComponent).join("/")}`;
  if (isNamed && history.state?.entry === entry) return;
  try {
    history[method]({ entry }, "", isNamed ? null : location.href.split("#")[0] + hash);
  } catch {
    // Browsers refuse a burst of these. The story goes on, and the next one catches up.
  }
}
