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
  /** @param {string} key @param {string} json @returns {boolean} whether the browser kept it */
  const setText = (key, json) => {
    try {
      window[area].setItem(prefix + key, json);
      unsaved.delete(key);
      return true;
    } catch {
      unsaved.set(key, json);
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
    set: (key, value) => setText(key, JSON.stringify(value)),
    /** @param {string} key */
    remove(key) {
      unsaved.delete(key);
      if (text(key) !== null) window[area].removeItem(prefix + key);
    },
    keys() {
      try {
        const kept = Object.keys(window[area]).filter((key) => key.startsWith(prefix));
        return [...new Set([...kept.map((key) => key.slice(prefix.length)), ...unsaved.keys()])];
      } catch {
        return [...unsaved.keys()];
      }
    },
  };
}
