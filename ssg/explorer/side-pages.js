// The notebook and examined items can be opened in any chapter, so each state anywhere may show an entry.

import { footprintOf, passagesAround } from "../runtime/engine/footprints.js";
import { holds } from "../runtime/engine/formula.js";
import { sceneOf } from "../runtime/engine/scene.js";
import { isAllSeen, isInDoubt } from "./seen.js";
import { withinBudget } from "./sets/budget.js";
import { NONE } from "./sets/nodes.js";

/** @typedef {import("./seen.js").Seen} Seen */

/** @param {WholeStory} story @param {Seen} seen */
export const pagesInDoubt = (story, seen) => story.sidePages.filter((page) => !isAllSeen(seen, page));

/** Notes what the pages show in one real state. @param {WholeStory} story @param {Seen} seen @param {State} state @param {PlainResults} plain */
export function readSidePages(story, seen, state, plain) {
  for (const page of pagesInDoubt(story, seen)) {
    if (!holds({ story, state }, page.opensIf)) continue;
    const { shown } = sceneOf({ ...story, chapter: () => page }, state, plain);
    seen.set(
      page.id,
      shown.map((isShown, index) => isShown || !!seen.get(page.id)?.[index]),
    );
  }
}

/** What decides whether the rest can be seen. @param {WholeStory} story @param {Seen} seen @returns {Use[]} */
export function sidePageUses(story, seen) {
  return pagesInDoubt(story, seen).flatMap((page) => {
    const { nodes } = page;
    const deciding = nodes.flatMap((node, index) =>
      isInDoubt(seen, page, index) ? [node, ...passagesAround(node, nodes)] : [],
    );
    return [{ tests: [page.opensIf] }, ...deciding.map((node) => footprintOf(node, nodes, story).look ?? {})];
  });
}

/** Notes what the pages show in all the states of a search. @param {import("./search.js").Search} search @param {Seen} seen @returns {Task} */
export function* lookOverSidePages({ engine, reached }, seen) {
  for (const { number } of engine.vertices.slice(1)) {
    for (const page of pagesInDoubt(engine.story, seen)) {
      yield* withinBudget(() => {
        const open = reached[number] && engine.recorder.condition(page.opensIf).where(reached[number]);
        if (open === NONE) return;
        const shown = page.nodes.map((_, index) =>
          isInDoubt(seen, page, index) ? engine.shown(page, index, open) !== NONE : true,
        );
        seen.set(page.id, shown);
      });
    }
  }
}
