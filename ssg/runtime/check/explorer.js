import "../engine/ask.js";
import "../engine/branch.js";
import "../engine/choice.js";
import "../engine/draw.js";
import "../engine/gate.js";
import "../engine/set.js";
import { findDeadEnds } from "./dead-ends.js";
import { newObserver } from "./observer.js";
import { sliceOf } from "./relevance.js";
import { spellOut } from "./route.js";
import { newSearch } from "./search.js";
import { wander } from "./wander.js";

/** The share of the time limit that the search may use. Random play has the rest if it does not finish. */
const SEARCH_SHARE = 0.8;
const WARM_UP_STEPS_PER_CHAPTER = 20;
const PROGRESS_MS = 250;

/**
 * Explores a story with the readers' engine. Yields its progress now and then, and returns what it found.
 * @param {StoryRules} rules
 * @param {[string, ChapterRules][]} chapterRules
 * @param {number} seconds
 */
export function* explore(rules, chapterRules, seconds) {
  const started = Date.now();
  const chapters = new Map(chapterRules);
  /** @type {WholeStory} */
  const story = { ...rules, chapters, chapter: (id) => chapters.get(id) };
  const observer = newObserver(story);
  /** @type {import("./search.js").Search | undefined} */
  let search;
  const progress = () => ({ states: (search?.graph.chapters.length ?? 1) - 1, chapters: observer.seen.size });

  /**
   * @template Result
   * @param {Generator<undefined, Result>} task
   * @param {number} share of the time limit by which it must stop
   */
  function* within(task, share, mostSteps = Number.POSITIVE_INFINITY) {
    let reported = Date.now();
    for (let steps = 0; steps < mostSteps; steps++) {
      const step = task.next();
      if (step.done) return step.value;
      const now = Date.now();
      if (now - started >= seconds * 1000 * share) return;
      if (now - reported < PROGRESS_MS) continue;
      reported = now;
      yield progress();
    }
  }

  // A little play first shows most branches, which frees the search from the flags that only they read.
  const player = wander(story, observer);
  yield* within(player, 0.1, 500 + WARM_UP_STEPS_PER_CHAPTER * chapters.size);
  const slice = yield* within(
    sliceOf(story, (id, node) => !!observer.seen.get(id)?.[node]),
    SEARCH_SHARE,
  );
  search = slice && newSearch(slice, observer);
  let isComplete = !!search && !!(yield* within(search.run(), SEARCH_SHARE));
  // The search says where a reader first becomes stuck; random play only knows where that ends.
  if (isComplete)
    for (const [name, { shortest }] of observer.sightings) if (!shortest) observer.sightings.delete(name);
  if (search) {
    const deadEnds = findDeadEnds(story, search, observer);
    yield* within(deadEnds, 1);
    isComplete &&= !!deadEnds.next().done;
  }
  if (!isComplete) yield* within(player, 1);

  /** @type {Finding[]} */
  const findings = [...observer.sightings.values()].map((sighting) => ({
    ...sighting,
    ...spellOut(story, sighting, (sighting.shortest && slice?.muted) || new Set()),
    relevant: [...(slice?.needs.get(sighting.chapter)?.keys() ?? [])],
  }));
  return {
    ...progress(),
    isComplete,
    findings,
    seen: [...observer.seen].map(([id, shown]) => [id, Object.keys(shown).map(Number)]),
    valueCounts: [...(search?.tables ?? [])].map(([fact, { values }]) => [fact, values.length - 1]),
  };
}
