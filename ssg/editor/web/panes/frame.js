/**
 * The first script in the preview's frame, which has no origin and so no storage. It asks the editor for the
 * page, gives that stand-ins for what it lacks, and then becomes it.
 */

/** @param {object} message */
const tellEditor = (message) => parent.postMessage(message, "*");

/** @param {string} area @param {Record<string, string>} items */
function storageStandIn(area, items) {
  const changed = () => tellEditor({ area, items: { ...items } });
  const methods = {
    getItem: (/** @type {string} */ key) => items[key] ?? null,
    setItem(/** @type {string} */ key, /** @type {string} */ value) {
      items[key] = `${value}`;
      changed();
    },
    removeItem(/** @type {string} */ key) {
      delete items[key];
      changed();
    },
  };
  Object.defineProperty(window, area, { value: Object.setPrototypeOf(items, methods) });
}

/** Moves in the story must add nothing to the editor's own history. */
function historyStandIn() {
  /** @type {unknown} */
  let state = null;
  const write = (/** @type {unknown} */ written) => (state = written);
  Object.assign(history, { pushState: write, replaceState: write, go() {}, back() {} });
  Object.defineProperty(history, "state", { get: () => state });
}

/** A chapter takes the focus as it arrives, which must not interrupt an author who is typing. */
function leaveFocusOutside() {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}

/** The author's tools fetch their routes, and nothing else may be fetched. */
function fetchStandIn() {
  const { port1, port2 } = new MessageChannel();
  parent.postMessage({ wantsRoutes: true }, "*", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve({ json: () => data })));
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || !data.page) return;
  for (const [area, items] of Object.entries(data.storage)) storageStandIn(area, items);
  historyStandIn();
  leaveFocusOutside();
  Object.assign(window, { fetch: fetchStandIn });
  document.open();
  document.write(data.page);
  document.close();
});
tellEditor({ wantsPage: true });
