// The local form: `ssg edit` has both the files and the workbench.

import { about } from "../about.js";
import { fromBase64, toBase64 } from "../bytes.js";
import { Refusal, resultOf } from "../faults.js";
import { unsaved } from "../files/project.js";

const STOPPED = "ssg edit has stopped. Start it again, and this page will catch up.";

// Each start has a new secret in its address. The tab that it opens passes that on to any that were waiting.
const addresses = new BroadcastChannel(`ssg-editor:${about.home}`);
let address = location.pathname;
addresses.onmessage = ({ data }) => {
  address = data;
  history.replaceState(null, "", address);
};
addresses.postMessage(address);

/** @param {string} request @param {object} given */
async function post(request, given) {
  const body = JSON.stringify(given);
  const response = await fetch(`${address}ask/${request}`, { method: "POST", body }).catch(() => undefined);
  if (response?.status === 500) throw new Error("the terminal that runs ssg edit has the details");
  if (!response?.ok) throw new Refusal(STOPPED);
  return resultOf(await response.json());
}

/** @param {Content | null | undefined} content */
const encoded = (content) => (content === null || content === undefined ? null : toBase64(content));

/** @type {Ask} */
export function ask(request, given = {}) {
  const drafts = Object.fromEntries(unsaved().map(([path, { content }]) => [path, encoded(content)]));
  return post(request, { ...given, drafts });
}

/** @returns {Promise<Store>} */
export const firstStore = async () => ({
  isOnDisk: true,
  versions: () => post("versions", {}),
  async read(paths) {
    const found = Object.entries(paths.length ? await post("read", { paths }) : {});
    return Object.fromEntries(
      found.map(([path, [content, version]]) => [path, [fromBase64(content), version]]),
    );
  },
  write: (path, content, base) => post("write", { path, content: encoded(content), base }),
});
