import { evaluate, fail, LAZY } from "./formula.js";
import { tidy } from "./variables.js";

LAZY.DICE = (at, ...operands) => {
  const [count, sides] = operands.map((operand) => tidy(+evaluate(at, operand)));
  if (!canRoll(count, sides)) fail(at, `DICE cannot roll ${count} dice of ${sides} sides`);
  return roll(at, "DICE", count, count * sides, (random) => {
    let total = count;
    for (let die = 0; die < count; die++) total += Math.floor(random() * sides);
    return total;
  });
};

LAZY.RANDOM = (at, from, to) => {
  const low = Math.ceil(tidy(+evaluate(at, from)));
  const high = Math.floor(tidy(+evaluate(at, to)));
  if (low > high) fail(at, `RANDOM has no whole number from ${low} to ${high}`);
  return roll(at, "RANDOM", low, high, (random) => low + Math.floor(random() * (high - low + 1)));
};

/**
 * @param {number} count
 * @param {number} sides
 */
export function canRoll(count, sides) {
  return !(count % 1 || sides % 1) && count >= 0 && count <= 1000 && sides >= 1 && sides <= 1e6;
}

/**
 * @param {Situation} at
 * @param {Roll["name"]} name
 * @param {number} low
 * @param {number} high
 * @param {Roll["sample"]} sample
 */
function roll(at, name, low, high, sample) {
  // Only assignments roll, and they are evaluated in a turn.
  return /** @type {Turn} */ (at).chance({ name, low, high, sample, origin: at.assignment ?? {} });
}
