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
  const isLayer = method === "replaceState" && history.state?.isLayer;
  writeHistory(method, { entry, isLayer }, isNamed ? undefined : hash);
}

/** The state of the entry that the reader is on. When the browser has just moved, it is the one that they left. */
export let knownEntry = history.state;

export function noteEntry() {
  knownEntry = history.state;
}

/**
 * @param {"pushState" | "replaceState"} method
 * @param {object} state
 * @param {string} [hash]
 */
export function writeHistory(method, state, hash) {
  try {
    // In a `srcdoc` frame, a bare hash would be taken from the address of the page around it.
    const address = hash && location.href.split("#")[0] + hash;
    // The entry of a dialog or a menu has served its turn, so the next takes its place.
    history[history.state?.isLayer ? "replaceState" : method](state, "", address);
    noteEntry();
  } catch {
    // Browsers refuse a burst of these. The story goes on, and the next one catches up.
  }
}
