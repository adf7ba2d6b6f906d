/**
 * Findings that need the whole graph: states from which no ending, or no good one, can be reached.
 * A state that was not explored counts as leading anywhere, so a search that was cut short claims
 * only what it saw.
 * @param {WholeStory} story
 * @param {import("./search.js").Search} search
 * @param {import("./observer.js").Observer} observer
 * @returns {Generator<undefined>} yields before each pass that it could do without
 */
export function* findDeadEnds(story, search, observer) {
  const { firstEdge, targets, nodes, chapters } = search.graph;
  const explored = firstEdge.length - 1;
  const sources = edgesInto(search.graph);
  /** @param {number} state */
  const rulesAt = (state) => story.chapter(chapters[state]);

  /**
   * @param {(rules: ChapterRules | undefined) => unknown} isGoal
   * @param {(from: number, edge: number) => boolean} isOpen
   */
  const leadingTo = (isGoal, isOpen = () => true) => {
    const leads = Uint8Array.from(chapters, (_, state) =>
      Number(state >= explored || !!isGoal(rulesAt(state))),
    );
    const pending = [...leads.keys()].filter((state) => leads[state]);
    for (let to = pending.pop(); to !== undefined; to = pending.pop()) {
      for (let edge = sources.last[to]; edge >= 0; edge = sources.previous[edge]) {
        const from = sources.from[edge];
        if (leads[from] || !isOpen(from, edge)) continue;
        leads[from] = 1;
        pending.push(from);
      }
    }
    return leads;
  };

  /**
   * Records each step that leaves the states marked in `leads`. Edges are in order of distance.
   * @param {string} code
   * @param {Uint8Array} leads
   * @param {(to: number) => unknown} counts
   */
  const recordFalls = (code, leads, counts) => {
    const reported = new Set();
    for (let edge = 0; edge < firstEdge[explored]; edge++) {
      const [from, to] = [sources.from[edge], targets[edge]];
      if ((from && !leads[from]) || leads[to] || reported.has(chapters[to]) || !counts(to)) continue;
      reported.add(chapters[to]);
      const node = chapters[from] === chapters[to] ? nodes[edge] : undefined;
      const legs = () => [...search.legsTo(from), search.legBetween(from, to)];
      observer.record({ code, chapter: chapters[to], node, legs, shortest: true });
      if (code === "doomed") return;
    }
  };

  const all = [...story.chapters.values()];
  if (!all.some((rules) => rules.ends)) return;
  const toEnding = leadingTo((rules) => rules?.ends);
  recordFalls("stuck", toEnding, () => true);
  const toGoodEnding = leadingTo((rules) => rules?.ends && rules.ending !== "lose");
  if (toGoodEnding[0]) recordFalls("doomed", toGoodEnding, (to) => toEnding[to] && !rulesAt(to)?.ends);

  for (const [chapter, rules] of story.chapters) {
    for (const [node, puzzle] of rules.nodes.entries()) {
      const isBehind = (/** @type {StoryNode} */ way) => rules.nodes[way.inside ?? -1]?.of === node;
      if (!puzzle.once || puzzle.game || !rules.nodes.some((way) => way.to !== undefined && isBehind(way)))
        continue;
      yield;
      const without = leadingTo(
        (goal) => goal?.ends,
        (from, edge) => chapters[from] !== chapter || !isBehind(rules.nodes[nodes[edge]]),
      );
      const state = chapters.findIndex(
        (id, at) => id === chapter && toEnding[at] && !without[at] && search.sceneAt(at)?.shown[node],
      );
      if (state < 0) continue;
      observer.record({
        code: "plain-gate",
        chapter,
        node,
        legs: () => search.legsTo(state),
        opens: node,
        shortest: true,
      });
    }
  }
}

/**
 * The edges into each state, as linked lists.
 * @param {import("./search.js").Search["graph"]} graph
 */
function edgesInto({ firstEdge, targets, chapters }) {
  const last = new Int32Array(chapters.length).fill(-1);
  const previous = new Int32Array(targets.length);
  const from = new Int32Array(targets.length);
  for (let state = 0; state < firstEdge.length - 1; state++) {
    for (let edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
      from[edge] = state;
      previous[edge] = last[targets[edge]];
      last[targets[edge]] = edge;
    }
  }
  return { last, previous, from };
}
