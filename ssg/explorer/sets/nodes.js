/**
 * The store of decision diagrams. A set of states is the number of a node. A node tests one fact, its
 * level, and has a child for each of some codes of that fact's values, and one for all the rest. Equal
 * sets are the same node.
 */

export const NONE = 0;
export const ALL = 1;
/** The level of those two, below every fact. */
export const BOTTOM = 2 ** 30;

// Together with the hash table and the cache, these come to about 250 MB. A page costs nothing until it is used.
const MOST_CELLS = 36e6;
const MOST_NODES = 4e6;
const MOST_CACHED = 2 ** 21;
const FEWEST_CELLS_TO_COLLECT = 6e6;

/** Each node in turn: its level, the child for the rest, the length of its pairs, its number, and pairs of code and child. */
export const cells = new Int32Array(MOST_CELLS);
export const HEAD = 4;
/** Where each node begins in `cells`. */
export const offsets = new Int32Array(MOST_NODES);
/** The pairs of the nodes that are being made, as a stack. */
export const drafts = new Int32Array(4e6);

cells.set([BOTTOM, NONE, 0, NONE, BOTTOM, ALL, 0, ALL]);
offsets[ALL] = HEAD;

let cellsUsed = 2 * HEAD;
let nodesUsed = 2;
let highestNode = ALL;
/** Free numbers are a list through `offsets`. */
let freeNode = 0;
let collectAt = FEWEST_CELLS_TO_COLLECT;
let slots = new Int32Array(2 ** 12);
let cache = new Int32Array(4 * 2 ** 12);

export class StoreFull extends Error {}

/** @param {number} set */
export const levelOf = (set) => cells[offsets[set]];

/** @param {Int32Array} pairs @param {number} from @param {number} to @param {number} level @param {number} rest */
function hashOf(pairs, from, to, level, rest) {
  let hash = Math.imul(level, 0x9e3779b1) ^ rest;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + pairs[at];
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/**
 * The node whose pairs are in `drafts`, by rising code, with no child that equals `rest`.
 * @param {number} level
 * @param {number} rest
 * @param {number} from
 * @param {number} to
 */
export function nodeFrom(level, rest, from, to) {
  const length = to - from;
  if (!length) return rest;
  const mask = slots.length - 1;
  let slot = hashOf(drafts, from, to, level, rest) & mask;
  for (; slots[slot]; slot = (slot + 1) & mask) {
    const at = offsets[slots[slot]];
    if (cells[at] !== level || cells[at + 1] !== rest || cells[at + 2] !== length) continue;
    let same = 0;
    while (same < length && cells[at + HEAD + same] === drafts[from + same]) same++;
    if (same === length) return slots[slot];
  }
  if (cellsUsed + HEAD + length > MOST_CELLS || nodesUsed >= MOST_NODES || to > drafts.length)
    throw new StoreFull();
  const node = freeNode || ++highestNode;
  if (freeNode) freeNode = offsets[node];
  offsets[node] = cellsUsed;
  cells[cellsUsed++] = level;
  cells[cellsUsed++] = rest;
  cells[cellsUsed++] = length;
  cells[cellsUsed++] = node;
  for (let at = from; at < to; at++) cells[cellsUsed++] = drafts[at];
  slots[slot] = node;
  if (++nodesUsed * 2 > slots.length) {
    slots = new Int32Array(slots.length * 2);
    if (cache.length < 4 * MOST_CACHED) cache = new Int32Array(cache.length * 2);
    fillSlots();
  }
  return node;
}

function fillSlots() {
  const mask = slots.length - 1;
  for (let at = 2 * HEAD; at < cellsUsed; at += HEAD + cells[at + 2]) {
    let slot = hashOf(cells, at + HEAD, at + HEAD + cells[at + 2], cells[at], cells[at + 1]) & mask;
    while (slots[slot]) slot = (slot + 1) & mask;
    slots[slot] = cells[at + 3];
  }
}

let operations = 0;

/** A number under which one operation's results are cached. */
export const newOperation = () => ++operations;

/** @param {number} operation @param {number} a @param {number} b */
function cacheSlot(operation, a, b) {
  const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(operation, 0xc2b2ae35);
  return ((hash ^ (hash >>> 15)) << 2) & (cache.length - 1);
}

/** @param {number} operation @param {number} a @param {number} b @returns {number} -1 if it is not known */
export function cached(operation, a, b) {
  const at = cacheSlot(operation, a, b);
  return cache[at] === operation && cache[at + 1] === a && cache[at + 2] === b ? cache[at + 3] : -1;
}

/** @param {number} operation @param {number} a @param {number} b @param {number} result */
export function remember(operation, a, b, result) {
  const at = cacheSlot(operation, a, b);
  cache[at] = operation;
  cache[at + 1] = a;
  cache[at + 2] = b;
  cache[at + 3] = result;
  return result;
}

/** @type {Set<number[]>} */
const heldLists = new Set();

/**
 * A set outlives the task that made it only while it is in a list that is held.
 * @param {number[]} sets
 */
export function hold(sets = []) {
  heldLists.add(sets);
  return sets;
}

/** @param {number[]} sets */
export const release = (sets) => heldLists.delete(sets);

export const wantsCollecting = () => cellsUsed > collectAt;

/** Frees every node that is not held. @returns {boolean} whether that left room to work in */
export function collectGarbage() {
  const isLive = new Uint8Array(highestNode + 1).fill(1, 0, 2);
  /** @type {number[]} */
  const pending = [];
  /** @param {number} node */
  const mark = (node) => {
    if (isLive[node]) return;
    isLive[node] = 1;
    pending.push(node);
  };
  for (const sets of heldLists) sets.forEach(mark);
  for (let node = pending.pop(); node; node = pending.pop()) {
    const at = offsets[node];
    mark(cells[at + 1]);
    for (let pair = at + HEAD + cells[at + 2] - 1; pair > at + HEAD; pair -= 2) mark(cells[pair]);
  }
  let kept = 2 * HEAD;
  for (let at = kept; at < cellsUsed; ) {
    const end = at + HEAD + cells[at + 2];
    const node = cells[at + 3];
    if (isLive[node]) {
      offsets[node] = kept;
      while (at < end) cells[kept++] = cells[at++];
    } else {
      offsets[node] = freeNode;
      freeNode = node;
      nodesUsed--;
    }
    at = end;
  }
  cellsUsed = kept;
  collectAt = Math.min(0.9 * MOST_CELLS, Math.max(FEWEST_CELLS_TO_COLLECT, 2.5 * kept));
  slots.fill(0);
  cache.fill(0);
  fillSlots();
  return kept < 0.75 * MOST_CELLS && nodesUsed < 0.75 * MOST_NODES;
}
