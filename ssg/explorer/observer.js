import { assignmentsOf, footprintOf } from "../runtime/engine/footprints.js";
import { holds } from "../runtime/engine/formula.js";
import { movesAt, sceneOf } from "../runtime/engine/scene.js";
import { startingState } from "../runtime/engine/step.js";
import { isDoubt } from "./doubts.js";
import { readSidePages } from "./side-pages.js";

/** Plain puzzles count as solvable, and plain reveals as open. @type {PlainResults} */
export const ALL_SOLVED = () => ({ solved: true });

/** A node's moves, with each answer that is worth typing. @param {StoryNode} node @param {Move[]} moves */
export function withTries(node, moves) {
  return moves.flatMap((move) => node.tries?.map((value) => ({ ...move, value })) ?? move);
}

/** @param {Scene} scene */
export function hasEnded({ story, state, shown }) {
  const { ends, finale } = story.chapter(state.chapter) ?? {};
  return !!ends && (finale === undefined || shown[finale]);
}

/** A finding is reported once under its name. @param {FindingSubject} subject */
export function nameOf({ code, chapter, node, detail }) {
  return [code, chapter, code.startsWith("stuck") ? "" : node, code === "unmet-assumption" && detail].join(
    "\n",
  );
}

/**
 * Keeps what has been seen of a story: chapters, nodes on show, and a route to each finding.
 * @param {WholeStory} story
 */
export function newObserver(story) {
  /** @type {Map<string, boolean[]>} */
  const seen = new Map();
  /** The same for side pages. @type {Map<string, boolean[]>} */
  const seenBeside = new Map();
  if (!story.autostart) readSidePages(story, seenBeside, startingState(story), ALL_SOLVED);
  /** @type {Set<StoryNode>} puzzles with a condition, which play has shown that a reader can solve */
  const solvable = new Set();
  /** @type {Map<string, RoutedFinding>} */
  const routedFindings = new Map();
  /** @type {Map<unknown, {chapter: string, node: number}>} where each node and assignment stands */
  const homes = new Map();
  for (const [chapter, { nodes }] of story.chapters) {
    nodes.forEach((one, node) => {
      for (const part of [one, ...assignmentsOf(footprintOf(one, nodes, story))])
        homes.set(part, { chapter, node });
    });
  }

  /** @param {FindingSubject} subject @param {() => RolledMove[]} rolledMoves */
  const record = (subject, rolledMoves) => {
    if (!routedFindings.has(nameOf(subject)))
      routedFindings.set(nameOf(subject), { ...subject, rolledMoves: rolledMoves(), shortest: false });
  };

  /** @param {unknown} culprit @returns {FindingSubject} */
  const failureOf = (culprit) => ({ code: "formula-error", chapter: story.start, ...homes.get(culprit) });

  return {
    seen,
    seenBeside,
    /** @type {[string, number][]} nodes that show, but only where they cannot be pressed */
    neverOffered: [],
    routedFindings,
    record,
    failureOf,

    /** @param {StoryNode} node */
    mayBeUnsolvable: (node) => node.solvable !== undefined && !solvable.has(node),

    /**
     * Takes note of one real state.
     * @param {State} state
     * @param {() => RolledMove[]} rolledMoves
     */
    visit(state, rolledMoves) {
      const { chapter } = state;
      const scene = sceneOf(story, state, ALL_SOLVED);
      const shown = seen.get(chapter) ?? [];
      seen.set(chapter, shown);
      readSidePages(story, seenBeside, state, ALL_SOLVED);
      if (hasEnded(scene)) record({ code: "ending", chapter }, rolledMoves);
      scene.nodes.forEach(({ assumes, game }, node) => {
        if (!scene.shown[node]) return;
        shown[node] = true;
        if (scene.nodes[node].solvable !== undefined && movesAt(scene, node).some((move) => move.correct))
          solvable.add(scene.nodes[node]);
        const isMet = assumes && (!game || movesAt(scene, node).length > 0);
        assumes?.forEach((assumption, detail) => {
          if ((isMet || isDoubt(scene.nodes[node], detail)) && !holds(scene, assumption))
            record({ code: "unmet-assumption", chapter, node, detail, opens: node }, rolledMoves);
        });
      });
      return scene;
    },
  };
}

/** @typedef {ReturnType<typeof newObserver>} Observer */
