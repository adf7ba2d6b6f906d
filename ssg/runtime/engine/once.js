// A choice with `once` or an id has a result, as a puzzle has.

import { factKinds } from "./registry.js";

factKinds.add("result");
