// Operations on sets of states. `top` is where the free part of `drafts` begins.

import { spend } from "./budget.js";
import {
  ALL,
  cached,
  cells,
  drafts,
  HEAD,
  levelOf,
  NONE,
  newOperation,
  nodeFrom,
  offsets,
  remember,
} from "./nodes.js";

const [INTERSECT, UNION, WITHOUT] = [newOperation(), newOperation(), newOperation()];
const NO_CODE = 2 ** 30;
const LONG_LIST = 32;

/** Marks the nodes that a walk has met, with the number of that walk. */
const visits = new Int32Array(offsets.length);
let visit = 0;

/** @param {number} a @param {number} b */
export const intersect = (a, b) => combine(INTERSECT, a, b, 0);
/** @param {number} a @param {number} b */
export const union = (a, b) => combine(UNION, a, b, 0);
/** @param {number} a @param {number} b */
export const without = (a, b) => combine(WITHOUT, a, b, 0);

/** @param {number} operation @param {number} a @param {number} b @param {number} top @returns {number} */
function combine(operation, a, b, top) {
  if (operation === WITHOUT) {
    if (a === b || a === NONE || b === ALL) return NONE;
    if (b === NONE) return a;
  } else {
    if (a === b) return a;
    if (a > b) return combine(operation, b, a, top);
    if (a <= ALL) return (a === ALL) === (operation === INTERSECT) ? b : a;
  }
  const known = cached(operation, a, b);
  if (known >= 0) return known;
  let atA = offsets[a];
  let atB = offsets[b];
  const level = Math.min(cells[atA], cells[atB]);
  const restA = cells[atA] === level ? cells[atA + 1] : a;
  const restB = cells[atB] === level ? cells[atB + 1] : b;
  const endA = atA + HEAD + (cells[atA] === level ? cells[atA + 2] : 0);
  const endB = atB + HEAD + (cells[atB] === level ? cells[atB + 2] : 0);
  atA += HEAD;
  atB += HEAD;
  // Where one has no states, a long list of the other's codes need not be gone through.
  const skipsB = restA === NONE && operation !== UNION && endB - atB > endA - atA + LONG_LIST;
  const skipsA = restB === NONE && operation === INTERSECT && endA - atA > endB - atB + LONG_LIST;
  spend(8 + (skipsB ? endA - atA : skipsA ? endB - atB : (endA - atA + endB - atB) >> 1));
  const rest = combine(operation, restA, restB, top);
  let end = top;
  // Most results are one of the two, and then need not be looked up.
  let isA = rest === restA && !skipsA;
  let isB = rest === restB && !skipsB;
  while ((atA < endA && !skipsA) || (atB < endB && !skipsB)) {
    if (skipsB) atB = firstPairFrom(cells[atA], atB, endB);
    if (skipsA) atA = firstPairFrom(cells[atB], atA, endA);
    const codeA = atA < endA ? cells[atA] : NO_CODE;
    const codeB = atB < endB ? cells[atB] : NO_CODE;
    const childA = codeA <= codeB ? cells[atA + 1] : restA;
    const childB = codeB <= codeA ? cells[atB + 1] : restB;
    if (codeA <= codeB) atA += 2;
    if (codeB <= codeA) atB += 2;
    const child = combine(operation, childA, childB, end);
    isA &&= child === childA;
    isB &&= child === childB;
    if (child === rest) continue;
    drafts[end++] = Math.min(codeA, codeB);
    drafts[end++] = child;
  }
  return remember(operation, a, b, isA ? a : isB ? b : nodeFrom(level, rest, top, end));
}

/**
 * The states in which one fact has any of these codes, and which are in `below`.
 * @param {number} level
 * @param {Iterable<number>} codes in rising order
 * @param {number} below a set that tests only lower levels
 */
export function having(level, codes, below = ALL) {
  let end = 0;
  for (const code of codes) {
    drafts[end++] = code;
    drafts[end++] = below;
  }
  spend(end >> 1);
  return nodeFrom(level, NONE, 0, end);
}

/** The same for every code but one. @param {number} level @param {number} code @param {number} below */
export function lacking(level, code, below = ALL) {
  drafts[0] = code;
  drafts[1] = NONE;
  return nodeFrom(level, below, 0, 2);
}

/**
 * Makes an operation that changes the nodes of some levels, and leaves all below `deepest` to `below`.
 * @param {number} deepest
 * @param {(level: number) => boolean} isChanged
 * @param {(set: number, top: number, descend: (set: number, top: number) => number) => number} change
 * @param {(set: number, top: number) => number} below
 * @returns {(set: number) => number}
 */
function rewriting(deepest, isChanged, change, below = (set) => set) {
  const operation = newOperation();
  /** @param {number} set @param {number} top @returns {number} */
  const descend = (set, top) => {
    if (set === NONE) return NONE;
    const at = offsets[set];
    const level = cells[at];
    if (level > deepest) return below(set, top);
    const known = cached(operation, set, 0);
    if (known >= 0) return known;
    spend(8 + cells[at + 2]);
    if (isChanged(level)) return remember(operation, set, 0, change(set, top, descend));
    const rest = descend(cells[at + 1], top);
    let end = top;
    for (let pair = at + HEAD, last = pair + cells[at + 2]; pair < last; pair += 2) {
      const child = descend(cells[pair + 1], end);
      if (child === rest) continue;
      drafts[end++] = cells[pair];
      drafts[end++] = child;
    }
    return remember(operation, set, 0, nodeFrom(level, rest, top, end));
  };
  return (set) => descend(set, 0);
}

/** @type {Parameters<typeof rewriting>[2]} */
function mergeChildren(set, top, descend) {
  const at = offsets[set];
  let merged = descend(cells[at + 1], top);
  for (let pair = at + HEAD, last = pair + cells[at + 2]; pair < last && merged !== ALL; pair += 2)
    merged = combine(UNION, merged, descend(cells[pair + 1], top), top);
  return merged;
}

/** An operation after which a set says nothing about these levels. @param {number[]} levels */
export function forgetting(levels) {
  const forgotten = new Set(levels);
  const deepest = levels.reduce((a, b) => Math.max(a, b), -1);
  return rewriting(deepest, (level) => forgotten.has(level), mergeChildren);
}

/** An operation after which a set says nothing about any other level. @param {number[]} levels */
export function keepingOnly(levels) {
  const kept = new Set(levels);
  return rewriting(
    Math.max(...levels),
    (level) => !kept.has(level),
    mergeChildren,
    () => ALL,
  );
}

/**
 * An operation that gives one fact new codes. It is for sets that list that fact's codes in every state.
 * @param {number} level
 * @param {(code: number) => number[]} codesAfter
 */
export function recoding(level, codesAfter) {
  /** @type {number[]} by new code */
  const children = [];
  /** @type {Parameters<typeof rewriting>[2]} */
  const recode = (set, top) => {
    const at = offsets[set];
    /** @type {number[]} */
    const codes = [];
    try {
      for (let pair = at + HEAD, last = pair + cells[at + 2]; pair < last; pair += 2) {
        for (const code of codesAfter(cells[pair])) {
          while (children.length <= code) children.push(NONE);
          if (!children[code]) codes.push(code);
          children[code] = combine(UNION, children[code], cells[pair + 1], top);
        }
      }
      let end = top;
      for (const code of codes.length > 1 ? Int32Array.from(codes).sort() : codes) {
        drafts[end++] = code;
        drafts[end++] = children[code];
      }
      return nodeFrom(level, NONE, top, end);
    } finally {
      for (const code of codes) children[code] = NONE;
    }
  };
  return rewriting(
    level,
    (other) => other === level,
    recode,
    () => {
      throw new Error("A fact was read after it had been forgotten.");
    },
  );
}

/**
 * The reverse: an operation that gives the states from which recoding leads into a set.
 * @param {number} level
 * @param {(number[] | undefined)[]} codesAfter by code, as far as they are known
 */
export function unrecoding(level, codesAfter) {
  /** @param {number} set @param {number} top */
  const unrecode = (set, top) => {
    spend(codesAfter.length);
    let end = top;
    for (let code = 0; code < codesAfter.length; code++) {
      let child = NONE;
      for (const after of codesAfter[code] ?? [])
        child = combine(UNION, child, levelOf(set) === level ? childOf(set, after) : set, end);
      if (child === NONE) continue;
      drafts[end++] = code;
      drafts[end++] = child;
    }
    return nodeFrom(level, NONE, top, end);
  };
  return rewriting(level, (other) => other === level, unrecode, unrecode);
}

/** Where the first pair is whose code is not below this one, or `end`. @param {number} code @param {number} start @param {number} end */
function firstPairFrom(code, start, end) {
  let low = 0;
  for (let high = (end - start) >> 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (cells[start + 2 * middle] < code) low = middle + 1;
    else high = middle;
  }
  return start + 2 * low;
}

/** @param {number} set @param {number} code */
function childOf(set, code) {
  const at = offsets[set];
  const end = at + HEAD + cells[at + 2];
  const pair = firstPairFrom(code, at + HEAD, end);
  return cells[pair < end && cells[pair] === code ? pair + 1 : at + 1];
}

/** @param {number} set @param {(level: number) => number} codeAt describes one state */
export function includes(set, codeAt) {
  let rest = set;
  while (rest > ALL) rest = childOf(rest, codeAt(levelOf(rest)));
  return rest === ALL;
}

/** The codes that a set's top node lists. @param {number} set */
export function listedCodes(set) {
  const at = offsets[set];
  return Array.from({ length: cells[at + 2] >> 1 }, (_, pair) => cells[at + HEAD + 2 * pair]);
}

/** Some states of a set of reached states, along one path of its diagram. @param {number} set not NONE */
export function oneOf(set) {
  const path = [];
  for (let rest = set; rest > ALL; rest = cells[offsets[rest] + 1] || cells[offsets[rest] + HEAD + 1])
    path.push(offsets[rest]);
  return path.reduceRight(
    (below, at) =>
      cells[at + 1]
        ? lacking(cells[at], cells[at + HEAD], below)
        : having(cells[at], [cells[at + HEAD]], below),
    ALL,
  );
}

/**
 * Makes a function that gives the logarithm to base 2 of how many states a set of reached states holds.
 * @param {(level: number) => boolean} isSwitch Such a level counts only as the share of its two values that it allows.
 */
export function stateCounter(isSwitch) {
  const known = new Float64Array(offsets.length);
  visit++;
  /** @param {number} set @returns {number} */
  const count = (set) => {
    if (set <= ALL) return Math.log2(set);
    if (visits[set] === visit) return known[set];
    const at = offsets[set];
    let total = count(cells[at + 1]);
    for (let pair = at + HEAD + cells[at + 2] - 1; pair > at + HEAD; pair -= 2) {
      const part = count(cells[pair]);
      total = Math.max(total, part) + Math.log2(1 + 2 ** -Math.abs(total - part));
    }
    visits[set] = visit;
    known[set] = total - Number(isSwitch(cells[at]));
    return known[set];
  };
  return count;
}

/** The size of a diagram, or some size above `most`. @param {number} set @param {number} most */
function sizeOf(set, most) {
  visit++;
  let size = 0;
  const pending = [set];
  for (let node = pending.pop(); node !== undefined && size <= most; node = pending.pop()) {
    if (node <= ALL || visits[node] === visit) continue;
    visits[node] = visit;
    const at = offsets[node];
    size += HEAD + cells[at + 2];
    for (let pair = at + HEAD + cells[at + 2] - 1; pair > at + HEAD; pair -= 2) pending.push(cells[pair]);
    pending.push(cells[at + 1]);
  }
  return size;
}

/** Whichever set has the smaller diagram. @param {number} a @param {number} b */
export function smallerOf(a, b) {
  for (let most = 256; ; most *= 8) {
    const [sizeA, sizeB] = [sizeOf(a, most), sizeOf(b, most)];
    if (Math.min(sizeA, sizeB) <= most) return sizeA <= sizeB ? a : b;
  }
}
