import { resultFact } from "../engine/formula.js";
import { rangeOf, variableRanges } from "./ranges.js";

/**
 * Works out, for each chapter, which facts can still affect a finding, and cuts the story down to
 * what touches them. The engine then plays the cut story, so states that differ only in what
 * cannot matter are one state.
 *
 * @typedef {{story: WholeStory, needs: Map<string, Needs>, muted: Set<object>}} Slice
 *   `muted` has the assignments and draws whose rolls cannot matter.
 */

const EXISTENCE = 1;
const VALUE = 2;

/** @param {Needs} needs @param {string} fact @param {number} level */
function need(needs, fact, level) {
  if ((needs.get(fact) ?? 0) < level) needs.set(fact, level);
}

/**
 * @param {Story} story
 * @param {Formula | undefined} formula
 * @param {Needs} needs gains the facts that it reads
 * @param {number} level
 */
function needFormula(story, formula, needs, level = VALUE) {
  if (!Array.isArray(formula)) return needs;
  const [name, ...operands] = formula;
  if (name === "get") need(needs, operands[0], level);
  else if (name === "EXISTS") need(needs, operands[0], EXISTENCE);
  else if (name === "VISITED") need(needs, `visited:${operands[0]}`, level);
  else if (name === "SOLVED" || name === "FAILED") need(needs, resultFact(story, operands[0]), VALUE);
  else for (const operand of operands) needFormula(story, operand, needs, level);
  return needs;
}

/**
 * How an assignment can fail: 0 never, or by the EXISTENCE of what it reads, or by its VALUE.
 * @param {WholeStory} story
 * @returns {Map<Assignment, number>}
 */
function risksIn(story) {
  const nodes = [...story.chapters.values()].flatMap((chapter) => chapter.nodes);
  const assignments = nodes.flatMap((node) => [...(node.set ?? []), ...(node.fail ?? [])]);
  const ranges = variableRanges(story, assignments);
  /** @param {Assignment} assignment */
  const riskOf = ({ value }) => {
    if (!rangeOf(value, ranges)) return VALUE;
    const reads = [...needFormula(story, value, new Map()).keys()];
    if (reads.every((fact) => !story.variables[fact] || story.variables[fact].start !== undefined)) return 0;
    // With a branch in it, values decide whether the missing variable is read at all.
    return /"(IF|IFERROR)"/.test(JSON.stringify(value)) ? VALUE : EXISTENCE;
  };
  return new Map(assignments.map((assignment) => [assignment, riskOf(assignment)]));
}

/**
 * @param {WholeStory} story
 * @param {(chapter: string, node: number) => boolean} wasSeen a branch that is known to show need not be proved to
 * @returns {Generator<undefined, Slice>} yields now and then, so that it can be stopped
 */
export function* sliceOf(story, wasSeen) {
  const risks = risksIn(story);
  /** @type {Map<string, Needs>} */
  const needs = new Map([...story.chapters.keys()].map((id) => [id, new Map()]));
  /** @type {Map<object, number>} Assignments and nodes that stay, and whether their result's VALUE is needed. */
  const kept = new Map();
  const needsOf = (/** @type {string} */ id) => /** @type {Needs} */ (needs.get(id));
  const nodesIn = (/** @type {string} */ id) => story.chapter(id)?.nodes ?? [];

  /**
   * Turns what is needed after some assignments into what is needed before them.
   * @param {Assignment[] | undefined} assignments
   * @param {Needs} needed
   * @param {boolean} areCertain whether they always happen, so that the earlier value is lost
   * @returns {boolean} whether any of them matters
   */
  const pullBack = (assignments, needed, areCertain) => {
    let matters = false;
    for (const assignment of assignments?.toReversed() ?? []) {
      const level = Math.max(
        needed.get(assignment.fact) ?? 0,
        risks.get(assignment) ?? 0,
        kept.get(assignment) ?? 0,
      );
      if (!level) continue;
      matters = true;
      kept.set(assignment, level);
      if (areCertain) needed.delete(assignment.fact);
      needFormula(story, assignment.value, needed, level);
    }
    return matters;
  };

  /** What is needed just before arriving. @param {string} id */
  const onArrival = (id) => {
    const needed = new Map(needsOf(id));
    for (const node of nodesIn(id).toReversed()) {
      if (node.type === "draw") needed.delete(`draw:${node.key}`);
      if (node.type === "set" && pullBack(node.set, needed, node.if === undefined)) {
        kept.set(node, VALUE);
        needFormula(story, node.if, needed);
      }
    }
    return needed;
  };

  /** Whether a node affects a finding by itself. @param {string} id @param {number} index @param {Needs} needed */
  const matters = (id, index, needed) => {
    const nodes = nodesIn(id);
    const node = nodes[index];
    if (node.to !== undefined && !story.chapter(id)?.ends) {
      const beyond = onArrival(node.to);
      beyond.delete(`visited:${id}`);
      pullBack(node.set, beyond, true);
      for (const [fact, level] of beyond) need(needed, fact, level);
      return true;
    }
    if (node.type === "branch" || node.type === "choice") return !wasSeen(id, index);
    if (node.type === "ask") return needed.has(node.fact);
    if (node.type !== "puzzle" && node.type !== "reveal") return false;
    for (const assumption of node.assumes ?? []) needFormula(story, assumption, needed);
    const changes = [pullBack(node.set, needed, false), pullBack(node.fail, needed, false)].includes(true);
    // A shut reveal can hide a puzzle from the gate.
    const isGate = (node.type === "puzzle" || kept.has(node)) && nodes.some((other) => other.gated);
    // Otherwise opening it is always possible and costs nothing, so it may as well be open.
    const mayShut = node.once && kept.has(node);
    if (node.game && (changes || isGate || mayShut || node.assumes))
      need(needed, `result:${node.key}`, VALUE);
    return needed.has(`result:${node.key}`) || !!node.assumes;
  };

  /** @param {string} id @returns {boolean} whether its needs grew */
  const update = (id) => {
    const needed = needsOf(id);
    const weight = () => [...needed.values()].reduce((sum, level) => sum + level, 0);
    const before = weight();
    const nodes = nodesIn(id);
    // Each node depends only on earlier ones, so going backwards reaches all that a kept node needs.
    for (let index = nodes.length - 1; index >= 0; index--) {
      const node = nodes[index];
      if (node.type === "set" || !(matters(id, index, needed) || kept.has(node))) continue;
      kept.set(node, VALUE);
      for (const other of [node.inside, node.after, node.of])
        if (other !== undefined) kept.set(nodes[other], VALUE);
      needFormula(story, node.if, needed);
      if (node.type === "draw") need(needed, `draw:${node.key}`, VALUE);
    }
    return weight() > before;
  };

  /** @type {Map<string, string[]>} Each chapter comes before itself: its own moves can follow each other. */
  const earlier = new Map([...story.chapters.keys()].map((id) => [id, [id]]));
  for (const [id, { nodes }] of story.chapters) for (const { to } of nodes) earlier.get(to)?.push(id);
  const pending = new Set([...story.chapters.keys()].reverse());
  for (const id of pending) {
    pending.delete(id);
    if (update(id)) for (const other of earlier.get(id) ?? []) pending.add(other);
    yield;
  }
  onArrival(story.start);
  return cutStory(story, needs, kept);
}

/**
 * @param {WholeStory} story
 * @param {Map<string, Needs>} needs
 * @param {Map<object, number>} kept
 * @returns {Slice}
 */
function cutStory(story, needs, kept) {
  /** @type {Set<object>} */
  const muted = new Set();
  /** @type {Map<string, ChapterRules>} */
  const chapters = new Map();
  const blank = /** @type {StoryNode} */ ({ type: "forgotten" });
  for (const [id, chapter] of story.chapters) {
    const nodes = chapter.nodes.map((node) => {
      for (const part of [node, ...(node.set ?? []), ...(node.fail ?? [])])
        if (kept.get(part) !== VALUE) muted.add(part);
      if (!kept.has(node)) return blank;
      const [set, fail] = [node.set, node.fail].map((all) =>
        all?.filter((assignment) => kept.has(assignment)),
      );
      return { ...node, set, fail, game: needs.get(id)?.has(`result:${node.key}`) };
    });
    chapters.set(id, { ...chapter, nodes });
  }
  return { story: { ...story, chapters, chapter: (id) => chapters.get(id) }, needs, muted };
}
