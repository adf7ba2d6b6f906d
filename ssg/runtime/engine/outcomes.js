import { movesAt } from "./scene.js";
import { CannotCalculate } from "./step.js";

/**
 * Every move that a scene offers. Plain puzzles and reveals offer none, being no steps.
 * @param {Scene} scene
 */
export function allMoves(scene) {
  return scene.nodes.flatMap((_, index) => movesAt(scene, index));
}

/**
 * @typedef {{name: Roll["name"], value: number, option?: number}} Rolled
 * @typedef {{rolls: Rolled[], state?: State, failure?: string, culprit?: unknown}} Outcome
 */

/**
 * Runs a step once for each way that its rolls can fall. It counts like an odometer, because
 * which rolls are made can depend on how the earlier ones fell.
 * @param {(chance: Chance) => State} step
 * @returns {Generator<Outcome>}
 */
export function* outcomesOf(step) {
  /** @type {{roll: Roll, value: number}[]} */
  const wheels = [];
  do {
    let used = 0;
    yield outcomeOf(step, (roll) => {
      wheels[used] ??= { roll, value: roll.low };
      return wheels[used++].value;
    });
    while (wheels.length && ++wheels[wheels.length - 1].value > wheels[wheels.length - 1].roll.high)
      wheels.pop();
  } while (wheels.length);
}

/**
 * @param {(chance: Chance) => State} step
 * @param {Chance} chance
 * @returns {Outcome}
 */
export function outcomeOf(step, chance) {
  /** @type {Rolled[]} */
  const rolls = [];
  try {
    const state = step((roll) => {
      const value = chance(roll);
      const { name, origin } = roll;
      rolls.push(
        name === "pool"
          ? { name, value, option: /** @type {StoryNode} */ (origin).position }
          : { name, value },
      );
      return value;
    });
    return { rolls, state };
  } catch (error) {
    if (error instanceof CannotCalculate) return { rolls, failure: error.message, culprit: error.cause };
    throw error;
  }
}
