/**
 * The first element that matches, which the theme's templates must provide.
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  return /** @type {Found} */ (within.querySelector(selector));
}

/**
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {Found[]} */ ([...within.querySelectorAll(selector)]);
}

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

/** @param {string} name of a `data-template` */
export function cloneTemplate(name) {
  const template = /** @type {HTMLTemplateElement} */ (one(`[data-template="${name}"]`));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/** @type {Map<string, ChapterRules>} */
const parsedRules = new Map();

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

/** @param {() => void} action runs once every chapter has arrived */
export function whenLoaded(action) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => action());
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

/**
 * @param {string} name
 * @param {(control: HTMLElement, event: MouseEvent) => void} action runs on a click on `data-action="name"`
 * @param {HTMLElement} within
 */
export function onAction(name, action, within = document.body) {
  within.addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(`[data-action="${name}"]`);
    if (control) action(/** @type {HTMLElement} */ (control), event);
  });
}

/** @param {HTMLElement} element which need not be a control */
export function focusOn(element, preventScroll = false) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll });
}
