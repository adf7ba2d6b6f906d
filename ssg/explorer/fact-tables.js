import { CutShort } from "./sets/budget.js";
import { ALL, NONE } from "./sets/nodes.js";
import { forgetting, having, includes, keepingOnly, lacking, listedCodes } from "./sets/operations.js";

const MOST_VALUES = 250_000;

/**
 * One fact in the diagrams: its level, and a code for each value that it has had, with code 0 for no value.
 * A switch always is false or true, which are its only codes. A set that allows both skips its level.
 * @implements {Reading}
 */
export class FactTable {
  /** @param {string} fact @param {number} level @param {Variable | undefined} variable @param {((value: number) => number) | undefined} fold */
  constructor(fact, level, variable, fold) {
    this.fact = fact;
    this.level = level;
    this.fold = fold;
    this.isSwitch = variable?.type === "yesno" && variable.start !== undefined;
    /** @type {any[]} */
    this.values = this.isSwitch ? [false, true] : [undefined];
    /** @type {Map<unknown, number>} */
    this.codes = new Map(this.values.map((value, code) => [value, code]));
    this.forget = forgetting([level]);
    this.isolate = keepingOnly([level]);
  }

  /** @param {any} given @param {boolean} mayAdd @returns {number} -1 for a value that it has never had */
  codeOf(given, mayAdd = true) {
    const value = this.fold && given !== undefined ? this.fold(given) : given;
    const name = typeof value === "object" ? JSON.stringify(value) : value;
    const code = this.codes.get(name);
    if (code !== undefined || !mayAdd) return code ?? -1;
    if (this.values.length > MOST_VALUES) throw new CutShort("values", { cause: this.fact });
    this.codes.set(name, this.values.length);
    return this.values.push(value) - 1;
  }

  /** The codes that it has in a set, in rising order. @param {number} set */
  codesIn(set) {
    const own = this.isolate(set);
    if (this.isSwitch) return [0, 1].filter((code) => includes(own, () => code));
    return own === ALL ? [...this.values.keys()] : own === NONE ? [] : listedCodes(own);
  }

  /** Those, or a few more where that is quicker. @param {number} set */
  codesToTry(set) {
    return this.values.length > 4 ? this.codesIn(set) : this.values.keys();
  }

  /** Its code in one state. @param {(fact: string) => unknown} factNamed */
  codeFor(factNamed) {
    return this.codeOf(factNamed(this.fact), false);
  }

  /** @param {number[]} codes in rising order @param {number} below a set that tests only lower levels */
  having(codes, below = ALL) {
    if (!this.isSwitch || codes[0] !== 0) return having(this.level, codes, below);
    return codes.length > 1 ? below : lacking(this.level, 1, below);
  }

  /** The facts of a state that has only this one. @param {number} code @returns {State["facts"]} */
  factsWith(code) {
    return this.values[code] === undefined ? {} : { [this.fact]: this.values[code] };
  }
}

/** The tables of all the facts that matter. */
export class FactTables {
  /**
   * @param {Story} story
   * @param {string[]} facts in order
   * @param {Map<string, import("./counters.js").Counter>} counters
   * @param {{fact: string, valueIn: (facts: State["facts"]) => unknown}[]} derived the facts that only the search has
   */
  constructor(story, facts, counters, derived) {
    this.derived = new Map(derived.map((one) => [one.fact, one]));
    this.all = facts.map(
      (fact, level) => new FactTable(fact, level, story.variables[fact], counters.get(fact)?.fold),
    );
    this.byFact = new Map(this.all.map((table) => [table.fact, table]));
  }

  /** @param {string} fact */
  of(fact) {
    const table = this.byFact.get(fact);
    if (!table) throw new Error(`${fact} was read, though no footprint declares it.`);
    return table;
  }

  /** The tables of those facts that matter, from the bottom up. @param {string[]} facts */
  among(facts) {
    return facts.flatMap((fact) => this.byFact.get(fact) ?? []).sort((a, b) => b.level - a.level);
  }

  /** @param {State["facts"]} facts a real state's @param {string} fact */
  valueIn(facts, fact) {
    return this.derived.get(fact)?.valueIn(facts) ?? facts[fact];
  }

  /** Makes a function that tells whether a real state is in a set. @param {State} state must not change meanwhile */
  testFor({ facts }) {
    /** @type {number[]} */
    const codes = new Array(this.all.length);
    /** @param {string} fact */
    const factNamed = (fact) => this.valueIn(facts, fact);
    /** @param {number} level */
    const codeAt = (level) => {
      codes[level] ??= this.all[level].codeFor(factNamed);
      return codes[level];
    };
    return (/** @type {number} */ set) => includes(set, codeAt);
  }

  /** @param {number} set @param {State} state */
  has(set, state) {
    return this.testFor(state)(set);
  }

  /** Whether any one state is in a set. @param {number} set @param {(fact: string) => unknown} factNamed */
  includes(set, factNamed) {
    return includes(set, (level) => this.all[level].codeFor(factNamed));
  }
}
