import { redraw, views } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { game, makeMove, startGame, tabStore } from "../dom/session.js";
import { isFinal, isStep, resultOf } from "../engine/puzzle.js";

/**
 * By name. A kind adds itself when it is linked.
 * @type {Record<string, Kind>}
 */
export const kinds = {};

/**
 * A reader's progress on one puzzle during this browser session.
 * @typedef {{first: unknown, work: unknown, hints: number, round: number, result?: Result}} Sitting
 */

/**
 * @param {StoryNode} node
 * @returns {Sitting}
 */
function sittingFor(node) {
  const kind = kinds[node.kind];
  const kept = tabStore.get(node.key);
  const isWhole = kept?.hints >= 0 && kind.fits(kept.first, node.data) && kind.fits(kept.work, node.data);
  const round = node.game ? game.round : 0;
  if (isWhole && kept.round === round) return kept;
  // A new game starts its puzzles over, with the session's same shuffle.
  const first = isWhole ? kept.first : kind.start(node.data, Math.random);
  const sitting = { first, work: first, hints: 0, round, result: kept?.first ? undefined : kept?.result };
  tabStore.set(node.key, sitting);
  return sitting;
}

views.puzzle = (root, node, index) => {
  const kind = kinds[node.kind];
  /** The puzzles in its success passage have parts of the same names. @param {string} selector */
  const own = (selector) => all(selector, root).filter((part) => part.closest("[data-puzzle]") === root);
  const [check, startOver, hint] = ["check", "start-over", "hint"].map(
    (action) => /** @type {HTMLButtonElement} */ (own(`[data-action="${action}"]`)[0]),
  );
  const board = one("[data-board]", root);
  const [feedback] = own('[data-part="feedback"]');
  const hints = own('[data-part="hint"]');
  const replies = own("[data-reply]");
  const checkLabel = check.textContent;
  /** The feedback is about this game, and goes when it changes. */
  let saidOf = game;

  /** @param {Partial<Sitting>} change */
  const update = (change) => {
    tabStore.set(node.key, { ...sittingFor(node), ...change });
    redraw();
  };
  /** @param {unknown} work */
  const setWork = (work) => {
    say();
    update({ work });
  };
  const drawBoard = kind.mount(board, node.data, (action) => {
    if (root.dataset.state === "open") setWork(kind.move(sittingFor(node).work, action, node.data));
  });

  startOver.onclick = () => setWork(sittingFor(node).first);

  if (hint) {
    hint.onclick = () => {
      const shown = sittingFor(node).hints;
      update({ hints: shown + 1 });
      if (hint.disabled) focusOn(hints[shown]);
    };
  }

  /** @param {...(string | Node)} content */
  const say = (...content) => {
    feedback.replaceChildren(...content);
    saidOf = game;
  };

  check.onclick = (event) => {
    if (root.dataset.state === "inactive") return startGame();
    // A double click is one check.
    if (event.detail > 1) return;
    const { first, work } = sittingFor(node);
    const verdict = kind.judge(work, node.data);
    if (!verdict) return say(label("Finish your answer first."));
    const { correct } = verdict;
    const reply = replies.filter((element) => element.dataset.reply === `${verdict.reply}`);
    if (isStep(node, correct) && !makeMove({ node: index, correct, work }, say)) return;
    if (!isFinal(node, correct)) return say(label("Try again"), " ", ...reply);
    // A game keeps the final work with its result, and Back then finds the puzzle as it began.
    update(node.game ? { work: first } : { result: { solved: correct, work } });
    feedback.append(" ", ...reply);
    if (!root.closest("[hidden]")) focusOn(own('[data-part="success"]:not([hidden])')[0] ?? feedback);
  };

  // Enter in a text field checks, as it would in a form. Sandboxed frames refuse real forms.
  board.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    if (/** @type {Element} */ (event.target).matches('input:not([type="checkbox"])')) check.click();
  });

  return (scene) => {
    const sitting = sittingFor(node);
    const result = resultOf(node, scene);
    const isWaiting = node.game && !game.round;
    const state = isWaiting ? "inactive" : result ? (result.solved ? "solved" : "failed") : "open";
    const frozen = state !== "open";
    if (!result && saidOf !== game) say();
    if (state !== root.dataset.state) {
      root.dataset.state = state;
      if (result) say(result.solved ? label("That is right.") : label("That is not right."));
    }
    const outcome = result?.solved ? label("Solved") : label("Failed");
    check.textContent = isWaiting ? label("Start game") : result ? outcome : checkLabel;
    check.disabled = !!result;
    for (const control of [startOver, ...all("[data-control]", board)])
      control.toggleAttribute("disabled", frozen);
    if (hint) hint.disabled = frozen || sitting.hints >= hints.length;
    hints.forEach((rung, position) => {
      rung.hidden = position >= sitting.hints;
    });
    const fallback = result?.solved ? kind.solution(node.data) : sitting.work;
    drawBoard(result && kind.fits(result.work, node.data) ? result.work : fallback, frozen);
  };
};
