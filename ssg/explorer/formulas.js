/**
 * Conditions and assignments on sets of states. A set is split until what is left of a formula reads one
 * fact, and the engine works that out for each value. So no operation has a second meaning here.
 */

import { traitsOf } from "../runtime/engine/footprints.js";
import { tryEvaluate } from "../runtime/engine/formula.js";
import { outcomesOf } from "../runtime/engine/outcomes.js";
import { hooks } from "../runtime/engine/registry.js";
import { CutShort, spend } from "./sets/budget.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { intersect, keepingOnly, recoding, union, unrecoding, without } from "./sets/operations.js";

/** A formula over more combinations of values than this is worked out only for those that occur. */
const MOST_COMBINATIONS = 400;
const MOST_OUTCOMES = 250_000;
/** How many results of assignments may be remembered in all, which is about 60 MB. */
const MOST_REMEMBERED = 8e6;
const ROOM_FOR_A_LIST = 8;
const WORK_TO_EVALUATE = 30;
/** Stands in a formula for a part that cannot be calculated. @type {Formula} */
const NO_RESULT = ["/", 1, 0];

let remembered = 0;

/** @typedef {{story: Story, tables: import("./fact-tables.js").FactTables}} Setting */

/** @template Key @param {Map<Key, number>} sets @param {Key} key @param {number} set */
export function addTo(sets, key, set) {
  if (set !== NONE) sets.set(key, union(sets.get(key) ?? NONE, set));
}

/** @param {Story} story @param {Assignment} assignment @param {State["facts"]} facts those that it reads */
export function outcomesOfAssigning(story, assignment, facts) {
  return outcomesOf((chance) => {
    const turn = { story, chance, state: { chapter: "", facts: { ...facts } } };
    hooks.assign?.(turn, assignment);
    return turn.state;
  });
}

/**
 * Splits a set by what a formula without rolls comes to.
 * @param {Setting} setting
 * @param {Formula} formula
 * @param {number} set
 * @returns {Map<Formula, number>} by value, or NO_RESULT
 */
function splitByResult(setting, formula, set) {
  const { story, tables } = setting;
  const { reads } = traitsOf(story, formula);
  /** @param {State["facts"]} facts */
  const resultWith = (facts) => {
    spend(WORK_TO_EVALUATE);
    return tryEvaluate({ story, state: { chapter: "", facts } }, formula) ?? NO_RESULT;
  };
  if (!Array.isArray(formula) || !reads.length) return new Map([[resultWith({}), set]]);
  /** @type {Map<Formula, number>} */
  const results = new Map();
  if (reads.length === 1) {
    const table = tables.of(reads[0]);
    /** @type {Map<Formula, number[]>} */
    const groups = new Map();
    for (const code of table.codesIn(set)) {
      const result = resultWith(table.factsWith(code));
      if (!groups.get(result)?.push(code)) groups.set(result, [code]);
    }
    for (const [result, codes] of groups) addTo(results, result, intersect(set, table.having(codes)));
    return results;
  }
  const [name, ...operands] = formula;
  // Taken two at a time, their operands' values are never all multiplied together.
  if (/^(MIN|MAX|COUNT)$/.test(name) && operands.length > 2)
    return splitByResult(setting, [name, [name, ...operands.slice(0, -1)], operands.at(-1)], set);
  const at = 1 + operands.findIndex((operand) => traitsOf(story, operand).reads.length);
  for (const [value, part] of splitByResult(setting, formula[at], set)) {
    const rest = /** @type {Formula} */ (formula.with(at, value));
    for (const [result, states] of splitByResult(setting, rest, part)) addTo(results, result, states);
  }
  return results;
}

/** The states in which some formulas come to each combination of results, learnt as states are met. */
class Cases {
  /** @param {Setting} setting @param {Formula[]} parts */
  constructor(setting, parts) {
    this.setting = setting;
    this.parts = parts;
    this.tables = setting.tables.among([
      ...new Set(parts.flatMap((part) => traitsOf(setting.story, part).reads)),
    ]);
    this.isolate = keepingOnly(this.tables.map((table) => table.level));
    /** @type {Formula[][]} */
    this.results = [];
    /** @type {Map<string, number>} */
    this.numbers = new Map();
    this.sets = hold();
    this.covered = hold([NONE]);
    /** How many values the tables had when all their combinations were last covered. */
    this.valuesCovered = -1;
  }

  /** @param {Formula} formula @returns {number} */
  combinationsIn(formula) {
    if (Array.isArray(formula) && /^(and|or|not)$/.test(formula[0]))
      return Math.max(...formula.slice(1).map((operand) => this.combinationsIn(operand)));
    const { story, tables } = this.setting;
    return traitsOf(story, formula).reads.reduce(
      (product, fact) => product * tables.of(fact).values.length,
      1,
    );
  }

  /** @param {number} set */
  cover(set) {
    const valueCount = this.tables.reduce((sum, table) => sum + table.values.length, 0);
    if (valueCount === this.valuesCovered) return;
    const isSmall =
      this.parts.reduce((/** @type {number} */ all, part) => all * this.combinationsIn(part), 1) <=
      MOST_COMBINATIONS;
    const wanted = isSmall
      ? this.tables.reduce((below, table) => table.having([...table.values.keys()], below), ALL)
      : this.isolate(set);
    this.learn([], without(wanted, this.covered[0]));
    this.covered[0] = union(this.covered[0], wanted);
    if (isSmall) this.valuesCovered = valueCount;
  }

  /** @param {Formula[]} results of the first parts @param {number} set */
  learn(results, set) {
    if (set === NONE) return;
    if (results.length < this.parts.length) {
      for (const [result, part] of splitByResult(this.setting, this.parts[results.length], set))
        this.learn([...results, result], part);
      return;
    }
    const name = JSON.stringify(results);
    const number = this.numbers.get(name) ?? this.results.length;
    this.sets[number] = union(this.sets[number] ?? NONE, set);
    this.results[number] = results;
    this.numbers.set(name, number);
  }
}

/** @implements {Question} */
export class Condition extends Cases {
  /** @param {Setting} setting @param {Formula} formula */
  constructor(setting, formula) {
    super(setting, [formula]);
  }

  /** @param {number} set */
  where(set) {
    this.cover(set);
    return intersect(set, this.truth());
  }

  truth() {
    return this.sets[this.numbers.get("[true]") ?? -1] ?? NONE;
  }
}

/** What several formulas come to together, read as if that were one fact. @implements {Reading} */
export class Results extends Cases {
  get values() {
    return this.results;
  }

  /** @param {number} set */
  codesToTry(set) {
    this.cover(set);
    const own = this.isolate(set);
    return [...this.sets.keys()].filter((code) => intersect(own, this.sets[code]) !== NONE);
  }

  /** @param {number[]} codes */
  having(codes) {
    return codes.reduce((all, code) => union(all, this.sets[code]), NONE);
  }

  /** @param {(fact: string) => unknown} factNamed */
  codeFor(factNamed) {
    return this.sets.findIndex((set) => this.setting.tables.includes(set, factNamed));
  }
}

/** An assignment. Each case of what it reads from other facts leaves a change that goes by its own fact alone. */
export class Change extends Cases {
  /** @param {Setting} setting @param {Assignment} assignment */
  constructor(setting, { fact, value }) {
    /** @type {Formula[]} */
    const parts = [];
    // A switch is not recoded, so its own value makes cases like any other.
    const own = setting.tables.of(fact).isSwitch ? undefined : fact;
    /** @param {Formula} formula @returns {(results: Formula[]) => Formula} */
    const template = (formula) => {
      const { reads, rolls } = traitsOf(setting.story, formula);
      if (!Array.isArray(formula) || reads.every((other) => other === own)) return () => formula;
      if (rolls || reads.some((other) => other === own)) {
        const operands = formula.slice(1).map(template);
        return (results) => [formula[0], ...operands.map((fill) => fill(results))];
      }
      const number = parts.push(formula) - 1;
      return (results) => results[number];
    };
    const fill = template(value);
    super(setting, parts);
    this.table = setting.tables.of(fact);
    this.fill = fill;
    /** @type {OwnChange[]} by case, once a state has been met in it */
    this.changes = [];
  }

  /** @param {number} set @returns {[number, number]} the states after it, and those in which it can fail */
  forward(set) {
    this.cover(set);
    let [after, failing] = [NONE, NONE];
    this.sets.forEach((when, number) => {
      const part = intersect(set, when);
      if (part === NONE) return;
      this.changes[number] ??= new OwnChange(this.setting.story, this.table, this.fill(this.results[number]));
      after = union(after, this.changes[number].forward(part));
      failing = union(failing, intersect(part, this.changes[number].failing()));
    });
    return [after, failing];
  }

  /** The states from which it can lead into a set, or fail in another. @param {number} set @param {number} failed */
  backward(set, failed) {
    return this.changes.reduce((before, change, number) => {
      const leading = union(change.backward(set), failed && intersect(failed, change.failing()));
      return union(before, intersect(this.sets[number], leading));
    }, NONE);
  }
}

/** An assignment that reads no fact but the one that it sets. */
class OwnChange {
  /** @param {Story} story @param {import("./fact-tables.js").FactTable} table @param {Formula} value */
  constructor(story, table, value) {
    this.story = story;
    this.table = table;
    this.assignment = { fact: table.fact, value };
    this.readsItself = traitsOf(story, value).reads.length > 0;
    /** @type {(number[] | undefined)[]} by the code before, which is always 0 unless it reads itself */
    this.codesAfter = [];
    /** @type {number[]} */
    this.failingCodes = [];
    /** @type {((set: number) => number) | undefined} */
    this.recode = undefined;
    /** @type {((set: number) => number) | undefined} */
    this.unrecode = undefined;
  }

  /** @param {number} code */
  after(code) {
    const known = this.codesAfter[code];
    if (known) return known;
    const { story, table, assignment } = this;
    /** @type {Set<number>} */
    const codes = new Set();
    let [count, fails] = [0, false];
    for (const { state } of outcomesOfAssigning(story, assignment, table.factsWith(code))) {
      spend(WORK_TO_EVALUATE);
      if (++count > MOST_OUTCOMES) throw new CutShort("values", { cause: table.fact });
      if (state) codes.add(table.codeOf(state.facts[table.fact]));
      else fails = true;
    }
    remembered += ROOM_FOR_A_LIST + codes.size;
    if (remembered > MOST_REMEMBERED) throw new CutShort("values", { cause: table.fact });
    if (fails) this.failingCodes.push(code);
    this.unrecode = undefined;
    while (this.codesAfter.length < code) this.codesAfter.push(undefined);
    this.codesAfter[code] = [...codes].sort((a, b) => a - b);
    return this.codesAfter[code];
  }

  /** @param {number} set */
  forward(set) {
    if (!this.readsItself) return intersect(this.table.forget(set), this.table.having(this.after(0)));
    this.recode ??= recoding(this.table.level, (code) => this.after(code));
    return this.recode(set);
  }

  /** @param {number} set */
  backward(set) {
    if (!this.readsItself)
      return this.table.forget(intersect(set, this.table.having(this.codesAfter[0] ?? [])));
    this.unrecode ??= unrecoding(this.table.level, this.codesAfter);
    return this.unrecode(set);
  }

  failing() {
    if (!this.failingCodes.length) return NONE;
    return this.readsItself ? this.table.having(this.failingCodes.sort((a, b) => a - b)) : ALL;
  }
}
