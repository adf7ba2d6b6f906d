// Earlier versions of files, deleted ones included. They are in the browser, or in memory if it refuses.

import { about } from "../about.js";
import { answerTo, keysOf, transact } from "./database.js";

const MOST_OF_A_FILE = 50;
/** While the author types, a version is kept this often. */
const MILLISECONDS_BETWEEN = 120_000;

/** @typedef {{path: string, time: number, content: Content}} Earlier */

/** @type {Earlier[]} */
const unstored = [];
/** @type {Map<string, number>} */
const lastKept = new Map();

/** @param {string} path @param {Content} content @param {boolean} isDrastic whether it is about to be replaced or deleted whole */
export function keepEarlier(path, content, isDrastic) {
  const last = lastKept.get(path) ?? 0;
  if (!content.length || (!isDrastic && Date.now() - last < MILLISECONDS_BETWEEN)) return;
  const earlier = { path, time: Math.max(Date.now(), last + 1), content };
  lastKept.set(path, earlier.time);
  return transact(["earlier"], async (table) => {
    table.put(earlier, [about.home, path, earlier.time]);
    const keys = await answerTo(
      table.getAllKeys(IDBKeyRange.bound([about.home, path], [about.home, path, []])),
    );
    for (const key of keys.slice(0, -MOST_OF_A_FILE)) table.delete(key);
  }).catch(() => unstored.push(earlier));
}

/** @returns {Promise<Earlier[]>} the newest first */
export async function earlierVersions() {
  const stored = await transact(["earlier"], (table) => answerTo(table.getAll(keysOf(about.home)))).catch(
    () => [],
  );
  return [...stored, ...unstored].sort((a, b) => b.time - a.time);
}
