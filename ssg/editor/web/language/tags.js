/**
 * Takes one tag apart by its entry in the table, and puts it together again. Unlike the build, this asks
 * nothing of the values, so that a form can open on a tag with a mistake in it.
 */

import { about } from "../about.js";

export const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|“(?:\\.|“[^“”\n]*”|[^“”\\\n])*”|„(?:\\.|[^“”\\\n])*[“”]|["“”](?:\\.|[^"“”\\\n])*["“”]`;
/** Its first group is the name. */
export const TAG = String.raw`\{[^\S\n]*([a-zA-Z]+:?)(?:${QUOTED}|[^"“”„{}\x60\n])*\}`;
const PIECE = new RegExp(String.raw`${QUOTED}|[^\s"“”„]+`, "g");
const QUOTED_TYPES = ["text", "wording", "id", "file", "picture"];
/** These run on until the next option begins. */
const LONG_TYPES = [
  "condition",
  "formula",
  "assignment",
  "plain-assignment",
  "logic",
  "markdown-file",
  "area",
];

/** @param {TagEntry} entry @param {TagEntry | undefined} block */
export const standsIn = ({ inside }, block) =>
  !!block && (inside.includes(block.name) || (block.is_puzzle && inside.includes("puzzle")));

/** @param {string} name @param {TagEntry} [block] which decides between entries that share a name */
export function entryFor(name, block) {
  const named = about.tags.filter((entry) => entry.name === name.toLowerCase());
  return named.find((entry) => standsIn(entry, block)) ?? named[0];
}

/** In the order in which they are written. @param {TagEntry} entry @returns {TagOption[]} */
export const optionsOf = (entry) => [...entry.leading, ...entry.options].flatMap((one) => [one, ...one.then]);

/** @param {string} text */
export const isQuoted = (text) => /^["“”„]/.test(text);

/** @param {string} text */
export const unquoted = (text) => (isQuoted(text) ? text.slice(1, -1).replace(/\\(["“”])/g, "$1") : text);

/** Markdown's own escapes stay as they are. @param {string} text */
export const quoted = (text) =>
  `"${text.replace(/\\.|["\\]/g, (found) => (found[1] ? found : `\\${found}`))}"`;

/** The piece after an answer, with its margin and its units. @param {string[]} pieces @param {number} start */
function endOfAnswer(pieces, start) {
  if (isQuoted(pieces[start] ?? "")) return start + 1;
  let [end, depth] = [start, 0];
  for (
    ;
    pieces[end] && (depth > 0 || !(isQuoted(pieces[end]) || /^(within|unit|exact)$/i.test(pieces[end])));
    end++
  )
    depth += isQuoted(pieces[end]) ? 0 : pieces[end].split("(").length - pieces[end].split(")").length;
  // Numbers alone are a list of answers.
  if (end > start + 1 && pieces.slice(start, end).every((piece) => /^-?[\d.][\d.e+-]*$/i.test(piece)))
    return start + 1;
  if (pieces[end]?.toLowerCase() === "within") end += pieces[end + 2] === "%" ? 3 : 2;
  while (pieces[end]?.toLowerCase() === "unit") end += 2;
  return end;
}

/** @param {string} source @param {TagEntry} entry @returns {Tag} */
export function readTag(source, entry) {
  const text = source.slice(source.toLowerCase().indexOf(entry.name) + entry.name.length, -1);
  const pieces = [...text.matchAll(PIECE)];
  const options = optionsOf(entry);
  /** @type {Tag["values"]} */
  const values = {};
  let at = 0;

  /** @param {number} index */
  const keywordAt = (index) =>
    options.find(
      ({ name, bare }) =>
        !bare && name.split(" ").every((word, step) => pieces[index + step]?.[0].toLowerCase() === word),
    );
  /** Bare values come in their order, and one that repeats leaves the last piece to any that follows. */
  const bareOption = () => {
    const open = options.filter(({ name, bare, repeats }) => bare && (repeats || !values[name]));
    return open[0]?.repeats && open[1] && at === pieces.length - 1 ? open[1] : open[0];
  };
  /** @param {TagOption} option @returns {number} the piece after its value */
  const endOf = ({ type }) => {
    if (type === "flag") return at;
    if (type === "answer")
      return endOfAnswer(
        pieces.map(([piece]) => piece),
        at,
      );
    if (!LONG_TYPES.includes(type)) return at + 1;
    if (type === "logic") return pieces.length - 1;
    const next = pieces.findIndex(
      ([piece], index) => index > at && (keywordAt(index) || (type === "area" && isQuoted(piece))),
    );
    return next < 0 ? pieces.length : next;
  };

  while (at < pieces.length) {
    const option = keywordAt(at) ?? bareOption();
    if (!option || (values[option.name] && !option.repeats))
      return { entry, values, source, isUnreadable: true };
    at += option.bare ? 0 : option.name.split(" ").length;
    const end = endOf(option);
    const [first, last] = [pieces[at], pieces[end - 1]];
    const isLacking = option.type !== "flag" && (!last || end <= at);
    if (isLacking || (QUOTED_TYPES.includes(option.type) && !isQuoted(first[0])))
      return { entry, values, source, isUnreadable: true };
    values[option.name] ??= [];
    values[option.name].push(end > at ? text.slice(first.index, last.index + last[0].length) : "");
    at = end;
  }
  return { entry, values, source };
}

/** @param {Tag} tag */
export function writeTag({ entry, values, source }) {
  if (source !== undefined) return source;
  const pieces = optionsOf(entry).flatMap(({ name, type, bare }) =>
    (values[name] ?? [])
      .filter((value) => value || type === "flag")
      .map((value) => (bare ? value : `${name} ${value}`.trim())),
  );
  return `{${entry.name}${entry.name.endsWith(":") || !pieces.length ? "" : " "}${pieces.join(" ")}}`;
}

/** @param {Tag} tag @param {string} name @param {string[]} values */
export function setValues(tag, name, values) {
  tag.values[name] = values;
  tag.source = undefined;
}
