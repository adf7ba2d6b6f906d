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

/** @param {string} name of a `data-template` */
export function cloneTemplate(name) {
  const template = /** @type {HTMLTemplateElement} */ (one(`[data-template="${name}"]`));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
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

/** @param {Element | null} element whose hidden parts have not been earned. Maths leaves its annotation. */
export function shownText(element) {
  const copy = /** @type {Element | undefined} */ (element?.cloneNode(true));
  for (const unearned of copy?.querySelectorAll("[hidden],mrow") ?? []) unearned.remove();
  return copy?.textContent?.trim();
}

/**
 * Whether a key belongs to an input method. Safari says so only by its code.
 * @param {KeyboardEvent} event
 */
export function isComposingKey(event) {
  return event.isComposing || event.keyCode === 229;
}
