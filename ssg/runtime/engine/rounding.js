import { EAGER } from "./formula.js";
import { tidy } from "./variables.js";

EAGER.MOD = (a, b) => {
  const rest = a % b;
  if (tidy(rest) === 0 || tidy(Math.abs(rest) - Math.abs(b)) === 0) return 0;
  return rest < 0 === b < 0 ? rest : rest + b;
};

EAGER.ROUND = (a, places = 0) => {
  const shift = Math.max(-16, Math.min(9, Math.trunc(tidy(places))));
  // Moving the point in the text is exact, where 1.005 * 100 is not.
  const [digits, exponent] = Math.abs(tidy(a)).toExponential().split("e");
  const rounded = Math.round(Number(`${digits}e${Number(exponent) + shift}`));
  return Math.sign(a) * Number(`${BigInt(rounded)}e${-shift}`);
};
