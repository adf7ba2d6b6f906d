/**
 * On a platform, its `suspend_data` is the only store, or the next pupil at a computer would resume this one's
 * game. This is linked first, and puts stand-ins in the place of the browser's storage and history.
 */

import { story } from "../dom/page.js";
import { commitToPlatform, platform, platformValue, tellPlatform } from "./connection.js";

const MOST_SUSPENDED = 4096;
const SUSPEND_FORMAT = "1:";

/** @typedef {Record<string, string>[]} Stored what localStorage and sessionStorage hold */

/** @param {BlobPart} content @param {GenericTransformStream} through */
const piped = (content, through) => new Response(new Blob([content]).stream().pipeThrough(through));

/** @returns {Promise<Stored>} */
async function readSuspended() {
  try {
    const binary = atob(platformValue("suspend_data").slice(SUSPEND_FORMAT.length));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    return await piped(bytes, new DecompressionStream("deflate-raw")).json();
  } catch {
    return [{}, {}];
  }
}

const suspended = platform ? await readSuspended() : [];

/** All that is stored, and then less and less of it, but always the marks and the place. @returns {Generator<Stored>} */
function* everLeaner() {
  const local = { ...suspended[0] };
  /** @param {RegExp} wanted */
  const sessionWith = (wanted) =>
    Object.fromEntries(
      Object.entries(suspended[1]).filter(([key, json]) => !key.endsWith(":moves") && wanted.test(json)),
    );
  /** @param {string} name @param {(key: string, value: any) => unknown} lighten */
  const rewrite = (name, lighten) => {
    const key = `ssg:${story.id}:${name}`;
    local[key] &&= JSON.stringify(JSON.parse(local[key]), lighten);
  };
  /** @param {RegExp} keys @returns {(key: string, value: unknown) => unknown} */
  const without = (keys) => (key, value) => (keys.test(key) ? undefined : value);
  for (const steps of [200, 100, 50, 25, 10, 0]) {
    rewrite("auto", (key, save) => {
      if (key || save.past.length <= steps) return save;
      const cut = save.past.length - steps;
      return { ...save, past: save.past.slice(cut), forgotten: (save.forgotten ?? 0) + cut };
    });
    yield [local, sessionWith(/./)];
  }
  for (const [name, keys] of /** @type {const} */ ([
    ["auto", /^work$/],
    ["record", /^(first|key)$/],
    ["auto", /^result:/],
  ])) {
    rewrite(name, without(keys));
    yield [local, sessionWith(/solved/)];
  }
}

let [isStale, isCommitDue] = [false, false];
export let suspending = Promise.resolve();

async function writeSuspended() {
  isStale = false;
  for (const stored of everLeaner()) {
    const packed = await piped(JSON.stringify(stored), new CompressionStream("deflate-raw")).arrayBuffer();
    const text =
      SUSPEND_FORMAT + btoa(String.fromCharCode(...new Uint8Array(packed).subarray(0, MOST_SUSPENDED)));
    if (text.length > MOST_SUSPENDED) continue;
    tellPlatform("suspend_data", text);
    break;
  }
  if (isStale || !isCommitDue) return;
  isCommitDue = false;
  commitToPlatform();
}

/** @param {boolean} commits which a platform may do over the network, so it is not for every key that is typed */
export function suspendSoon(commits) {
  isCommitDue ||= commits;
  if (!isStale) suspending = suspending.then(writeSuspended);
  isStale = true;
}

suspended.forEach((items, area) => {
  const methods = {
    getItem: (/** @type {string} */ key) => items[key] ?? null,
    removeItem: (/** @type {string} */ key) => delete items[key],
    setItem(/** @type {string} */ key, /** @type {string} */ json) {
      if (/:(slot:|kept$)/.test(key)) throw new Error("There is room for only one game.");
      items[key] = json;
      suspendSoon(key.endsWith(":record"));
    },
  };
  Object.defineProperty(window, area ? "sessionStorage" : "localStorage", {
    value: Object.setPrototypeOf(items, methods),
  });
});

// Entries would mix with the platform's own, and the browser's Back would undo a solved puzzle.
if (platform) Object.assign(history, { pushState() {}, replaceState() {}, go() {}, back() {} });
