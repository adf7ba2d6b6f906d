// A choice that stands below some puzzles does not wait for them, which newcomers do not expect.

import { Refusal } from "../faults.js";
import { setContent, textOf } from "../files/project.js";
import { addPart, blockAt, tagsIn, writeBlock } from "../language/blocks.js";
import { chapterAt } from "../language/chapters.js";
import { entryFor, quoted, setValues, unquoted } from "../language/tags.js";
import { notify } from "../notices.js";
import { story } from "../story.js";

/**
 * The choice that is written so, if it is in no block and has no condition, and the puzzles above it.
 * @param {string} file
 * @param {string} written
 * @param {number} near
 */
function findOpenChoice(file, written, near) {
  const text = textOf(file);
  const tags = tagsIn(text).filter(({ around }) => !around);
  const [choice] = tags
    .filter(({ entry, from, to }) => entry.name === "choice" && text.slice(from, to) === written)
    .sort((a, b) => Math.abs(a.from - near) - Math.abs(b.from - near));
  const found = choice && blockAt(text, choice.from + 1);
  if (!found || found.block.opening.values.if) return;
  const start = chapterAt(file, found.from)?.from ?? 0;
  const above = tags.filter(({ entry, from }) => entry.is_puzzle && start <= from && from < found.from);
  const puzzles = above
    .flatMap(({ from }) => blockAt(text, from + 1) ?? [])
    .filter(({ block }) => block.closing);
  return puzzles.length ? { choice: found, puzzles } : undefined;
}

/** It is given one if it has none. @param {Block} puzzle @param {Set<string>} taken */
function nameOf(puzzle, taken) {
  const entry = entryFor("id", puzzle.opening.entry);
  const option = entry.leading[0].name;
  const given = puzzle.parts.find(({ tag }) => tag?.entry === entry)?.tag?.values[option]?.[0];
  if (given) return unquoted(given);
  let number = 1;
  while (taken.has(`puzzle-${number}`)) number++;
  const name = `puzzle-${number}`;
  taken.add(name);
  addPart(puzzle, { tag: { entry, values: { [option]: [quoted(name)] } }, text: "\n" });
  return name;
}

/** @param {string} file @param {string} written the tag that has just been inserted @param {number} near */
export function offerToGate(file, written, near) {
  if (!findOpenChoice(file, written, near)) return;
  const gate = () => {
    const found = findOpenChoice(file, written, near);
    if (!found) throw new Refusal("That choice has changed since. Give it a condition in its form.");
    const taken = new Set(story.outline.ids);
    const tests = found.puzzles.map(({ block }) => `SOLVED(${quoted(nameOf(block, taken))})`);
    setValues(found.choice.block.opening, "if", [tests.join(" and ")]);
    let text = textOf(file);
    for (const { block, from, to } of [...found.puzzles, found.choice].reverse())
      text = text.slice(0, from) + writeBlock(block) + text.slice(to);
    setContent(file, text);
  };
  notify("Readers can take this choice without solving the puzzles above it.", [
    "Make it wait for them",
    gate,
  ]);
}
