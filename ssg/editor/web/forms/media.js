// Pictures, sound and video: taking a file in, and showing one that the story has.

import { about } from "../about.js";
import { asBytes, toBase64 } from "../bytes.js";
import { make } from "../dom.js";
import { Refusal, wordsFor } from "../faults.js";
import { files, freePath, isOfKind, setContent, stemFrom } from "../files/project.js";
import { contentOf } from "../files/saving.js";
import { ask } from "../host.js";
import { notify } from "../notices.js";

/** @type {Map<string, {version: unknown, address: Promise<string>}>} */
const shown = new Map();

/** As readers get it. An address of the editor's own would let a drawing's script run with its rights. @param {string} name @param {Content} content @returns {Promise<string>} */
const prepared = (name, content) => ask("picture", { name, content: toBase64(asBytes(content)) });

/** @param {string} path @returns {Promise<string>} a `data:` address */
export function pictureAddress(path) {
  const version = files.get(path)?.content ?? files.get(path)?.version;
  if (shown.get(path)?.version !== version || !shown.has(path))
    shown.set(path, { version, address: contentOf(path).then((content) => prepared(path, content)) });
  return /** @type {Promise<string>} */ (shown.get(path)?.address);
}

/** @param {string} path */
export function thumbnailOf(path) {
  const image = make("img", { class: "thumbnail", alt: "" });
  pictureAddress(path).then(
    (address) => (image.src = address),
    () => image.remove(),
  );
  return image;
}

/** Puts a file into the story, unless it is of no use there. @param {File} file @returns {Promise<string | undefined>} its path */
export async function addMedia(file) {
  const [, stem, suffix] = /** @type {string[]} */ (file.name.toLowerCase().match(/^(.*?)(\.\w+|)$/s));
  const kinds = /** @type {(keyof About["suffixes"])[]} */ (["image", "audio", "video"]);
  try {
    if (!kinds.some((kind) => isOfKind(suffix, kind)) && !/^\.(txt|vtt|srt)$/.test(suffix))
      throw new Refusal(`${file.name} is not a picture, a sound or a video that a story can use.`);
    if (file.size > about.mostBytes.media)
      throw new Refusal(
        `${file.name} is over the limit of ${about.mostBytes.media / 1e6} MB. Make it smaller.`,
      );
    const content = new Uint8Array(await file.arrayBuffer());
    const name = stemFrom(stem, "picture");
    const address = isOfKind(suffix, "image") && prepared(name + suffix, content);
    if (address) await whileWaiting(address, `Preparing ${file.name}…`);
    const path = freePath(name, suffix);
    setContent(path, isOfKind(suffix, "text") ? await file.text() : content);
    if (address) shown.set(path, { version: content, address });
    return path;
  } catch (error) {
    notify(wordsFor(error));
  }
}

/** @param {Promise<unknown>} work @param {string} words */
async function whileWaiting(work, words) {
  const notice = notify(words);
  await work.finally(() => notice.remove());
}
