// Writes each edit to the store, takes in what others have written there, and never lets one replace the other.

import { asBytes, toBase64 } from "../bytes.js";
import { Conflict, Refusal, wordsFor } from "../faults.js";
import { notify } from "../notices.js";
import { afterPause, Signal } from "../signals.js";
import { adoptDrafts, keepDrafts } from "./drafts.js";
import { keepEarlier } from "./earlier.js";
import { fileChanged, files, freePath, isOfKind, setContent, unsaved } from "./project.js";

const [PAUSE, LONGEST_UNSAVED, BETWEEN_LOOKS] = [250, 700, 1000];
const RETURN = 13;
const MOST_CONFLICTS = 3;

/** @type {Store} */
export let store;
/** @type {Ask} */
let ask;

/** `fault` says why the last attempt failed, and `hasDrafts` whether the browser holds what is unsaved. */
export const saving = { fault: "", hasDrafts: true };
export const savingChanged = new Signal();
/** Is sent the old and the new path of a file that another program has renamed. @type {Signal<[string, string]>} */
export const fileMoved = new Signal();

/** Looking and writing take turns, or each would take the other's work for a stranger's. */
let turn = Promise.resolve();

/** @param {() => Promise<void>} work */
function inTurn(work) {
  turn = turn
    .then(work)
    .catch((error) => {
      saving.fault = wordsFor(error);
    })
    .then(noteDrafts);
  return turn;
}

export const saveNow = () =>
  inTurn(async () => {
    await takeInChanges();
    await writeEdits();
    saving.fault = "";
  });

/** @param {Store} first @param {Ask} askWorkbench */
export async function beginSaving(first, askWorkbench) {
  [store, ask] = [first, askWorkbench];
  const saveSoon = afterPause(saveNow, PAUSE, LONGEST_UNSAVED);
  fileChanged.on(({ isOutside }) => {
    noteDrafts();
    if (!isOutside) saveSoon();
  });
  await saveNow();
  await adoptDrafts(store, takeDraft);
  const look = () => setTimeout(() => saveNow().then(look), BETWEEN_LOOKS);
  look();
  addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
}

/**
 * Goes on in another store, with the files that it has.
 * @param {Store} next
 * @param {boolean} bringsFiles whether the present ones are to be copied into it
 */
export async function changeStore(next, bringsFiles) {
  await saveNow();
  if (!bringsFiles && unsaved().length)
    throw new Refusal(
      "This story has changes that could not be saved. Download it under Publish, or try again.",
    );
  await inTurn(async () => {
    const present = [...files.keys()];
    for (const [path, file] of bringsFiles ? files : [])
      files.set(path, {
        content: file.content === null ? null : await contentOf(path),
        saved: null,
        version: null,
      });
    if (!bringsFiles) files.clear();
    store = next;
    for (const path of present) fileChanged.send({ path, isOutside: true });
  });
  await saveNow();
  await adoptDrafts(store, takeDraft);
}

/** Media stays in the store until something needs it. @param {string} path @returns {Promise<Content>} */
export async function contentOf(path) {
  const content = files.get(path)?.content ?? (await store.read([path]))[path]?.[0];
  if (content === undefined) throw new Refusal(`${path} is no longer there.`);
  return content;
}

function noteDrafts() {
  const waiting = unsaved();
  const drafts = waiting.flatMap(([path, { content, saved }]) =>
    typeof content === "string" || content === null
      ? { path, text: content, base: typeof saved === "string" ? saved : null, store: store.name }
      : [],
  );
  saving.hasDrafts = keepDrafts(drafts) && drafts.length === waiting.length;
  savingChanged.send();
}

/** @param {import("./drafts.js").Draft} draft */
function takeDraft({ path, text, base }) {
  const present = files.get(path)?.content ?? null;
  if (present === text || (text === null && present !== base)) return;
  if (present !== base && present !== null) setAside(path, present);
  else notify(`Your unsaved changes to ${path} have been brought back.`);
  setContent(path, text);
}

/** Its name begins with _, so that it is no chapter. @param {string} path @param {Content} content */
function setAside(path, content) {
  const [, folder, stem, suffix] = /** @type {string[]} */ (path.match(/^(.*\/|)(.*)(\.\w+)$/));
  const copy = freePath(`${folder}_${stem}-other-version`, suffix);
  setContent(copy, content);
  notify(`${path} was also changed somewhere else. Yours is kept, and the other version is in ${copy}.`, [
    "Use the other version",
    () => {
      keepEarlier(path, files.get(path)?.content ?? "", true);
      setContent(path, content);
      setContent(copy, null);
    },
  ]);
}

async function writeEdits() {
  // A renamed file is written before the old one goes.
  const edits = unsaved().sort(([, a], [, b]) => Number(a.content === null) - Number(b.content === null));
  /** @type {unknown[]} */
  const faults = [];
  for (const [path, file] of edits)
    if (file.content !== null || !faults.length)
      await writeEdit(path, file).catch((error) => faults.push(error));
  // After a conflict, the next look takes in the other version.
  for (const fault of faults) if (!(fault instanceof Conflict)) throw fault;
}

/** @param {string} path @param {import("./project.js").StoryFile} file */
async function writeEdit(path, file) {
  const { content = null, hasReturns, conflicts = 0 } = file;
  const written = typeof content === "string" && hasReturns ? content.replaceAll("\n", "\r\n") : content;
  file.isBeingWritten = true;
  try {
    const version = await store.write(path, written === null ? null : asBytes(written), file.version);
    Object.assign(file, { version, saved: content, conflicts: 0 });
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    file.conflicts = conflicts + 1;
    throw conflicts < MOST_CONFLICTS
      ? error
      : new Refusal(`${path} cannot be written, because another file is in its way.`);
  } finally {
    file.isBeingWritten = false;
  }
}

async function takeInChanges() {
  const versions = await store.versions();
  const changed = Object.keys(versions).filter((path) => versions[path] !== files.get(path)?.version);
  /** Media that we have changed too is read, so that both can be kept. @param {string} path */
  const isNeeded = (path) => {
    const { content, saved } = files.get(path) ?? {};
    return isOfKind(path, "text") || (!!content && content !== saved);
  };
  const read = await store.read(changed.filter(isNeeded));
  /** @type {[string, string][]} */
  const added = [];
  for (const path of changed) {
    const [bytes, version] = read[path] ?? [undefined, versions[path]];
    if (!bytes && isNeeded(path)) continue;
    const text = bytes && isOfKind(path, "text") ? await decoded(bytes) : undefined;
    if (text !== undefined && !files.get(path)?.version) added.push([path, text]);
    takeIn(path, text ?? bytes, version, !!bytes?.includes(RETURN));
  }
  for (const [path, file] of files) {
    if (!file.version || path in versions) continue;
    takeRemoval(path, added.find(([, text]) => text === file.saved)?.[0]);
  }
}

/** @param {Bytes} bytes @returns {Promise<string | undefined>} with plain line ends; nothing if it is not text after all */
export async function decoded(bytes) {
  try {
    if (!bytes.includes(0))
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    // The build knows the older encodings.
  }
  return ask("decode", { content: toBase64(bytes) }).catch(() => undefined);
}

/** @param {string} path @param {Content | undefined} theirs @param {string} version @param {boolean} hasReturns */
function takeIn(path, theirs, version, hasReturns) {
  const file = files.get(path) ?? { content: null, saved: null, version: null };
  const { content: ours, saved } = file;
  files.set(path, Object.assign(file, { saved: theirs, version, hasReturns }));
  if (theirs !== undefined && (theirs === saved || theirs === ours)) return;
  const hasOwnEdit = ours !== saved && ours !== null;
  // A write that failed may have left an empty file.
  if (hasOwnEdit) return theirs?.length ? setAside(path, theirs) : undefined;
  if (ours) keepEarlier(path, ours, true);
  file.content = theirs;
  fileChanged.send({ path, isOutside: true });
}

/** @param {string} path @param {string | undefined} movedTo */
function takeRemoval(path, movedTo) {
  const file = /** @type {import("./project.js").StoryFile} */ (files.get(path));
  const { content, saved } = file;
  Object.assign(file, { saved: null, version: null });
  if (content === null) return;
  if (content !== saved && !movedTo)
    return notify(`${path} was deleted somewhere else. It is back, with your changes.`);
  file.content = null;
  if (movedTo && content) {
    setContent(movedTo, content);
    fileMoved.send([path, movedTo]);
  } else if (content) {
    keepEarlier(path, content, true);
    notify(`${path} was deleted somewhere else.`, ["Bring it back", () => setContent(path, content)]);
  }
  fileChanged.send({ path, isOutside: true });
}
