/**
 * The engine's step, on sets of states. Each stage that does anything is a trace, and sets that come to
 * the same stage by different paths are merged there.
 */

import { traitsOf } from "../engine/footprints.js";
import { nodeTypes } from "../engine/registry.js";
import { movesOf, nodesOf } from "../engine/scene.js";
import { advance, CannotCalculate, FIRST_STAGE, stageOf } from "../engine/step.js";
import { addTo, outcomesOfAssigning } from "./formulas.js";
import { ALL_SOLVED, withTries } from "./observer.js";
import { ALL, hold, NONE } from "./sets/nodes.js";
import { both, either, forgetting } from "./sets/operations.js";
import { Recorder, Trace } from "./traces.js";

const PHASES = ["apply", "leave", "arrive", "finish"];

/**
 * A moment in a step. One with a trace goes on; else the step is over at `place`, or has failed through `culprit`.
 * @typedef {{trace?: Trace, rank: number, move?: Move, place?: Place, culprit?: object, sender?: Sender}} Point
 * @typedef {{place: Place, index: number}} Sender
 * @typedef {import("./traces.js").Deed} Deed
 */

export class Machine {
  /**
   * @param {WholeStory} story
   * @param {Place[]} places
   * @param {import("./relevance.js").Slice} slice
   * @param {import("./tables.js").Tables} tables
   */
  constructor(story, places, slice, tables) {
    this.story = story;
    this.places = places;
    this.slice = slice;
    this.tables = tables;
    this.recorder = new Recorder(story, tables, slice.kept);
    /** @type {Map<string, Point>} */
    this.rests = new Map(places.map((place) => [place.id, { place, rank: 0 }]));
    /** @type {Map<string, Point>} */
    this.points = new Map();
    /** @type {Map<Way, Trace>} */
    this.offers = new Map();
    /** @type {Map<StoryNode, Question>} */
    this.showing = new Map();
    /** @type {((set: number) => number)[]} by place */
    this.forgetters = [];
    /** @type {Map<Place, number[]>} The states in which a step has come to each {goto}, by node. */
    this.passing = new Map();
  }

  /** @param {Way} way */
  matters({ from, index }) {
    return index === undefined || this.slice.kept.has(from.nodes[index]);
  }

  /** The states of a set in which a node is on show. @param {Place} place @param {number | undefined} index @param {number} set @returns {number} */
  shown(place, index, set) {
    if (index === undefined) return set;
    const around = this.shown(place, place.nodes[index].inside, set);
    return around && (this.showQuestion(place, index)?.where(around) ?? around);
  }

  /** The states of a set that are at an ending, with every fork answered. @param {Place} place @param {number} set */
  ended(place, set) {
    return place.ends ? this.shown(place, place.finale, set) : NONE;
  }

  /** @param {Place} place @param {number} index */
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

  /** A trace that gives the points at which a way's moves begin, if it offers any. @param {Way} way */
  offerOf(way) {
    const known = this.offers.get(way);
    if (known) return known;
    const { story } = this;
    const { id, nodes } = way.from;
    /** @type {Map<string, Point>} */
    const starts = new Map();
    const trace = new Trace(this.recorder, ({ facts, standIn }) => {
      if (way.index === undefined) return [this.pointAt(story.start, FIRST_STAGE)];
      const node = nodes[way.index];
      const scene = { story, nodes, standIn, plain: ALL_SOLVED, state: { chapter: id, facts } };
      const points = withTries(node, movesOf(node, scene)).map((offered) => {
        const move = { ...offered, node: way.index };
        const point = starts.get(JSON.stringify(move)) ?? { ...this.newPoint(id, stageOf(move)), move };
        starts.set(JSON.stringify(move), point);
        return point;
      });
      return points.length ? points : undefined;
    });
    this.offers.set(way, trace);
    return trace;
  }

  /** The states of a set in which a way is open. @param {Way} way @param {number} set */
  offered(way, set) {
    let open = NONE;
    const shown = this.shown(way.from, way.index, set);
    if (shown !== NONE)
      this.offerOf(way).forward(shown, (points, part) => {
        if (points) open = either(open, part);
      });
    return open;
  }

  /** @param {string} chapter @param {Stage} stage */
  pointAt(chapter, stage) {
    const name = `${stage.hops} ${stage.phase} ${stage.index} ${stage.resumes} ${chapter}\n${stage.to}`;
    const point = this.points.get(name) ?? this.newPoint(chapter, stage);
    this.points.set(name, point);
    return point;
  }

  /** The node whose turn it is, if it can send a step on that no reader asked it to. @param {string} chapter @param {Stage} stage */
  senderAt(chapter, { phase, index }) {
    const place = this.rests.get(chapter)?.place;
    return phase !== "apply" && place?.footprints[index]?.[phase]?.sends?.length
      ? { place, index }
      : undefined;
  }

  /** @param {string} chapter @param {Stage} first @returns {Point} */
  newPoint(chapter, first) {
    const { story } = this;
    const trace = new Trace(this.recorder, ({ facts, standIn, chance, hasActed }) => {
      const turn = { story, chance, standIn, state: { chapter, facts } };
      /** @type {Stage | undefined} */
      let stage = first;
      try {
        while (stage) {
          /** @type {StoryNode | undefined} */
          const node = nodesOf(story, turn.state.chapter)[stage.index];
          const isIdle =
            node && !(this.slice.kept.has(node) && (stage.move || nodeTypes[node.type]?.[stage.phase]));
          if (isIdle) stage = { ...stage, index: stage.index + 1 };
          else if (node && (hasActed() || (stage !== first && this.senderAt(turn.state.chapter, stage))))
            return [this.pointAt(turn.state.chapter, stage)];
          else stage = advance(turn, stage);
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
   * Takes a way in every state of a set that offers it.
   * @param {Way} way
   * @param {number} set
   * @param {(culprit: object) => void} [fail] is told what could not be calculated
   * @returns {Map<Place, number>} the states after the step
   */
  forward(way, set, fail) {
    /** @type {Map<Point, number>} */
    const pending = new Map();
    /** @type {Map<Place, number>} */
    const ends = new Map();
    /** @param {Point[] | undefined} points @param {number} part */
    const reach = (points, part) => {
      for (const point of points ?? []) {
        if (point.place) addTo(ends, point.place, this.forgetAt(point.place, part));
        else if (point.culprit) fail?.(point.culprit);
        else addTo(pending, point, part);
      }
    };
    const shown = this.shown(way.from, way.index, set);
    if (shown !== NONE) this.offerOf(way).forward(shown, reach);
    while (pending.size) {
      const [point, part] = [...pending].reduce((a, b) => (b[0].rank < a[0].rank ? b : a));
      pending.delete(point);
      if (point.sender) this.notePassing(point.sender, part);
      point.trace?.forward(part, reach, fail);
    }
    return ends;
  }

  /** @param {Sender} sender @param {number} set */
  notePassing({ place, index }, set) {
    const sets = this.passing.get(place) ?? hold(place.nodes.map(() => NONE));
    this.passing.set(place, sets);
    if (nodeTypes[place.nodes[index].type].shows) sets[index] = either(sets[index], set);
  }

  /** @param {Place} place @param {number} set */
  forgetAt(place, set) {
    this.forgetters[place.number] ??= forgetting(
      this.tables.among(this.slice.droppedAt(place)).map(({ level }) => level),
    );
    return this.forgetters[place.number](set);
  }

  /**
   * The states of a set from which a way can come to an aim. The way must have been taken from all of them.
   * @param {Way} way
   * @param {Aim} aim
   * @param {number} among
   * @param {Map<Deed, number>} before gains the states that can still come to it, for each deed
   */
  backward(way, aim, among, before = new Map()) {
    /** @param {Point[]} points @returns {number} */
    const wanted = (points) =>
      points.reduce((all, { place, culprit, trace }) => {
        if (!trace) return either(all, place ? aim.at(place) : Number(culprit === aim.culprit));
        const known = trace.first && before.get(trace.first);
        return either(all, known ?? trace.backward(wanted, before, /** @type {Assignment} */ (aim.culprit)));
      }, NONE);
    let set = this.offers.get(way)?.backward(wanted, before) ?? NONE;
    for (let at = way.index; at !== undefined && set !== NONE; at = way.from.nodes[at].inside)
      set = both(set, this.showQuestion(way.from, at)?.truth() ?? ALL);
    return both(set, among);
  }

  /**
   * The first move and fall of the dice by which a way comes to an aim from one real state, if it can.
   * @param {Way} way
   * @param {Aim} aim
   * @param {State["facts"]} known
   * @returns {Leg | undefined}
   */
  legTowards(way, aim, known) {
    const { story, tables } = this;
    /** @type {Map<Deed, number>} */
    const before = new Map();
    if (!tables.includes(this.backward(way, aim, ALL, before), (fact) => known[fact])) return;
    /** @type {Leg} */
    const leg = { rolls: [] };
    /** @type {State["facts"]} What has changed is kept apart from the known facts, which can be many to copy. */
    let changed = {};
    /** @param {string} fact */
    const factNamed = (fact) => (fact in changed ? changed : known)[fact];
    /** @param {Deed | undefined} deed */
    const leadsOn = (deed) => !!deed && tables.includes(before.get(deed) ?? NONE, factNamed);
    for (let deed = this.offerOf(way).first; deed; ) {
      const { question, read, roll, write, assignment, next } = deed;
      let answer = 0;
      if (question) answer = Number(tables.includes(question.truth(), factNamed));
      else if (read) answer = read.codeOf(factNamed(read.fact), false);
      else if (write) changed[write.fact] = write.values[deed.code ?? 0];
      else if (roll) {
        answer = next.findIndex((one) => leadsOn(one));
        leg.rolls.push(roll.low + answer);
      } else if (assignment) {
        const earlier = changed;
        const given = traitsOf(story, assignment.value).reads.map((fact) => [fact, factNamed(fact)]);
        for (const { state, rolls } of outcomesOfAssigning(
          story,
          assignment,
          Object.fromEntries(given.filter(([, value]) => value !== undefined)),
        )) {
          if (state) changed = { ...earlier, [assignment.fact]: state.facts[assignment.fact] };
          if (state ? !leadsOn(next[0]) : assignment !== aim.culprit) continue;
          leg.rolls.push(...rolls.map(({ value }) => value));
          if (!state) return leg;
          break;
        }
      } else {
        /** @type {Point[]} */
        const points = deed.result;
        const point = points.length > 1 ? points.find(({ trace }) => leadsOn(trace?.first)) : points[0];
        leg.move ??= point?.move;
        deed = point?.trace?.first;
        continue;
      }
      deed = next[answer];
    }
    return leg;
  }
}
