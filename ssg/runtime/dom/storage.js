/**
 * JSON in one of the browser's stores. What the browser will not keep, because storage is
 * blocked or full, stays in memory until the page closes.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} prefix
 */
export function openStore(area, prefix) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  /** @param {string} key */
  const text = (key) => {
    try {
      return unsaved.get(key) ?? window[area].getItem(prefix + key);
    } catch {
      return null;
    }
  };
  /**
   * @param {string} key
   * @param {string} json
   * @param {boolean} orInMemory false for a save, which must not seem to be kept when it is not
   * @returns {boolean} whether the browser kept it
   */
  const setText = (key, json, orInMemory = false) => {
    try {
      window[area].setItem(prefix + key, json);
      unsaved.delete(key);
      return true;
    } catch {
      if (orInMemory) unsaved.set(key, json);
      return false;
    }
  };
  return {
    text,
    setText,
    /** @param {string} key @returns {any} undefined if it is missing or damaged */
    get(key) {
      try {
        return JSON.parse(text(key) ?? "") ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @param {string} key @param {unknown} value */
    set: (key, value) => setText(key, JSON.stringify(value), true),
    /** @param {string} key */
    remove(key) {
      unsaved.delete(key);
      if (text(key) !== null) window[area].removeItem(prefix + key);
    },
    keys() {
      try {
        return Object.keys(window[area]).flatMap((key) =>
          key.startsWith(prefix) ? key.slice(prefix.length) : [],
        );
      } catch {
        return [];
      }
    },
  };
}
