// Tells a reader which of their progress an author's edits have undone.

import { all, one, shownText } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { inflate, label, story } from "../dom/page.js";
import { hooks } from "../engine/registry.js";
import { saveHooks } from "./autosave.js";
import { keepGame } from "./kept-games.js";

/** The chapter of each puzzle and reveal. Searching the rules as text spares parsing a long story. */
function holdersByKey() {
  /** @type {Map<string, HTMLElement>} */
  const holders = new Map();
  for (const holder of all("[data-rules]")) {
    for (const [, key] of holder.dataset.rules?.matchAll(/"key":"([^"]+)"/g) ?? []) holders.set(key, holder);
  }
  return holders;
}

/**
 * The prompt of the puzzle that had this key, if only its solution has changed.
 * @param {string} oldKey
 * @param {Map<string, HTMLElement>} holders
 */
function promptNow(oldKey, holders) {
  const [identity] = oldKey.split("-");
  const [key, holder] = [...holders].find(([other]) => other.startsWith(`${identity}-`)) ?? [];
  if (!holder) return;
  /** @type {ChapterRules} */
  const { nodes } = JSON.parse(holder.dataset.rules ?? "");
  const index = nodes.findIndex((node) => node.key === key);
  return shownText(one(`[data-node="${index}"] [data-part="prompt"]`, inflate(holder)));
}

saveHooks.update = (save) => {
  const work = Object.entries(save.work ?? {});
  const begun = work.flatMap(([key, progress]) => (progress?.work === undefined ? [] : `result:${key}`));
  const results = [...new Set([...Object.keys(save.facts), ...begun])].filter((fact) =>
    fact.startsWith("result:"),
  );
  const holders = results.length ? holdersByKey() : new Map();
  const stale = results.filter((fact) => !holders.has(fact.slice("result:".length)));
  const changed = Object.entries(story.variables).filter(([fact, variable]) => {
    const value = save.facts[fact];
    return (
      value !== undefined && (save.types[fact] !== variable.type || hooks.fit?.(variable, value) !== value)
    );
  });
  if (!stale.length && !changed.length) return save;
  const names = [
    ...changed.map(([, variable]) => variable.label),
    ...stale.map((fact) => promptNow(fact.slice("result:".length), holders)),
  ].flatMap((name) => (name ? `“${name}”` : []));
  const sentences = [
    label("The story has changed since this game was saved, so some of your progress no longer counts."),
    names.length && label("Changed: {names}.", { names: names.join(", ") }),
    keepGame(save, label("Earlier game")) && label("A copy is kept under Saves."),
  ];
  notify(sentences.filter(Boolean).join(" "));
  /** @template {Undo} Step @param {Step} step @returns {Step} */
  const pruned = (step) => ({
    ...step,
    facts: Object.fromEntries(Object.entries(step.facts).filter(([fact]) => !stale.includes(fact))),
  });
  return {
    ...pruned(save),
    past: save.past.map(pruned),
    work: Object.fromEntries(work.filter(([key]) => !stale.includes(`result:${key}`))),
  };
};
