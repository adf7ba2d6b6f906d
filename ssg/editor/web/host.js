// All that differs between the two forms of the editor: where the files are, and where the workbench runs.

import { about } from "./about.js";

/** @type {{ask: Ask, firstStore: () => Promise<Store>}} */
export const { ask, firstStore } = await (about.form === "local"
  ? import("./hosts/local.js")
  : import("./hosts/static.js"));
