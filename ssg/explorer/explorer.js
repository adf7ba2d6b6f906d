import "./any-number.js";
import "./worded.js";
import "../runtime/engine/ask.js";
import "../runtime/engine/branch.js";
import "../runtime/engine/choice.js";
import "../runtime/engine/draw.js";
import "../runtime/engine/fork.js";
import "../runtime/engine/gate.js";
import "../runtime/engine/goto.js";
import "../runtime/engine/once.js";
import "../runtime/engine/return.js";
import "../runtime/engine/spot.js";
import "../runtime/engine/tally.js";
import "../runtime/engine/timer.js";
import "../runtime/engine/whenever.js";
import "../runtime/engine/set.js";
import { enforceFootprints } from "../runtime/engine/enforcement.js";
import { assignmentsOf } from "../runtime/engine/footprints.js";
import { findBlockers } from "./blockers.js";
import { addContents } from "./contents.js";
import { countersIn } from "./counters.js";
import { findDeadEnds } from "./dead-ends.js";
import { settleDoubts } from "./doubts.js";
import { FactTables } from "./fact-tables.js";
import { BY_CONTENTS, componentsOf, PAST_ENDINGS, TO_AN_ENDING, verticesOf } from "./graph.js";
import { NumberLimits } from "./number-limits.js";
import { nameOf, newObserver } from "./observer.js";
import { orderFacts } from "./ordering.js";
import { lookOver, lookOverOpeners, lookOverPassing, PendingFindings } from "./pending-findings.js";
import { playAtRandom } from "./random-play.js";
import { variableRanges } from "./ranges.js";
import { relevanceIn } from "./relevance.js";
import { spellOut } from "./route.js";
import { RouteFinder } from "./route-finder.js";
import { RuleGroups } from "./rule-groups.js";
import { Search } from "./search.js";
import { isAllSeen, isInDoubt } from "./seen.js";
import { SelfCheck } from "./self-check.js";
import { SetEngine } from "./set-engine.js";
import { budget, within, withinBudget } from "./sets/budget.js";
import { lookOverSidePages, pagesInDoubt, sidePageUses } from "./side-pages.js";
import { certaintiesOf } from "./static-proof.js";
import { releaseWays } from "./ways-to.js";

/** The share of the time limit by which each part of the work must stop. */
const SHARES = { warmUp: 0.1, search: 0.7, deadEnds: 0.85, selfCheck: 0.9, shortest: 0.9, routes: 1.1 };
const WARM_UP_STEPS = { least: 300, perChapter: 10, most: 2000 };
/** Random play looks for a win for this long, when a fault or a number without a bound stopped the search. */
const STEPS_AFTER_GIVING_UP = 10_000;
/** Shortest routes may take as much work as the search did, within these bounds. */
const WORK_FOR_SHORTEST = { least: 5e6, most: 12e6 };
/** A story that only needs to be seen is searched for this long, before more play is tried. */
const WORK_BEFORE_MORE_PLAY = { least: 2e6, perChapter: 4000 };
const MORE_STEPS = 40_000;
const GLANCES_DURING_PLAY = 40;
const SCOPES = [TO_AN_ENDING, PAST_ENDINGS, BY_CONTENTS];

/**
 * Explores one story with the readers' engine, and returns what it found. Now and then it yields how many
 * chapters it has reached, and must be told the CPU seconds that it has used.
 * @param {StoryRules & {linear: boolean, sidePages: SidePage[]}} rules
 * @param {[string, ChapterRules][]} chapterRules
 * @param {number} seconds
 * @param {boolean} onlyPlays for when an earlier try has failed through a fault of the explorer's own
 * @returns {Generator<number, object, number>}
 */
export function* explore(rules, chapterRules, seconds, onlyPlays = false) {
  const chapters = new Map(chapterRules);
  shareFormulas(chapters);
  const exploration = new Exploration({ ...rules, chapters, chapter: (id) => chapters.get(id) }, seconds);
  const task = onlyPlays ? exploration.onlyPlay() : exploration.run();
  for (let step = task.next(); !step.done; ) step = task.next(yield exploration.chaptersReached());
  return exploration.results();
}

/** Makes equal formulas one, so that what is worked out about each is kept once. @param {Map<string, ChapterRules>} chapters */
function shareFormulas(chapters) {
  /** @type {Map<string, Formula>} */
  const known = new Map();
  /** @param {Formula} formula */
  const shared = (formula) => {
    const name = JSON.stringify(formula);
    if (!known.has(name)) known.set(name, formula);
    return known.get(name) ?? formula;
  };
  for (const node of [...chapters.values()].flatMap(({ nodes }) => nodes)) {
    if (node.if) node.if = shared(node.if);
    for (const assignment of node.set ?? []) assignment.value = shared(assignment.value);
  }
}

/** It can be taken up again after it was cut short. @param {Search} search @returns {Task} */
function* searchAll(search) {
  for (const scope of SCOPES) yield* search.run(scope);
}

class Exploration {
  /** @param {WholeStory} story @param {number} seconds */
  constructor(story, seconds) {
    this.witnesses = settleDoubts(story);
    addContents(story);
    this.isCheckingItself = false;
    enforceFootprints((at) => !!at.standIn || this.isCheckingItself);
    this.story = story;
    this.seconds = seconds;
    this.ruleGroups = new RuleGroups(story);
    this.vertices = verticesOf(story, this.ruleGroups);
    this.observer = newObserver(story);
    this.player = playAtRandom(story, this.observer);
    const assignments = this.vertices.flatMap((vertex) => vertex.footprints.flatMap(assignmentsOf));
    this.ranges = variableRanges(story, assignments);
    this.certain = certaintiesOf(story, this.vertices, this.ranges);
    this.pendingFindings = new PendingFindings();
    /** @type {import("./blockers.js").Blocker[]} */
    this.blockers = [];
    /** @type {Search | undefined} */
    this.search = undefined;
    /** Whether the search met every state. */
    this.isExhaustive = false;
    /** @type {string | undefined} the first limit that left something unproved */
    this.limit = undefined;
    /** @type {unknown} a fact with more values than can be listed */
    this.tooVaried = undefined;
  }

  /** @returns {Task} */
  *run() {
    const { least, perChapter, most } = WARM_UP_STEPS;
    // A little play first shows most branches, which frees the search from the facts that only they read.
    const steps = Math.min(most, least + perChapter * this.vertices.length);
    yield* within(this.playUntilAllSeen(steps, new Set()), { seconds: this.seconds * SHARES.warmUp });
    yield* this.needing(this.prepare(), SHARES.search);
    if (this.search) yield* this.examine(this.search);
    if (!this.limit) return;
    const hasWin = this.vertices.some(
      ({ id, ending }) =>
        ending === "win" && this.observer.routedFindings.has(nameOf({ code: "ending", chapter: id })),
    );
    if (hasWin && (this.limit === "endless" || this.limit === "values")) return;
    const moreSteps = this.limit === "endless" ? STEPS_AFTER_GIVING_UP : Number.POSITIVE_INFINITY;
    yield* within(this.play(moreSteps), { seconds: this.seconds, sparing: true });
  }

  /** @returns {Task} */
  *onlyPlay() {
    this.limit = "fault";
    yield* within(this.play(STEPS_AFTER_GIVING_UP), { seconds: this.seconds });
  }

  /** @param {Search} search @returns {Task} */
  *examine(search) {
    const { observer, pendingFindings, certain, vertices } = this;
    const seconds = this.seconds * SHARES.search;
    const needsOnlySeeing = certain.isFaultless && certain.isNeverDoomed;
    const firstWork = WORK_BEFORE_MORE_PLAY.least + WORK_BEFORE_MORE_PLAY.perChapter * vertices.length;
    let work = needsOnlySeeing ? firstWork : Number.POSITIVE_INFINITY;
    let cut = yield* within(searchAll(search), { seconds, work });
    if (cut?.message === "work")
      yield* within(this.playUntilAllSeen(MORE_STEPS, search.finished), { seconds });
    for (; cut?.message === "work" && !this.isRestSeen(search.finished); work *= 2)
      cut = yield* within(searchAll(search), { seconds, work });
    const searchWork = budget.work;
    this.isExhaustive = !cut && !search.endless;
    yield* this.needing(lookOver(search, observer, pendingFindings), SHARES.deadEnds, true);
    yield* this.needing(lookOverOpeners(search, observer), SHARES.deadEnds, true);
    yield* this.needing(lookOverPassing(search, observer), SHARES.deadEnds, true);
    yield* this.needing(lookOverSidePages(search, observer.seenBeside), SHARES.deadEnds, true);
    /** @type {import("./ways-to.js").WaysTo[]} */
    const ways = [];
    if (!needsOnlySeeing) yield* this.needing(findDeadEnds(search, pendingFindings, ways), SHARES.deadEnds);
    const knowsDoom =
      certain.isNeverDoomed || [...pendingFindings.byName.values()].some(({ code }) => code === "doomed");
    if (!this.isExhaustive && !(certain.isFaultless && knowsDoom && this.isRestSeen(search.finished))) {
      this.limit = search.endless ? "endless" : cut?.message;
      this.tooVaried = cut?.cause;
    }
    const known = this.isExhaustive ? vertices : [...search.finished];
    if (!this.limit) yield* this.checkItself(search, known, ways);
    ways.forEach(releaseWays);
    if (!this.limit) yield* this.needing(findBlockers(search, known, this.blockers), SHARES.shortest);
    yield* this.findRoutes(search, searchWork);
  }

  /** Whether everything has been seen where the search has not finished. @param {Set<Vertex>} finished */
  isRestSeen(finished) {
    const { seen, seenBeside } = this.observer;
    return (
      !pagesInDoubt(this.story, seenBeside).length &&
      this.vertices.slice(1).every((vertex) => finished.has(vertex) || isAllSeen(seen, vertex))
    );
  }

  /** @param {Search} search @param {Vertex[]} known @param {import("./ways-to.js").WaysTo[]} ways @returns {Task} */
  *checkItself(search, known, ways) {
    const { ranges, observer, certain, pendingFindings } = this;
    const proof = { search, ranges, ways, observer, openWays: certain.openWays };
    const selfCheck = new SelfCheck({ ...proof, known: new Set(known), findings: pendingFindings.byName });
    this.isCheckingItself = true;
    yield* this.needing(selfCheck.run(), SHARES.selfCheck, true);
    this.isCheckingItself = false;
  }

  /** @param {number} mostSteps @param {Set<Vertex>} finished @returns {Task} */
  *playUntilAllSeen(mostSteps, finished) {
    const each = Math.ceil(mostSteps / GLANCES_DURING_PLAY);
    for (let steps = 0; steps < mostSteps && !this.isRestSeen(finished); steps += each)
      yield* this.play(each);
  }

  /** Does work without which there is no proof. @param {Task} work @param {number} share @returns {Task} */
  *needing(work, share, sparing = false) {
    const limit = yield* within(work, { seconds: this.seconds * share, sparing });
    this.limit ??= limit?.message;
    this.tooVaried ??= limit?.cause;
  }

  /** @param {number} steps @returns {Task} */
  *play(steps) {
    for (let step = 0; step < steps; step++) yield* withinBudget(() => this.player.next());
  }

  /** @returns {Task} */
  *prepare() {
    const { story, vertices, observer, ranges, ruleGroups } = this;
    const relevance = yield* relevanceIn(
      story,
      vertices,
      ranges,
      (vertex, index) =>
        isInDoubt(observer.seen, vertex, index) || observer.mayBeUnsolvable(vertex.nodes[index]),
      sidePageUses(story, observer.seenBeside),
    );
    const counters = countersIn(story, relevance.uses, ranges);
    const walk = componentsOf(vertices, ({ scope }) => scope === TO_AN_ENDING).flat(2);
    const met = new Set([...walk.map((edge) => edge.from), ...vertices]);
    const tables = new FactTables(story, orderFacts(story, [...met], relevance), counters, ruleGroups.all);
    this.search = new Search(
      new SetEngine(story, vertices, relevance, tables, ruleGroups),
      new NumberLimits(story, tables, counters),
    );
  }

  /** @param {Search} search @param {number} searchWork @returns {Task} */
  *findRoutes(search, searchWork) {
    const { routedFindings } = this.observer;
    // The search says where a reader first becomes stuck; random play only knows where that ends.
    if (!this.limit)
      for (const [name, { code }] of routedFindings) if (code === "stuck") routedFindings.delete(name);
    const routeFinder = new RouteFinder(search, routedFindings);
    /** @param {PendingFinding} finding */
    const isWin = ({ code, chapter }) => code === "ending" && this.story.chapter(chapter)?.ending === "win";
    const pendingFindings = [...this.pendingFindings.byName.values()].sort(
      (a, b) => Number(isWin(b)) - Number(isWin(a)),
    );
    for (const scope of SCOPES) {
      const wanted = pendingFindings.filter((finding) => finding.scope === scope);
      const work = Math.min(WORK_FOR_SHORTEST.most, WORK_FOR_SHORTEST.least + searchWork);
      const limits = { seconds: this.seconds * SHARES.shortest, work };
      if (wanted.length) yield* within(routeFinder.findShortest(wanted), limits);
    }
    for (const finding of pendingFindings)
      if (!routeFinder.routed.has(finding))
        yield* this.needing(routeFinder.findAny(finding), SHARES.routes, true);
  }

  /** Where states were left out, a nearer one may show the same fault. @param {RoutedFinding} routed */
  isShortest({ shortest, code }) {
    return shortest && (this.isExhaustive || code === "ending");
  }

  chaptersReached() {
    return Math.max(this.observer.seen.size, (this.search?.reached.filter(Boolean).length ?? 0) - 1);
  }

  results() {
    const { story, vertices, search, observer } = this;
    /** @param {string} chapter */
    const neededAt = (chapter) =>
      search?.engine.relevance.neededAt(vertices.find(({ id }) => id === chapter) ?? vertices[0]) ?? [];
    return {
      limit: this.limit,
      isExhaustive: this.isExhaustive,
      tooVaried: this.tooVaried,
      endless: search?.endless,
      states: search?.countStates() ?? 0,
      findings: [...observer.routedFindings.values()].map(({ rolledMoves, ...subject }) => ({
        ...subject,
        ...spellOut(story, { rolledMoves, ...subject }),
        shortest: this.isShortest({ rolledMoves, ...subject }),
        relevant: neededAt(subject.chapter),
      })),
      witnesses: this.witnesses.filter(({ chapter }) => observer.seen.has(chapter)),
      blockers: this.blockers,
      seen: [...observer.seen].map(([id, shown]) => [id, Object.keys(shown).map(Number)]),
      ...(!this.limit && {
        sidePages: [...observer.seenBeside].map(([id, shown]) => [
          id,
          shown.flatMap((is, at) => (is ? at : [])),
        ]),
      }),
      neverOffered: observer.neverOffered,
      onlyPassed: vertices.flatMap(({ id, number }) =>
        this.isExhaustive && observer.seen.has(id) && !search?.reached[number] ? id : [],
      ),
      valueCounts: search?.engine.tables.all.map(({ fact, values }) => [fact, values.length - 1]) ?? [],
    };
  }
}
