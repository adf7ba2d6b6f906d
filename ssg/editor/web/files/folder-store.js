// A real folder, in a browser that lets a page write to one.

import { about } from "../about.js";
import { Conflict, Refusal } from "../faults.js";

const MOST_FILES = 20_000;
const SUFFIXES = Object.values(about.suffixes).flat();

/** @param {string} path */
const isStoryFile = (path) =>
  SUFFIXES.some((suffix) => path.toLowerCase().endsWith(suffix)) &&
  (!/\.(css|html)$/i.test(path) || path.startsWith("themes/"));

/** @param {File} file */
const versionOf = ({ lastModified, size }) => `${lastModified}-${size}`;

/** @param {FileSystemDirectoryHandle} root @returns {Store} */
export function folderStore(root) {
  /** @param {any} error @returns {never} */
  function refuse(error) {
    if (error instanceof Conflict || error instanceof Refusal) throw error;
    throw new Refusal(`The folder ${root.name} cannot be used: ${error.message}`);
  }

  /** @param {string} path @param {boolean} create @returns {Promise<[FileSystemDirectoryHandle, string]>} */
  async function placeOf(path, create) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
    return [folder, names[names.length - 1]];
  }

  /** @param {string} path @returns {Promise<File | undefined>} */
  const fileAt = (path) =>
    placeOf(path, false)
      .then(async ([folder, name]) => (await folder.getFileHandle(name)).getFile())
      .catch((error) => (error.name === "NotFoundError" ? undefined : refuse(error)));

  /** @param {FileSystemDirectoryHandle} folder @param {string} above @param {[string, string][]} found */
  async function list(folder, above, found) {
    for await (const [name, handle] of folder.entries()) {
      if (name.startsWith(".")) continue;
      if (handle.kind === "directory") await list(handle, `${above}${name}/`, found);
      else if (isStoryFile(above + name)) found.push([above + name, versionOf(await handle.getFile())]);
      if (found.length > MOST_FILES)
        throw new Refusal(`The folder ${root.name} has too many files to be one story.`);
    }
    return found;
  }

  /** @type {Store["write"]} */
  async function write(path, content, base) {
    const present = await fileAt(path);
    // An earlier attempt that failed may have left it empty.
    if ((present && (base || present.size) ? versionOf(present) : null) !== base) throw new Conflict();
    const [folder, name] = await placeOf(path, true);
    if (!content) return present ? folder.removeEntry(name).then(() => null) : null;
    const handle = await folder.getFileHandle(name, { create: true });
    // The browser writes beside the file, and puts that in its place as it closes.
    const stream = await handle.createWritable();
    await stream.write(content);
    await stream.close();
    return versionOf(await handle.getFile());
  }

  return {
    name: root.name,
    isOnDisk: true,
    versions: () => list(root, "", []).then(Object.fromEntries, refuse),
    async read(paths) {
      /** @type {Record<string, [Bytes, string]>} */
      const found = {};
      for (const path of paths) {
        const file = await fileAt(path);
        if (file) found[path] = [new Uint8Array(await file.arrayBuffer().catch(refuse)), versionOf(file)];
      }
      return found;
    },
    // The lock keeps another tab from writing between the look and the write.
    write: (path, content, base) =>
      navigator.locks.request("ssg-editor:folder", () => write(path, content, base)).catch(refuse),
  };
}
