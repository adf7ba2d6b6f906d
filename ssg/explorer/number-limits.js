/**
 * Keeps a search from following for ever a number that has no bound. States beyond its horizon wait. The
 * horizon moves out until none are left, or until the same states come back with only that number changed.
 */

import { ALL, hold, NONE } from "./sets/nodes.js";
import { forgetting, intersect, without } from "./sets/operations.js";

/** A number with no more values than this is simply followed. */
const FEW_VALUES = 60;
const GROWTH = 1.5;

export class NumberLimits {
  /** @param {Story} story @param {import("./fact-tables.js").FactTables} tables @param {Map<string, import("./counters.js").Counter>} counters */
  constructor(story, tables, counters) {
    this.watches = tables.among([...counters.keys()]).flatMap((table) => {
      const { type, min, max } = story.variables[table.fact];
      if (type === "percent" || (min !== undefined && max !== undefined)) return [];
      const distance = 2 * (counters.get(table.fact)?.scale ?? 1);
      return { table, distance, hasMin: min !== undefined || type === "age", hasMax: max !== undefined };
    });
    /** The states that waited last time, and what they were like apart from these numbers, by vertex. */
    this.waited = hold();
    this.patterns = hold();
    this.near = hold([ALL]);
    this.valuesKnown = 0;
  }

  /** @param {NumberLimits["watches"][0]} watch */
  farCodes({ table, distance, hasMin, hasMax }) {
    /** @param {number} value */
    const isFar = (value) => (!hasMax && value > distance) || (!hasMin && value < -distance);
    return table.values.length > FEW_VALUES
      ? [...table.values.keys()].filter((code) => isFar(table.values[code]))
      : [];
  }

  /** The states of a set that need not wait. @param {number} set */
  within(set) {
    const valueCount = this.watches.reduce(
      (sum, { table }) => sum + Math.max(FEW_VALUES, table.values.length),
      0,
    );
    if (valueCount !== this.valuesKnown) {
      // What has been followed already stays within the horizon.
      for (const watch of this.watches)
        watch.distance = Math.max(watch.distance, ...watch.table.values.slice(1, FEW_VALUES).map(Math.abs));
      this.near[0] = this.watches.reduce(
        (near, watch) => without(near, watch.table.having(this.farCodes(watch))),
        ALL,
      );
      this.valuesKnown = valueCount;
    }
    return intersect(set, this.near[0]);
  }

  /**
   * Moves the horizon out, if that can help.
   * @param {number[]} reached the states at each vertex of a round
   * @returns {{isWider: boolean, endless?: {fact: string, falls: boolean}}} and the number that has no end, if one
   */
  widen(reached) {
    const waiting = reached.map((set) => without(set, this.within(set)));
    const far = this.watches.filter((watch) => {
      const beyond = watch.table.having(this.farCodes(watch));
      return waiting.some((set) => intersect(set, beyond) !== NONE);
    });
    const forget = forgetting(far.map(({ table }) => table.level));
    const patterns = waiting.map((set, at) => forget(without(set, this.waited[at] ?? NONE)));
    const isRepeating =
      patterns.some((set) => set !== NONE) && patterns.every((set, at) => set === this.patterns[at]);
    if (!far.length || isRepeating) {
      this.waited.length = this.patterns.length = 0;
      const endless = far[0] && { fact: far[0].table.fact, falls: far[0].table.values.at(-1) < 0 };
      return { isWider: false, endless };
    }
    Object.assign(this.waited, waiting);
    Object.assign(this.patterns, patterns);
    for (const watch of far) watch.distance *= GROWTH;
    this.valuesKnown = 0;
    return { isWider: true };
  }
}
