/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Attributes that begin with `on` are listeners, and false ones are left out.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, any>} attributes
 * @param {(Child | Child[])[]} children text is never markup
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function make(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/** @param {string} name @param {Record<string, any>} attributes @param {(Child | Child[])[]} children */
export function draw(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** @template {Element} Made @param {Made} element @param {Record<string, any>} attributes @param {(Child | Child[])[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/** @param {string} text @param {(event: MouseEvent) => unknown} onclick @param {Record<string, any>} attributes */
export const button = (text, onclick, attributes = {}) =>
  make("button", { type: "button", onclick, ...attributes }, text);

/** @param {string} id of an element in index.html */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let lastId = 0;
export const newId = () => `made-${++lastId}`;

/** @param {Element} within */
export function focusFirst(within) {
  /** @type {HTMLElement | null} */ (within.querySelector("input, select, textarea, button"))?.focus();
}

/** Fills a list anew, and keeps the focus on the control that has the same `data-key`. @param {Element} list @param {Child[]} rows */
export function refill(list, rows) {
  const key = list.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(list, rows);
  if (key) /** @type {HTMLElement | null} */ (list.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
}

/** @param {string} name @param {Bytes} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} accept @returns {Promise<File[]>} */
export function chooseFiles(accept, multiple = true) {
  return new Promise((resolve) => {
    const input = make("input", { type: "file", accept, multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** @param {string} accept @returns {Promise<File | undefined>} */
export const chooseFile = async (accept) => (await chooseFiles(accept, false))[0];
