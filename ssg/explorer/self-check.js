/**
 * Holds a finished proof against real play. New games are played at random with the readers' engine and no
 * short cut, and whatever the search says about their states must be so. Any disagreement throws.
 */

import { assignmentsOf, traitsOf } from "../runtime/engine/footprints.js";
import { tryEvaluate } from "../runtime/engine/formula.js";
import { movesAt, sceneOf } from "../runtime/engine/scene.js";
import { TO_AN_ENDING } from "./graph.js";
import { ALL_SOLVED, hasEnded, newObserver } from "./observer.js";
import { playAtRandom } from "./random-play.js";
import { rangeOf } from "./ranges.js";
import { isOffered, playRolledMove } from "./route.js";
import { isInDoubt } from "./seen.js";
import { budget, withinBudget } from "./sets/budget.js";
import { hold } from "./sets/nodes.js";
import { stepNearer } from "./ways-to.js";

const STEPS = 300;
/** Not the seed of the play that came before the search. */
const SEED = 20_241;
/** One way to an ending is always replayed, and more while they are cheap. */
const REPLAYS = { most: 6, work: 1e6, steps: 600 };
/** Each chapter's calculations are tried in this many of its states. */
const STATES_FOR_RANGES = 4;
const ROUNDING = 1e-6;

/**
 * @typedef {object} Proof
 * @property {import("./search.js").Search} search
 * @property {Set<Vertex>} known the vertices whose states it claims to know in full
 * @property {Map<string, import("./ranges.js").Range>} ranges
 * @property {import("./ways-to.js").WaysTo[]} ways to any ending, and then to a good one if that differs
 * @property {Map<Vertex, Edge>} openWays instead, the edges that lead to an ending whatever the facts are
 * @property {import("./observer.js").Observer} observer what was seen, by play and by the search
 * @property {Map<string, PendingFinding>} findings by name
 */

/** @param {unknown} isSo @param {string} claim @param {string} chapter @returns {asserts isSo} */
function confirm(isSo, claim, chapter) {
  if (!isSo) throw new Error(`In “${chapter}”, real play shows that the search is wrong about ${claim}.`);
}

export class SelfCheck {
  /** @param {Proof} proof */
  constructor(proof) {
    this.proof = proof;
    this.engine = proof.search.engine;
    this.story = this.engine.story;
    this.vertexOf = new Map(this.engine.vertices.map((vertex) => [vertex.id, vertex]));
    /** The states in which each edge is open, by its number. */
    this.offered = hold();
    this.statesTried = this.engine.vertices.map(() => 0);
  }

  /** @returns {Task} */
  *run() {
    const own = newObserver(this.story);
    const player = playAtRandom(this.story, own, SEED);
    /** @type {State[]} */
    const states = [];
    for (let step = 0; step < STEPS; step++) {
      const { scene, offered = [], before, move } = yield* withinBudget(() => player.next().value);
      if (!scene) continue;
      yield* withinBudget(() => this.checkState(scene, offered));
      if (before && move) this.checkStep(before, move, scene.state);
      states.push(scene.state);
    }
    this.checkSeen(own);
    for (const observer of [own, this.proof.observer]) this.checkFindings(observer);
    yield* this.replaySome(states);
  }

  /** @param {State} state */
  vertexAt({ chapter }) {
    return /** @type {Vertex} */ (this.vertexOf.get(chapter));
  }

  /** @param {import("./ways-to.js").WaysTo} ways @param {State} state */
  leads({ sets }, state) {
    return this.engine.tables.has(sets[this.vertexAt(state).number], state);
  }

  /** @param {Scene} scene @param {Move[]} moves all that it offers */
  checkState(scene, moves) {
    const { search, known, ways, findings } = this.proof;
    const { state } = scene;
    const vertex = this.vertexAt(state);
    if (this.statesTried[vertex.number]++ < STATES_FOR_RANGES) this.checkRanges(vertex, state);
    if (!known.has(vertex)) return;
    const reached = search.reachedBy[TO_AN_ENDING][vertex.number];
    const isIn = this.engine.tables.testFor(state);
    confirm(isIn(reached), "the states that can be reached", vertex.id);
    const offering = new Set(moves.map(({ node }) => node));
    for (const edge of vertex.edges) {
      const { number } = search.entryOf(edge);
      if (number < 0 || edge.scope !== TO_AN_ENDING) continue;
      this.offered[number] ??= this.engine.offered(edge, reached);
      confirm(isIn(this.offered[number]) === offering.has(edge.index), "what is offered", vertex.id);
    }
    if (ways.length && !isIn(ways[0].sets[vertex.number]))
      confirm(
        !hasEnded(scene) && [...findings.values()].some(({ code }) => code === "stuck"),
        "who is stuck",
        vertex.id,
      );
  }

  /** A calculation is left out of the search only if its bounds say that it cannot fail. @param {Vertex} vertex @param {State} state */
  checkRanges({ id, footprints }, state) {
    const { story } = this;
    /** @param {Formula} formula */
    const check = (formula) => {
      if (!Array.isArray(formula)) return;
      formula.slice(1).forEach(check);
      const value = traitsOf(story, formula).rolls ? undefined : tryEvaluate({ story, state }, formula);
      const range = typeof value === "number" && rangeOf(formula, this.proof.ranges);
      if (!range) return;
      const slack = ROUNDING * Math.max(1, Math.abs(value));
      confirm(value >= range[0] - slack && value <= range[1] + slack, "how large a number can be", id);
    };
    for (const formula of new Set(footprints.flatMap(assignmentsOf).map(({ value }) => value)))
      check(formula);
  }

  /** A reader who can still get to a goal could do so a step earlier. @param {State} before @param {Move} move @param {State} after */
  checkStep(before, move, after) {
    const [from, to] = [this.vertexAt(before), this.vertexAt(after)];
    if (!this.proof.known.has(from) || !this.proof.known.has(to) || from.footprints[move.node ?? 0].befalls)
      return;
    for (const ways of this.proof.ways)
      confirm(this.leads(ways, before) || !this.leads(ways, after), "who can reach an ending", from.id);
  }

  /** @param {import("./observer.js").Observer} own */
  checkSeen(own) {
    for (const page of [...this.engine.vertices, ...this.story.sidePages]) {
      const kind = "opensIf" in page ? "seenBeside" : "seen";
      const [shown, claimed] = [own[kind].get(page.id), this.proof.observer[kind]];
      const isMissed = shown?.some((isShown, index) => isShown && isInDoubt(claimed, page, index));
      confirm(!shown || (claimed.has(page.id) && !isMissed), "what can be seen", page.id);
    }
  }

  /** The search must have found whatever play ran into. @param {import("./observer.js").Observer} observer */
  checkFindings({ routedFindings }) {
    const { findings } = this.proof;
    // Play knows where a stuck reader ends up, and the search where they first became stuck.
    const knowsStuck = [...findings.values()].some(({ code }) => code === "stuck");
    for (const [name, { code, chapter }] of routedFindings)
      confirm(code === "stuck" ? knowsStuck : findings.has(name), `what goes wrong (${code})`, chapter);
  }

  /** @param {State[]} states @returns {Task} */
  *replaySome(states) {
    const { ways, known, openWays } = this.proof;
    const workBefore = budget.work;
    let steps = 0;
    for (let turn = 0; turn < REPLAYS.most; turn++) {
      const way = ways[turn % ways.length];
      const hopeful = way
        ? states.filter((state) => known.has(this.vertexAt(state)) && this.leads(way, state))
        : states;
      const state = hopeful[Math.floor(((turn + 0.5) / REPLAYS.most) * hopeful.length)];
      if (state && way) steps += yield* this.replay(way, state);
      else if (state && openWays.size) steps += yield* this.replayOpenWay(state);
      if (budget.work - workBefore > REPLAYS.work || steps > REPLAYS.steps) return;
    }
  }

  /** @param {import("./ways-to.js").WaysTo} ways @param {State} start @returns {Task<number>} how many steps it took */
  *replay(ways, start) {
    let state = { ...start, facts: { ...start.facts } };
    for (let steps = 0; ; steps++) {
      const vertex = this.vertexAt(state);
      const step = stepNearer(ways, vertex, this.engine.tables.testFor(state));
      if (!step) {
        const hasArrived = ways.isGoal(vertex) && hasEnded(sceneOf(this.story, state, ALL_SOLVED));
        confirm(hasArrived || !this.proof.known.has(vertex), "the way to an ending", vertex.id);
        return steps;
      }
      const rolledMove = yield* withinBudget(() => this.engine.moveTowards(step.edge, step.target, state));
      state = this.take(state, rolledMove);
      confirm(
        this.engine.tables.has(step.target.at(this.vertexAt(state)), state),
        "where a step leads",
        vertex.id,
      );
    }
  }

  /** @param {State} start @returns {Task<number>} how many steps it took */
  *replayOpenWay(start) {
    let state = { ...start, facts: { ...start.facts } };
    for (let steps = 0; ; steps++) {
      const vertex = this.vertexAt(state);
      const scene = yield* withinBudget(() => sceneOf(this.story, state, ALL_SOLVED));
      if (hasEnded(scene)) return steps;
      const edge = this.proof.openWays.get(vertex);
      state = this.take(state, { move: movesAt(scene, edge?.index ?? -1)[0], rolls: [] });
      confirm(state.chapter === edge?.leadsTo[0].id, "where a step leads", vertex.id);
    }
  }

  /** @param {State} state changes @param {RolledMove | undefined} rolledMove */
  take(state, rolledMove) {
    const { story, engine } = this;
    confirm(
      rolledMove?.move && isOffered(story, state, rolledMove.move),
      "the way to an ending",
      state.chapter,
    );
    const after = playRolledMove(story, state, rolledMove, (origin) =>
      engine.relevance.kept.has(origin),
    ).state;
    confirm(after, "what can be calculated", state.chapter);
    return after;
  }
}
