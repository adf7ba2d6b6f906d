// A list is one yes/no fact for each of its options, so these take those.

import { EAGER } from "./formula.js";

EAGER.COUNT = (...held) => held.reduce((sum, one) => sum + one, 0);
EAGER.listed = (...names) => names.filter(Boolean).join(", ");
