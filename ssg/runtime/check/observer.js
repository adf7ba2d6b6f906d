import { holds } from "../engine/formula.js";
import { allMoves } from "../engine/outcomes.js";
import { sceneOf } from "../engine/scene.js";

/** Plain puzzles count as solvable, and plain reveals as open. @type {PlainResults} */
export const ALL_SOLVED = () => ({ solved: true });

/**
 * The moves to try in a scene. An ending ends a route, though what can be done on its page still counts.
 * @param {Scene} scene
 * @returns {Move[]}
 */
export function movesToTry(scene) {
  const ends = scene.story.chapter(scene.state.chapter)?.ends;
  return allMoves(scene).flatMap((move) => {
    const node = scene.nodes[move.node ?? 0];
    if (ends && node.to !== undefined) return [];
    return node.tries?.map((value) => ({ ...move, value })) ?? move;
  });
}

/**
 * Keeps what any search has seen of a story: chapters, nodes on show, and the first sighting of each finding.
 * @param {WholeStory} story
 */
export function newObserver(story) {
  /** @type {Map<string, boolean[]>} */
  const seen = new Map();
  /** @type {Map<string, Sighting>} */
  const sightings = new Map();
  /** @type {Map<unknown, {chapter: string, node: number}>} */
  const homes = new Map();
  for (const [chapter, { nodes }] of story.chapters) {
    nodes.forEach(({ set = [], fail = [] }, node) => {
      for (const assignment of [...set, ...fail]) homes.set(assignment, { chapter, node });
    });
  }

  /** @param {Sighting} sighting */
  const record = (sighting) => {
    const { code, chapter, node, detail } = sighting;
    const name = [code, chapter, code === "stuck" ? "" : node, code === "unmet-assumption" && detail].join(
      "\n",
    );
    const known = sightings.get(name);
    if (!known || (sighting.shortest && !known.shortest)) sightings.set(name, sighting);
  };

  return {
    seen,
    sightings,
    record,

    /**
     * @param {Story} played the story, or a slice of it
     * @param {State} state
     * @param {() => Leg[]} legs
     * @param {boolean} shortest
     */
    visit(played, state, legs, shortest) {
      const { chapter } = state;
      const scene = sceneOf(played, state, ALL_SOLVED);
      const shown = seen.get(chapter) ?? [];
      seen.set(chapter, shown);
      if (played.chapter(chapter)?.ends) record({ code: "ending", chapter, legs, shortest });
      scene.nodes.forEach(({ type, assumes, game, key }, node) => {
        if (!scene.shown[node] || type === "forgotten") return;
        shown[node] = true;
        if (!assumes || (game && state.facts[`result:${key}`])) return;
        assumes.forEach((assumption, detail) => {
          if (holds(scene, assumption)) return;
          record({ code: "unmet-assumption", chapter, node, detail, legs, opens: node, shortest });
        });
      });
      return scene;
    },

    /**
     * @param {import("../engine/outcomes.js").Outcome} outcome a failed one
     * @param {() => Leg[]} legs
     * @param {boolean} shortest
     */
    fail({ failure, culprit }, legs, shortest) {
      const home = /** @type {{chapter: string, node: number}} */ (homes.get(culprit));
      record({ code: "formula-error", ...home, detail: failure, legs, shortest });
    },
  };
}

/** @typedef {ReturnType<typeof newObserver>} Observer */
