// The static form: the files are in the browser or in a folder that it may write to, and the workbench in workers.

import { about } from "../about.js";
import { part } from "../dom.js";
import { Refusal, resultOf } from "../faults.js";
import { files, paths } from "../files/project.js";
import { contentOf } from "../files/saving.js";

export { firstStore } from "../files/stores.js";

/** A theme's template can loop for ever. */
const LONGEST_ANSWER = 180_000;
const ABOUT_THE_FILES = /^(preview|verdict|publish|pack|results)$/;

class Crash extends Error {}

/** One worker, which is started anew if it dies. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** What it has of each file: the content, or else the version. @type {Map<string, unknown>} */
  #sent = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(said: {json?: string, crash?: string}) => void} */
  #hear = () => {};

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  start() {
    const name = `ssg-editor:worker:${Math.random()}`;
    const worker = new Worker(`hosts/worker.js?version=${about.version}`, { type: "module", name });
    /** @param {string | undefined} crash */
    const died = (crash) => {
      if (this.#worker !== worker) return;
      worker.terminate();
      this.#worker = undefined;
      this.#hear({ crash });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message ?? "it could not be loaded");
    };
    worker.onmessage = ({ data }) => {
      if (data.isAlive) navigator.locks.request(name, () => died("it stopped"));
      else if (data.progress) this.onProgress(data.progress);
      else if (data.crash) died(data.crash);
      else this.#hear(data);
    };
    this.#worker = worker;
    this.#sent.clear();
    this.kill = () => died("it took too long");
    return worker;
  }

  /** @param {string} request @param {object} given @param {() => boolean} isStale */
  ask(request, given, isStale = () => false) {
    const once = () => (isStale() ? null : this.#send(request, given));
    const answer = this.#queue
      .then(once)
      .catch((error) => (error instanceof Crash ? once() : Promise.reject(error)))
      .catch((error) => {
        throw error instanceof Crash
          ? new Refusal(`The build has stopped (${error.message}). Your text is not affected.`)
          : error;
      });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** @param {string} request @param {object} given */
  async #send(request, given) {
    const worker = this.#worker ?? this.start();
    const changes = ABOUT_THE_FILES.test(request) ? await this.#changes() : [];
    if (worker !== this.#worker) throw new Crash("it stopped");
    const timer = setTimeout(() => this.kill?.(), LONGEST_ANSWER);
    worker.postMessage({ request, given, changes });
    const { json, crash } = await new Promise((resolve) => (this.#hear = resolve));
    clearTimeout(timer);
    if (!json) throw new Crash(crash);
    return resultOf(JSON.parse(json));
  }

  async #changes() {
    const present = new Map(
      paths().map((path) => [path, files.get(path)?.content ?? files.get(path)?.version]),
    );
    const changed = [...present.keys()].filter((path) => this.#sent.get(path) !== present.get(path));
    const gone = [...this.#sent.keys()].filter((path) => !present.has(path));
    const contents = await Promise.all(changed.map(contentOf));
    this.#sent = present;
    return [...changed.map((path, at) => [path, contents[at]]), ...gone.map((path) => [path, null])];
  }
}

/** @param {number} share */
function showProgress(share) {
  part("progress").hidden = share === 1;
  part("progress-bar").setAttribute("value", `${share}`);
}

const building = new Lane(showProgress);
// A check can take seconds, and must not hold up the preview.
const checking = new Lane(() => {});
let checksAsked = 0;

showProgress(0.1);
const isReady = building
  .ask("settings", { text: "", is_chapter: false })
  .catch(() => {})
  .then(() => {
    showProgress(1);
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  });

/** @type {Ask} */
export async function ask(request, given = {}) {
  if (request !== "verdict") return building.ask(request, given).finally(() => showProgress(1));
  const number = ++checksAsked;
  await isReady;
  const verdict = await checking.ask(request, given, () => number !== checksAsked);
  if (verdict) checking.ask("keep-bytecode", {}).catch(() => {});
  return verdict;
}
