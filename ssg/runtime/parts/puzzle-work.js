// A reader's unfinished work on a puzzle of any kind: where it is kept, Undo, Redo and Start over.

import { game, resumption, tabStore } from "../dom/session.js";

const MOST_MOVES_UNDONE = 100;

/**
 * What this browser session knows of a puzzle. `first` is how it began, shuffle and all.
 * @typedef {{first: unknown, work: unknown, hints: number, round: number, result?: Result}} Progress
 */

/** @param {unknown} a @param {unknown} b */
const isSameWork = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {StoryNode} node
 * @param {Kind} kind
 */
export function workOn(node, kind) {
  const { key, data } = node;
  const roundNow = () => (node.game ? game.round : 0);
  /** @param {unknown} work */
  const fits = (work) => kind.fits(work, data);
  /** @param {unknown} restored @param {unknown} present */
  const restore = (restored, present) => kind.restore?.(restored, present, data) ?? restored;

  /** @type {{round: number, undo: unknown[], redo: unknown[]}} */
  let moves = tabStore.get(`${key}:moves`);
  if (![moves?.undo, moves?.redo].every((list) => Array.isArray(list) && list.every(fits))) forgetMoves(-1);
  /** @type {unknown} */
  let lastGesture;

  /** @param {number} round */
  function forgetMoves(round) {
    moves = { round, undo: [], redo: [] };
  }

  /** @returns {Progress} */
  function read() {
    const round = roundNow();
    if (moves.round !== round) forgetMoves(round);
    let progress = tabStore.get(key);
    const isWhole = progress?.hints >= 0 && fits(progress.first) && fits(progress.work);
    if (!isWhole || progress.round !== round) {
      // A new game starts its puzzles over, with the session's same shuffle.
      const first = isWhole ? progress.first : kind.start(data, Math.random);
      progress = {
        first,
        work: first,
        hints: 0,
        round,
        result: progress?.first ? undefined : progress?.result,
      };
      tabStore.set(key, progress);
    }
    const saved = node.game ? game.work?.[key] : undefined;
    if (!saved) return progress;
    return {
      ...progress,
      hints: Number(saved.hints) || 0,
      work: fits(saved.work) ? saved.work : progress.first,
    };
  }

  /** @param {Partial<Progress>} change */
  function update(change) {
    const progress = { ...read(), ...change };
    tabStore.set(key, progress);
    if (!node.game || !game.work) return;
    // The shuffle belongs to the session, so a game holds only what the reader has done to it.
    const work = isSameWork(progress.work, progress.first) ? undefined : progress.work;
    game.work[key] = { work, hints: progress.hints };
    resumption.save?.();
  }

  /**
   * @param {unknown} work
   * @param {unknown} [gesture]
   */
  function change(work, gesture) {
    const before = read().work;
    if (isSameWork(before, work)) return;
    const isMove = !isSameWork(restore(before, work), restore(work, work));
    if (isMove && !(gesture && gesture === lastGesture)) {
      moves = { ...moves, undo: [...moves.undo.slice(1 - MOST_MOVES_UNDONE), before], redo: [] };
      tabStore.set(`${key}:moves`, moves);
    }
    if (isMove) lastGesture = gesture;
    update({ work });
  }

  return {
    read,
    update,
    /** @param {unknown} action @param {unknown} gesture */
    act: (action, gesture) => change(kind.move(read().work, action, data), gesture),
    startOver: () => change(restore(read().first, read().work)),
    /** @param {"undo" | "redo"} way */
    can: (way) => moves[way].length > 0,

    /** @param {"undo" | "redo"} way */
    travel(way) {
      const { work } = read();
      if (!moves[way].length) return;
      moves[way === "undo" ? "redo" : "undo"].push(work);
      update({ work: restore(moves[way].pop(), work) });
      tabStore.set(`${key}:moves`, moves);
      lastGesture = undefined;
    },
  };
}
