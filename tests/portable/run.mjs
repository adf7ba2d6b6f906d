// Prints `outcomes_in` of a folder under Pyodide. Arguments: Pyodide's module, the stories, then Python's path.

import { pathToFileURL } from "node:url";

const [module, stories, ...libraries] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(module).href);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/stories", stories);
for (const [number, folder] of libraries.entries()) {
  pyodide.mountNodeFS(`/library${number}`, folder);
  pyodide.runPython(`import sys; sys.path.append("/library${number}")`);
}
console.log(pyodide.runPython(`import outcomes; outcomes.outcomes_in("/stories")`));
