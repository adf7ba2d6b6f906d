/**
 * Runs a function of the engine on a set of states. The function sees stand-in facts, and what it does
 * with them is recorded as a tree that forks wherever the answer depends on the state. A fork is followed
 * by running the function again with the answers so far, but only once a state is known to take it.
 * The tree can then be run on any set, forwards or backwards.
 */

import { Change, Condition, Results } from "./formulas.js";
import { spend } from "./sets/budget.js";
import { hold, NONE } from "./sets/nodes.js";
import { intersect, union, without } from "./sets/operations.js";

const WORK_TO_RECORD = 200;

/**
 * One thing that a function did. `next` is by answer: 0 or 1 for a question, a code for a read, the
 * number for a roll, and otherwise 0. With none of the other fields, the function returned `result`.
 * @typedef {object} TraceAction
 * @property {Question} [question]
 * @property {Reading} [read]
 * @property {Roll} [roll]
 * @property {import("./fact-tables.js").FactTable} [write]
 * @property {number} [code] what is written
 * @property {Assignment} [assignment]
 * @property {Change} [change]
 * @property {any} [result]
 * @property {TraceAction[]} next
 */

/** Actions are many, so all have one shape and little room to spare. @param {Omit<TraceAction, "next">} what @returns {TraceAction} */
function newAction({ question, read, roll, write, code, assignment, change, result }) {
  const isFork = question || read || roll;
  return {
    question,
    read,
    roll,
    write,
    code,
    assignment,
    change,
    result,
    next: isFork || write || change ? new Array(isFork ? 2 : 1) : NO_ACTIONS,
  };
}

/** @type {TraceAction[]} */
const NO_ACTIONS = [];

/**
 * What a function that is being recorded has to work with.
 * @typedef {object} Props
 * @property {State["facts"]} facts
 * @property {StandIn} standIn
 * @property {Chance} chance
 * @property {(formulas: Formula[]) => Formula[]} resultsOf
 * @property {() => boolean} hasActed
 */

/** Thrown through a function that asks something new. It is no Error, since those are slow to make. */
const UNANSWERED = Symbol("unanswered");

/** What all traces of one story share. */
export class Recorder {
  /** @param {Story} story @param {import("./fact-tables.js").FactTables} tables @param {Set<object>} kept */
  constructor(story, tables, kept) {
    this.story = story;
    this.tables = tables;
    this.kept = kept;
    /** @type {Map<unknown, any>} */
    this.made = new Map();
  }

  /** @template Thing @param {unknown} key @param {() => Thing} make @returns {Thing} */
  once(key, make) {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key);
  }

  /** @param {Formula} formula */
  condition(formula) {
    return this.once(formula, () =>
      this.once(`if ${JSON.stringify(formula)}`, () => new Condition(this, formula)),
    );
  }

  /** @param {Assignment} assignment */
  change(assignment) {
    return this.once(assignment, () =>
      this.once(JSON.stringify(assignment), () => new Change(this, assignment)),
    );
  }

  /** @param {Omit<Outlook, "state">} scene @param {string} chapter @param {(scene: Outlook) => boolean} ask @returns {Question} */
  question({ story, nodes, plain }, chapter, ask) {
    const trace = new Trace(this, ({ facts, standIn }) =>
      ask({ story, nodes, plain, standIn, state: { chapter, facts } }),
    );
    /** Its truth, which stays right until it is asked of more states. */
    const known = hold();
    return {
      where(set) {
        let found = NONE;
        known.length = 0;
        trace.forward(set, (answer, part) => {
          if (answer) found = union(found, part);
        });
        return found;
      },
      truth() {
        known[0] ??= trace.backward((answer) => Number(!!answer), new Map());
        return known[0];
      },
    };
  }

  /**
   * A question about one fact needs no trace: it is asked of each value.
   * @param {string} fact
   * @param {Omit<Outlook, "state">} scene
   * @param {string} chapter
   * @param {(scene: Outlook) => boolean} ask
   * @returns {Question}
   */
  questionOn(fact, { story, nodes, plain }, chapter, ask) {
    const table = this.tables.of(fact);
    const known = hold([NONE]);
    /** @type {State} */
    const state = { chapter, facts: {} };
    const scene = { story, nodes, plain, state };
    let asked = 0;
    return {
      where(set) {
        const codes = [];
        for (let code = asked; code < table.values.length; code++) {
          state.facts[fact] = table.values[code];
          if (ask(scene)) codes.push(code);
        }
        if (codes.length) known[0] = union(known[0], table.having(codes));
        asked = table.values.length;
        return intersect(set, known[0]);
      },
      truth: () => known[0],
    };
  }

  /**
   * Runs a function with these answers, and records what it does after them, up to its next fork.
   * @param {(props: Props) => unknown} run
   * @param {number[]} answers
   * @returns {TraceAction}
   */
  record(run, answers) {
    spend(WORK_TO_RECORD);
    const start = newAction({});
    start.next = new Array(1);
    let last = start;
    let [used, hasActed] = [0, false];
    /** @param {Omit<TraceAction, "next">} what */
    const act = (what) => {
      hasActed = true;
      if (used === answers.length) last = last.next[0] = newAction(what);
    };
    /** @param {Omit<TraceAction, "next">} what */
    const fork = (what) => {
      act(what);
      if (used === answers.length) throw UNANSWERED;
      return answers[used++];
    };
    /** @param {unknown} _ @param {string} fact */
    const get = (_, fact) => this.tables.of(fact).values[fork({ read: this.tables.of(fact) })];
    /** @param {unknown} _ @param {string} fact @param {unknown} [value] */
    const set = (_, fact, value) => {
      const table = this.tables.byFact.get(fact);
      if (table) act({ write: table, code: table.codeOf(value) });
      return true;
    };
    /** @type {Props} */
    const props = {
      facts: new Proxy(
        {},
        { get, set, deleteProperty: set, has: (_, fact) => get(_, String(fact)) !== undefined },
      ),
      chance: (roll) => roll.low + fork({ roll }),
      resultsOf: (formulas) => {
        const read = this.once(formulas, () => new Results(this, formulas));
        return read.values[fork({ read })];
      },
      hasActed: () => hasActed,
      standIn: {
        holds: (_, formula) =>
          Array.isArray(formula) ? !!fork({ question: this.condition(formula) }) : formula === true,
        decide: (scene, subject, ask, onlyFact) => {
          const { chapter } = scene.state;
          const question = this.once(subject, () =>
            onlyFact ? this.questionOn(onlyFact, scene, chapter, ask) : this.question(scene, chapter, ask),
          );
          return !!fork({ question });
        },
        assign: (_, assignment) => {
          if (!this.kept.has(assignment)) return;
          act({ assignment, change: this.change(assignment) });
        },
      },
    };
    try {
      act({ result: run(props) });
    } catch (error) {
      if (error !== UNANSWERED) throw error;
    }
    return start.next[0];
  }
}

export class Trace {
  /** @param {Recorder} recorder @param {(props: Props) => unknown} run */
  constructor(recorder, run) {
    this.recorder = recorder;
    this.run = run;
    /** @type {TraceAction | undefined} */
    this.first = undefined;
  }

  /**
   * @param {number} start
   * @param {(result: any, set: number) => void} finish is told each result, with the states after it
   * @param {(assignment: Assignment, set: number) => void} [fail] is told each assignment that can fail
   */
  forward(start, finish, fail) {
    /** @param {TraceAction} action @param {number} set @param {number[]} answers */
    const follow = (action, set, answers) => {
      const { question, read, roll, write, change, next } = action;
      /** @param {number} answer @param {number} part */
      const take = (answer, part) => {
        if (part === NONE) return;
        const longer = [...answers, answer];
        next[answer] ??= this.recorder.record(this.run, longer);
        follow(next[answer], part, longer);
      };
      if (question) {
        const yes = question.where(set);
        take(1, yes);
        if (!leadsNowhere(next[0])) take(0, without(set, yes));
      } else if (read) {
        /** The codes that are known to end in "yes" go as one. */
        const agreeing = [];
        for (const code of read.codesToTry(set)) {
          if (next[code]?.result === true) agreeing.push(code);
          else if (!leadsNowhere(next[code])) take(code, intersect(set, read.having([code])));
        }
        if (agreeing.length) take(agreeing[0], intersect(set, read.having(agreeing)));
      } else if (roll) {
        for (let answer = 0; answer <= roll.high - roll.low; answer++) take(answer, set);
      } else if (write) {
        follow(next[0], intersect(write.forget(set), write.having([action.code ?? 0])), answers);
      } else if (change) {
        const [after, failing] = change.forward(set);
        if (failing !== NONE) fail?.(/** @type {Assignment} */ (action.assignment), failing);
        if (after !== NONE) follow(next[0], after, answers);
      } else finish(action.result, set);
    };
    this.first ??= this.recorder.record(this.run, []);
    follow(this.first, start, []);
  }

  /**
   * The states from which the function comes to what is wanted. That is right for every state that it has
   * been run forwards on, and means nothing for others.
   * @param {(result: any) => number} wanted the states to end in, by result
   * @param {Map<TraceAction, number>} before gains the answer for each action
   * @param {Assignment} [failure] an assignment whose failing is wanted
   */
  backward(wanted, before, failure) {
    /** @param {TraceAction | undefined} action @returns {number} */
    const from = (action) => {
      if (!action) return NONE;
      const { question, read, roll, write, change, next } = action;
      let set;
      if (question) {
        const [no, yes] = [from(next[0]), from(next[1])];
        const truth = no === yes ? no : question.truth();
        set = no === yes ? no : union(intersect(yes, truth), without(no, truth));
      } else if (read) set = fromEachCode(read, next.map(from));
      else if (roll) set = next.reduce((all, one) => union(all, from(one)), NONE);
      else if (write) set = write.forget(intersect(from(next[0]), write.having([action.code ?? 0])));
      else if (change) set = change.backward(from(next[0]), Number(action.assignment === failure));
      else set = action.result ? wanted(action.result) : NONE;
      before.set(action, set);
      return set;
    };
    return from(this.first);
  }
}

/** Joins what follows each value of one fact: the states that have a value and are in that value's set. @param {Reading} table @param {number[]} sets by code */
function fromEachCode(table, sets) {
  /** @type {Map<number, number[]>} */
  const codesBySet = new Map();
  sets.forEach((set, code) => {
    if (!codesBySet.has(set)) codesBySet.set(set, []);
    codesBySet.get(set)?.push(code);
  });
  codesBySet.delete(NONE);
  return [...codesBySet].reduce((all, [set, codes]) => union(all, intersect(set, table.having(codes))), NONE);
}

/** Whether a function is known to return nothing from here. @param {TraceAction | undefined} action */
function leadsNowhere(action) {
  return action?.next === NO_ACTIONS && !action.result;
}
