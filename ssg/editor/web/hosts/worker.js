// Runs the workbench under Pyodide, and answers one request at a time.

import { preparePicture } from "./worker-pictures.js";

const HOME = new URL("..", import.meta.url).href;
const [ARCHIVE, UNPACKED] = ["/python.zip", "/library"];
const STANDARD = "pyodide/python_stdlib.zip";
const { searchParams } = new URL(import.meta.url);
const compiled = self.caches
  ?.open(`ssg-editor:${HOME}:${searchParams.get("version")}:compiled`)
  .catch(() => undefined);

/** @param {string} address @returns {Promise<any>} */
const load = (address) => import(HOME + address);

/** With its bytecode, if an earlier visit has made that. @param {string} address */
async function fetchArchive(address) {
  const response = (await (await compiled)?.match(HOME + address)) ?? (await fetch(HOME + address));
  if (!response.ok) throw new Error(`${address} is missing`);
  return response.blob();
}

async function start() {
  const [{ loadPyodide }, { default: temml }, standard, ours] = await Promise.all([
    load("pyodide/pyodide.mjs"),
    load("temml.js"),
    fetchArchive(STANDARD),
    fetchArchive("python.zip"),
  ]);
  postMessage({ progress: 0.4 });
  const pyodide = await loadPyodide({
    indexURL: `${HOME}pyodide/`,
    stdLibURL: URL.createObjectURL(standard),
  });
  postMessage({ progress: 0.7 });
  pyodide.FS.writeFile(ARCHIVE, new Uint8Array(await ours.arrayBuffer()));
  pyodide.runPython(
    `import sys, zipfile; zipfile.ZipFile("${ARCHIVE}").extractall("${UNPACKED}"); sys.path.append("${UNPACKED}")`,
  );
  const glue = pyodide.pyimport("ssg.editor.in_worker");
  postMessage({ progress: 0.9 });

  /** @param {string} tex @param {boolean} displayMode @param {string} macrosAsJson */
  const typeset = (tex, displayMode, macrosAsJson) => {
    const macros = Object.fromEntries(
      Object.entries(JSON.parse(macrosAsJson)).map(([name, text]) => [`\\${name}`, text]),
    );
    try {
      return JSON.stringify({
        markup: temml.renderToString(tex, { displayMode, macros, throwOnError: true }),
      });
    } catch (/** @type {any} */ error) {
      return JSON.stringify({
        fault: `${error.message}`.replace(/ at (position|end).*/s, ".").trim(),
        offset: error.position ?? 0,
      });
    }
  };
  return { pyodide, glue, bench: glue.InWorker(typeset) };
}

const started = start();

/** Makes the next visit start more quickly. */
async function keepBytecode() {
  const [{ pyodide, glue }, cache] = [await started, await compiled];
  if (!cache || (await cache.match(`${HOME}python.zip`))) return;
  const standard = pyodide.runPython("import os; os.__file__.rpartition('/')[0]");
  await cache.put(HOME + STANDARD, new Response(glue.with_bytecode(standard, standard)));
  await cache.put(`${HOME}python.zip`, new Response(glue.with_bytecode(ARCHIVE, UNPACKED)));
}

/** @param {{request: string, given: object, changes: [string, Content | null][]}} message @returns {Promise<string>} */
async function answer({ request, given, changes }) {
  const { bench } = await started;
  if (request === "keep-bytecode")
    return keepBytecode().then(
      () => "{}",
      () => "{}",
    );
  for (const [path, content] of changes)
    content === null ? bench.forget_file(path) : bench.take_file(path, content);
  for (;;) {
    const said = bench.answer(request, JSON.stringify(given));
    if (typeof said === "string") return said;
    const [key, bytes, keepsPixels] = said;
    bench.take_picture(key, await preparePicture(bytes, keepsPixels).catch(() => false));
  }
}

self.onmessage = ({ data }) =>
  answer(data).then(
    (json) => postMessage({ json }),
    (error) => postMessage({ crash: `${error}`.trim().split("\n").at(-1) }),
  );

// The page learns that this worker has died when the lock comes free.
navigator.locks?.request(self.name, () => new Promise(() => postMessage({ isAlive: true }))).catch(() => {});
