// The browser's IndexedDB. Every function here rejects where that is refused or full.

const TABLES = ["files", "versions", "earlier", "notes"];

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
export function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("ssg-editor", 1);
  request.onupgradeneeded = () => TABLES.map((name) => request.result.createObjectStore(name));
  return answerTo(request);
}

/**
 * Does some work in one transaction, and gives its result once that is safely stored.
 * @template Result
 * @param {string[]} names
 * @param {(...tables: IDBObjectStore[]) => Promise<Result>} work
 */
export async function transact(names, work) {
  opening ??= open();
  const transaction = (await opening).transaction(names, "readwrite");
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(...names.map((name) => transaction.objectStore(name))), stored]);
  return result;
}

/** The keys `[home, …]`. @param {string} home */
export const keysOf = (home) => IDBKeyRange.bound([home], [home, []]);
