/**
 * The engine's step, on sets of states. Each stage that does anything is a trace, and sets that come to
 * the same stage by different paths are merged there.
 */

import { leavingUse, traitsOf } from "../runtime/engine/footprints.js";
import { nodeTypes } from "../runtime/engine/registry.js";
import { movesOf, nodesOf } from "../runtime/engine/scene.js";
import { advance, CannotCalculate, FIRST_STAGE, stageOf } from "../runtime/engine/step.js";
import { addTo, outcomesOfAssigning } from "./formulas.js";
import { ALL_SOLVED, withTries } from "./observer.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { forgetting, intersect, union } from "./sets/operations.js";
import { Recorder, Trace } from "./traces.js";

const PHASES = ["apply", "leave", "arrive", "finish"];

/**
 * A moment in a step. One with a trace goes on; else the step is over at `vertex`, or has failed through `culprit`.
 * @typedef {{trace?: Trace, rank: number, move?: Move, vertex?: Vertex, culprit?: object, sender?: Sender}} StepPoint
 * @typedef {{vertex: Vertex, index: number}} Sender
 * @typedef {import("./traces.js").TraceAction} TraceAction
 */

export class SetEngine {
  /**
   * @param {WholeStory} story
   * @param {Vertex[]} vertices
   * @param {import("./relevance.js").Relevance} relevance
   * @param {import("./fact-tables.js").FactTables} tables
   * @param {import("./rule-groups.js").RuleGroups} ruleGroups
   */
  constructor(story, vertices, relevance, tables, ruleGroups) {
    this.ruleGroups = ruleGroups;
    this.story = story;
    this.vertices = vertices;
    this.relevance = relevance;
    this.tables = tables;
    this.recorder = new Recorder(story, tables, relevance.kept);
    /** @type {Map<string, StepPoint>} */
    this.rests = new Map(vertices.map((vertex) => [vertex.id, { vertex, rank: 0 }]));
    /** @type {Map<string, StepPoint>} */
    this.points = new Map();
    /** @type {Map<Edge, Trace>} */
    this.offers = new Map();
    /** @type {Map<StoryNode, Question>} */
    this.showing = new Map();
    /** @type {((set: number) => number)[]} by vertex */
    this.forgetters = [];
    /** @type {Map<Vertex, number[]>} The states in which a step has come to each {goto}, by node. */
    this.passing = new Map();
  }

  /** @param {Edge} edge */
  matters({ from, index }) {
    return index === undefined || this.relevance.kept.has(from.nodes[index]);
  }

  /** The states of a set in which a node is on show. @param {Page} page @param {number | undefined} index @param {number} set @returns {number} */
  shown(page, index, set) {
    if (index === undefined) return set;
    const around = this.shown(page, page.nodes[index].inside, set);
    return around && (this.showQuestion(page, index)?.where(around) ?? around);
  }

  /** The states of a set that are at an ending, with every fork answered. @param {Vertex} vertex @param {number} set */
  ended(vertex, set) {
    return vertex.ends ? this.shown(vertex, vertex.finale, set) : NONE;
  }

  /** @param {Page} page @param {number} index */
  showQuestion({ id, nodes }, index) {
    const node = nodes[index];
    const { shows } = nodeTypes[node.type] ?? {};
    if (shows && !this.showing.has(node)) {
      const scene = { story: this.story, nodes, plain: ALL_SOLVED };
      this.showing.set(
        node,
        this.recorder.question(scene, id, (at) => shows(node, at)),
      );
    }
    return this.showing.get(node);
  }

  /** A trace that gives the points at which an edge's moves begin, if it offers any. @param {Edge} edge */
  offerOf(edge) {
    const known = this.offers.get(edge);
    if (known) return known;
    const { story } = this;
    const { id, nodes } = edge.from;
    /** @type {Map<string, StepPoint>} */
    const starts = new Map();
    const trace = new Trace(this.recorder, ({ facts, standIn }) => {
      if (edge.index === undefined) return [this.pointAt(story.start, FIRST_STAGE, this.ruleGroups.everyBit)];
      const node = nodes[edge.index];
      const scene = { story, nodes, standIn, plain: ALL_SOLVED, state: { chapter: id, facts } };
      const points = withTries(node, movesOf(node, scene)).map((offered) => {
        const move = { ...offered, node: edge.index };
        const point = starts.get(JSON.stringify(move)) ?? { ...this.newPoint(id, stageOf(move), 0n), move };
        starts.set(JSON.stringify(move), point);
        return point;
      });
      return points.length ? points : undefined;
    });
    this.offers.set(edge, trace);
    return trace;
  }

  /** The states of a set in which an edge is open. @param {Edge} edge @param {number} set */
  offered(edge, set) {
    let open = NONE;
    const shown = this.shown(edge.from, edge.index, set);
    if (shown !== NONE)
      this.offerOf(edge).forward(shown, (points, part) => {
        if (points) open = union(open, part);
      });
    return open;
  }

  /** @param {string} chapter @param {Stage} stage @param {bigint} stirred the groups of rules that must be looked at */
  pointAt(chapter, stage, stirred) {
    const name = `${stage.hops} ${stage.phase} ${stage.index} ${stage.resumes} ${stirred} ${chapter}\n${stage.to}`;
    const point = this.points.get(name) ?? this.newPoint(chapter, stage, stirred);
    this.points.set(name, point);
    return point;
  }

  /** The first stage from this one on that does anything that matters. @param {StoryNode[]} nodes @param {Stage} stage @param {bigint} stirred */
  skipIdle(nodes, stage, stirred) {
    /** @param {StoryNode} node */
    const acts = (node) =>
      this.relevance.kept.has(node) &&
      (stage.move || nodeTypes[node.type]?.[stage.phase]) &&
      (node.type !== "whenever" || stirred & (this.ruleGroups.ledBy(node)?.bit ?? 0n));
    let { index } = stage;
    while (nodes[index] && !acts(nodes[index])) index++;
    return index === stage.index ? stage : { ...stage, index };
  }

  /** @param {string} chapter @param {Stage} stage @returns {Use} */
  useAt(chapter, { phase, index, to }) {
    const footprint = this.rests.get(chapter)?.vertex?.footprints[index];
    return footprint ? (footprint[phase] ?? {}) : to ? leavingUse(this.story, chapter) : {};
  }

  /** The node whose turn it is, if it can send a step on that no reader asked it to. @param {string} chapter @param {Stage} stage */
  senderAt(chapter, { phase, index }) {
    const vertex = this.rests.get(chapter)?.vertex;
    return phase !== "apply" && vertex?.footprints[index]?.[phase]?.sends?.length
      ? { vertex, index }
      : undefined;
  }

  /** @param {string} chapter @param {Stage} first @param {bigint} stirredBefore @returns {StepPoint} */
  newPoint(chapter, first, stirredBefore) {
    const { story, ruleGroups } = this;
    const trace = new Trace(this.recorder, ({ facts, standIn, chance, resultsOf, hasActed }) => {
      const turn = { story, chance, standIn, state: { chapter, facts } };
      let stirred = stirredBefore;
      /** @type {Stage | undefined} */
      let stage = first;
      try {
        while (stage) {
          const at = turn.state.chapter;
          stage = this.skipIdle(nodesOf(story, at), stage, stirred);
          /** @type {StoryNode | undefined} */
          const node = nodesOf(story, at)[stage.index];
          if (node && (hasActed() || (stage !== first && this.senderAt(at, stage))))
            return [this.pointAt(at, stage, stirred)];
          const group = node && ruleGroups.ledBy(node);
          if (group) {
            group.watch(facts, resultsOf(group.conditions));
            stirred &= ~group.bit;
          } else {
            stirred |= ruleGroups.stirredBy(this.useAt(at, stage));
            stage = advance(turn, stage);
          }
        }
      } catch (error) {
        if (error instanceof CannotCalculate) return [{ culprit: error.cause, rank: 0 }];
        throw error;
      }
      return [this.rests.get(turn.state.chapter)];
    });
    return {
      trace,
      sender: this.senderAt(chapter, first),
      rank: (first.hops * PHASES.length + PHASES.indexOf(first.phase)) * 2 ** 24 + first.index,
    };
  }

  /**
   * Takes an edge in every state of a set that offers it.
   * @param {Edge} edge
   * @param {number} set
   * @param {(culprit: object) => void} [fail] is told what could not be calculated
   * @returns {Map<Vertex, number>} the states after the step
   */
  forward(edge, set, fail) {
    /** @type {Map<StepPoint, number>} */
    const pending = new Map();
    /** @type {Map<Vertex, number>} */
    const ends = new Map();
    /** @param {StepPoint[] | undefined} points @param {number} part */
    const arriveAt = (points, part) => {
      for (const point of points ?? []) {
        if (point.vertex) addTo(ends, point.vertex, this.forgetAt(point.vertex, part));
        else if (point.culprit) fail?.(point.culprit);
        else addTo(pending, point, part);
      }
    };
    const shown = this.shown(edge.from, edge.index, set);
    if (shown !== NONE) this.offerOf(edge).forward(shown, arriveAt);
    while (pending.size) {
      const [point, part] = [...pending].reduce((a, b) => (b[0].rank < a[0].rank ? b : a));
      pending.delete(point);
      if (point.sender) this.notePassing(point.sender, part);
      point.trace?.forward(part, arriveAt, fail);
    }
    return ends;
  }

  /** @param {Sender} sender @param {number} set */
  notePassing({ vertex, index }, set) {
    const sets = this.passing.get(vertex) ?? hold(vertex.nodes.map(() => NONE));
    this.passing.set(vertex, sets);
    if (nodeTypes[vertex.nodes[index].type].shows) sets[index] = union(sets[index], set);
  }

  /** @param {Vertex} vertex @param {number} set */
  forgetAt(vertex, set) {
    this.forgetters[vertex.number] ??= forgetting(
      this.tables.among(this.relevance.droppedAt(vertex)).map(({ level }) => level),
    );
    return this.forgetters[vertex.number](set);
  }

  /**
   * The states of a set from which an edge can come to a target. The edge must have been taken from all of them.
   * @param {Edge} edge
   * @param {StepTarget} target
   * @param {number} among
   * @param {Map<TraceAction, number>} before gains the states that can still come to it, for each action
   */
  backward(edge, target, among, before = new Map()) {
    /** @param {StepPoint[]} points @returns {number} */
    const wanted = (points) =>
      points.reduce((all, { vertex, culprit, trace }) => {
        if (!trace) return union(all, vertex ? target.at(vertex) : Number(culprit === target.culprit));
        const known = trace.first && before.get(trace.first);
        return union(
          all,
          known ?? trace.backward(wanted, before, /** @type {Assignment} */ (target.culprit)),
        );
      }, NONE);
    let set = this.offers.get(edge)?.backward(wanted, before) ?? NONE;
    for (let at = edge.index; at !== undefined && set !== NONE; at = edge.from.nodes[at].inside)
      set = intersect(set, this.showQuestion(edge.from, at)?.truth() ?? ALL);
    return intersect(set, among);
  }

  /**
   * The first move and fall of the dice by which an edge comes to a target from one real state, if it can.
   * @param {Edge} edge
   * @param {StepTarget} target
   * @param {State} state
   * @returns {RolledMove | undefined}
   */
  moveTowards(edge, target, state) {
    const { story, tables } = this;
    /** @type {Map<TraceAction, number>} */
    const before = new Map();
    if (!tables.has(this.backward(edge, target, ALL, before), state)) return;
    /** @type {RolledMove} */
    const rolledMove = { rolls: [] };
    /** @type {State["facts"]} What has changed is kept apart from the known facts, which can be many to copy. */
    let changed = {};
    /** @param {string} fact */
    const factNamed = (fact) => (fact in changed ? changed[fact] : tables.valueIn(state.facts, fact));
    /** @param {TraceAction | undefined} action */
    const leadsOn = (action) => !!action && tables.includes(before.get(action) ?? NONE, factNamed);
    for (let action = this.offerOf(edge).first; action; ) {
      const { question, read, roll, write, assignment, next } = action;
      let answer = 0;
      if (question) answer = Number(tables.includes(question.truth(), factNamed));
      else if (read) answer = read.codeFor(factNamed);
      else if (write) changed[write.fact] = write.values[action.code ?? 0];
      else if (roll) {
        answer = next.findIndex((one) => leadsOn(one));
        rolledMove.rolls.push(roll.low + answer);
      } else if (assignment) {
        const earlier = changed;
        const given = traitsOf(story, assignment.value).reads.map((fact) => [fact, factNamed(fact)]);
        for (const { state: after, rolls } of outcomesOfAssigning(
          story,
          assignment,
          Object.fromEntries(given.filter(([, value]) => value !== undefined)),
        )) {
          if (after) changed = { ...earlier, [assignment.fact]: after.facts[assignment.fact] };
          if (after ? !leadsOn(next[0]) : assignment !== target.culprit) continue;
          rolledMove.rolls.push(...rolls.map(({ value }) => value));
          if (!after) return rolledMove;
          break;
        }
      } else {
        /** @type {StepPoint[]} */
        const points = action.result;
        const point = points.length > 1 ? points.find(({ trace }) => leadsOn(trace?.first)) : points[0];
        rolledMove.move ??= point?.move;
        action = point?.trace?.first;
        continue;
      }
      action = next[answer];
    }
    return rolledMove;
  }
}
