/**
 * Text that has not been saved yet, kept at each keystroke where a closed tab or a stopped server cannot
 * lose it. Each tab has its own, and holds a lock for as long as it is open.
 */

import { about } from "../about.js";

/**
 * @typedef {object} Draft
 * @property {string} path
 * @property {string | null} text null if the file is to be deleted
 * @property {string | null} base the text that it was made from
 * @property {string} [store] the name of the store that it is meant for
 */

const PREFIX = `ssg-editor:draft:${about.home}:`;
const ownKey = PREFIX + Math.random().toString(36).slice(2);
navigator.locks?.request(ownKey, () => new Promise(() => {}));

/** @param {Draft[]} drafts @returns {boolean} whether the browser kept them */
export function keepDrafts(drafts) {
  try {
    if (drafts.length) localStorage.setItem(ownKey, JSON.stringify(drafts));
    else localStorage.removeItem(ownKey);
    return true;
  } catch {
    return false;
  }
}

/**
 * Hands over the drafts that closed tabs left for a store, and then forgets them.
 * @param {Store} store
 * @param {(draft: Draft) => void} take
 */
export async function adoptDrafts({ name }, take) {
  const open = (await navigator.locks?.query().catch(() => undefined))?.held?.map(({ name }) => name) ?? [];
  for (const key of storedKeys().filter((one) => one.startsWith(PREFIX) && !open.includes(one))) {
    const drafts = JSON.parse(localStorage.getItem(key) ?? "[]");
    if (drafts[0]?.store !== name) continue;
    drafts.forEach(take);
    localStorage.removeItem(key);
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
