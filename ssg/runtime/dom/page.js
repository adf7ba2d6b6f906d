import { one } from "./elements.js";

/**
 * A chapter or other markup waits inside <noscript>, where it is text until it is needed.
 * @param {string} name
 */
export function stored(name) {
  return document.getElementById(`/${name}`);
}

/** @param {HTMLElement} holder */
export function inflate(holder) {
  return document.createRange().createContextualFragment(holder.textContent ?? "");
}

/** @type {Map<string, ChapterRules>} */
export const parsedRules = new Map();

/** @type {Story} */
export const story = {
  ...JSON.parse(one("[data-story]").textContent ?? ""),
  chapter(id) {
    const holder = stored(`chapter/${id}`);
    // Until something follows it, the browser may still be reading it.
    if (holder?.nextSibling && !parsedRules.has(id)) {
      parsedRules.set(id, JSON.parse(holder.dataset.rules ?? ""));
    }
    return parsedRules.get(id);
  },
};

/** How this page was come to: "navigate", "reload" or "back_forward". */
export function visitType() {
  return /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type;
}

/** Whether some chapters have yet to arrive. Media follow them, and are not waited for. */
export let isLoading = true;

addEventListener("ssg-text", () => (isLoading = false));

/** @param {() => void} action runs once every chapter has arrived */
export function whenLoaded(action) {
  if (isLoading) addEventListener("ssg-text", () => action());
  else action();
}

/**
 * The interface's words. The build finds each by its literal English text.
 * @param {string} english
 * @param {Record<string, string | number>} values for the blanks in braces
 */
export function label(english, values = {}) {
  return (story.labels[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
