// A reader's unfinished work on a puzzle of any kind: where it is kept, Undo, Redo and Start over.

import { game, resumption, tabStore } from "../dom/session.js";

const MOST_MOVES_UNDONE = 100;

/**
 * What is known of a puzzle. `first` is how it began in this browser session, shuffle and all.
 * @typedef {{first: unknown, work: unknown, hints: number, round: number, result?: Result}} Progress
 */

/**
 * The earlier and later work, which lead to and from `present`. `places` has, for each, the control
 * that had the focus then.
 * @typedef {Record<"undo" | "redo", unknown[]>} Stacks
 * @typedef {Stacks & {round: number, present?: unknown, places?: Stacks}} Moves
 */

/** @param {unknown} a @param {unknown} b */
const isSameWork = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {StoryNode} node
 * @param {Kind} kind
 * @param {() => number} placeNow which of the board's controls has the focus
 */
export function workOn(node, kind, placeNow) {
  const { key, data } = node;
  /** @param {unknown} work */
  const fits = (work) => kind.fits(work, data);
  /** @param {unknown} restored @param {unknown} present */
  const restore = (restored, present) => kind.restore?.(restored, present, data) ?? restored;

  /** @type {Moves} */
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
    const round = node.game ? game.round : 0;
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
    if (saved) {
      progress.hints = Number(saved.hints) || 0;
      progress.work = fits(saved.work) ? saved.work : progress.first;
    }
    // A load or another tab has put other work in its place.
    if (moves.round !== round || !isSameWork(moves.present ?? progress.work, progress.work))
      forgetMoves(round);
    return progress;
  }

  /** @param {Progress} progress */
  function write(progress) {
    const { first, work, hints } = progress;
    moves.present = work;
    tabStore.set(`${key}:moves`, moves);
    if (!node.game || !game.work) return tabStore.set(key, progress);
    // The shuffle belongs to the session. What the reader has done to it is in the game alone, so a load replaces it.
    tabStore.set(key, { ...progress, work: first, hints: 0 });
    game.work[key] = { work: isSameWork(work, first) ? undefined : work, hints };
    resumption.save?.();
  }

  /** @param {"undo" | "redo"} way @param {unknown} work */
  function push(way, work) {
    moves[way] = [...moves[way].slice(1 - MOST_MOVES_UNDONE), work];
    placesOf(way).push(placeNow());
    placesOf(way).splice(0, placesOf(way).length - moves[way].length);
  }

  /** @param {"undo" | "redo"} way */
  function placesOf(way) {
    if (!Array.isArray(moves.places?.[way])) moves.places = { undo: [], redo: [] };
    return moves.places[way];
  }

  /**
   * @param {(progress: Progress) => unknown} workFrom
   * @param {unknown} [gesture]
   */
  function change(workFrom, gesture) {
    const progress = read();
    const [before, work] = [progress.work, workFrom(progress)];
    if (isSameWork(before, work)) return;
    const isMove = !isSameWork(restore(before, work), restore(work, work));
    if (isMove && !(gesture && gesture === lastGesture)) {
      push("undo", before);
      moves.redo = [];
    }
    if (isMove) lastGesture = gesture;
    write({ ...progress, work });
  }

  return {
    read,
    /** For what Undo does not count as a move. @param {Partial<Progress>} news */
    update: (news) => write({ ...read(), ...news }),
    /** @param {unknown} action @param {unknown} gesture */
    act: (action, gesture) => change(({ work }) => kind.move(work, action, data), gesture),
    startOver: () => change(({ first, work }) => restore(first, work)),
    /** @param {"undo" | "redo"} way */
    can: (way) => moves[way].length > 0,

    /**
     * @param {"undo" | "redo"} way
     * @returns {number} the place of the focus at that time, or -1
     */
    travel(way) {
      const progress = read();
      if (!moves[way].length) return -1;
      push(way === "undo" ? "redo" : "undo", progress.work);
      const [work, place = -1] = [restore(moves[way].pop(), progress.work), placesOf(way).pop()];
      write({ ...progress, work });
      lastGesture = undefined;
      return Number(place);
    },
  };
}
