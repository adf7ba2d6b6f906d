// Where the static editor keeps files: in a real folder if it has one, else in the browser, else in memory.

import { about } from "../about.js";
import { Conflict, Refusal } from "../faults.js";
import { answerTo, keysOf, transact } from "./database.js";
import { folderStore } from "./folder-store.js";

const newVersion = () => `${Date.now()}-${Math.random()}`;

/** @param {unknown} error @returns {never} */
function refuse(error) {
  throw error instanceof Conflict
    ? error
    : new Refusal("This browser is refusing to keep the story, or has no room left.");
}

/** @type {Store} */
export const browserStore = {
  isOnDisk: false,
  versions: () =>
    transact(["versions"], async (table) =>
      Object.fromEntries(await answerTo(table.getAll(keysOf(about.home)))),
    ).catch(refuse),
  read: (paths) =>
    transact(["files"], async (table) => {
      const found = await Promise.all(paths.map((path) => answerTo(table.get([about.home, path]))));
      return Object.fromEntries(paths.flatMap((path, at) => (found[at] ? [[path, found[at]]] : [])));
    }).catch(refuse),
  write: (path, content, base) =>
    transact(["files", "versions"], async (files, versions) => {
      const [key, version] = [[about.home, path], content && newVersion()];
      if (((await answerTo(versions.get(key)))?.[1] ?? null) !== base) throw new Conflict();
      if (version) {
        files.put([content, version], key);
        versions.put([path, version], key);
      } else for (const table of [files, versions]) table.delete(key);
      return version;
    }).catch(refuse),
};

/** It lasts as long as the tab. @returns {Store} */
export function memoryStore() {
  /** @type {Map<string, [Bytes, string]>} */
  const held = new Map();
  return {
    isOnDisk: false,
    isFleeting: true,
    versions: async () => Object.fromEntries([...held].map(([path, [, version]]) => [path, version])),
    read: async (paths) => Object.fromEntries([...held].filter(([path]) => paths.includes(path))),
    async write(path, content) {
      if (content) held.set(path, [content, newVersion()]);
      else held.delete(path);
      return held.get(path)?.[1] ?? null;
    },
  };
}

export const storeInBrowser = () => browserStore.versions().then(() => browserStore, memoryStore);

/** @param {FileSystemDirectoryHandle | undefined} folder */
export const rememberFolder = (folder) =>
  transact(["notes"], (table) => answerTo(table.put(folder, [about.home, "folder"]))).catch(() => {});

/** @returns {Promise<any>} the last visit's, which may need the author's permission again */
export const rememberedFolder = () =>
  transact(["notes"], (table) => answerTo(table.get([about.home, "folder"]))).catch(() => undefined);

/** @returns {Promise<Store>} */
export async function firstStore() {
  const folder = await rememberedFolder();
  return (await folder?.queryPermission({ mode: "readwrite" })) === "granted"
    ? folderStore(folder)
    : storeInBrowser();
}
