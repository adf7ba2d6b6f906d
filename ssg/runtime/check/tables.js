import { CutShort } from "./sets/budget.js";
import { ALL, NONE } from "./sets/nodes.js";
import { forgetting, having, includes, keepingOnly, listedCodes } from "./sets/operations.js";

const MOST_VALUES = 250_000;

/** One fact in the diagrams: its level, and a code for each value that it has had. Code 0 is no value. */
export class Table {
  /** @param {string} fact @param {number} level @param {((value: number) => number) | undefined} fold */
  constructor(fact, level, fold) {
    this.fact = fact;
    this.level = level;
    this.fold = fold;
    /** @type {any[]} */
    this.values = [undefined];
    /** @type {Map<unknown, number>} */
    this.codes = new Map([[undefined, 0]]);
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
    return own === ALL ? [...this.values.keys()] : own === NONE ? [] : listedCodes(own);
  }

  /** @param {Iterable<number>} codes in rising order */
  having(codes) {
    return having(this.level, codes);
  }
}

/** The tables of all the facts that matter. */
export class Tables {
  /** @param {string[]} facts in order @param {Map<string, import("./counters.js").Counter>} counters */
  constructor(facts, counters) {
    this.all = facts.map((fact, level) => new Table(fact, level, counters.get(fact)?.fold));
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

  /** Whether a real state is in a set. @param {number} set @param {State["facts"]} facts */
  includes(set, facts) {
    return includes(set, (level) => this.all[level].codeOf(facts[this.all[level].fact], false));
  }
}
