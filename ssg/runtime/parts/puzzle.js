import { redraw, views } from "../dom/chapter.js";
import { all, focusOn, label, one } from "../dom/page.js";
import { tabStore } from "../dom/session.js";
import { isFinal, resultOf } from "../engine/puzzle.js";

/**
 * By name. A kind adds itself when it is linked.
 * @type {Record<string, Kind>}
 */
export const kinds = {};

/**
 * A reader's progress on one puzzle during this browser session.
 * @typedef {{first: unknown, work: unknown, hints: number, result?: Result}} Sitting
 */

/**
 * @param {StoryNode} node
 * @returns {Sitting}
 */
function sittingFor(node) {
  const kind = kinds[node.kind];
  const kept = tabStore.get(node.key);
  if (kept && kind.fits(kept.first, node.data) && kind.fits(kept.work, node.data)) return kept;
  const first = kind.start(node.data, Math.random);
  const sitting = { first, work: first, hints: 0 };
  tabStore.set(node.key, sitting);
  return sitting;
}

views.puzzle = (root, node) => {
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

  /** @param {Partial<Sitting>} change */
  const update = (change) => {
    tabStore.set(node.key, { ...sittingFor(node), ...change });
    redraw();
  };
  /** @param {unknown} work */
  const setWork = (work) => {
    feedback.replaceChildren();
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

  check.onclick = () => {
    const { work } = sittingFor(node);
    const verdict = kind.judge(work, node.data);
    if (!verdict) return feedback.replaceChildren(label("Finish your answer first."));
    const reply = replies.filter((element) => element.dataset.reply === `${verdict.reply}`);
    if (!isFinal(node, verdict.correct)) return feedback.replaceChildren(label("Try again"), " ", ...reply);
    update({ result: { solved: verdict.correct, work } });
    feedback.append(" ", ...reply);
    focusOn(own('[data-part="success"]:not([hidden])')[0] ?? feedback);
  };

  return (scene) => {
    const sitting = sittingFor(node);
    const result = resultOf(node, scene);
    const state = result ? (result.solved ? "solved" : "failed") : "open";
    const frozen = state !== "open";
    if (state !== root.dataset.state) {
      root.dataset.state = state;
      check.textContent = result ? (result.solved ? label("Solved") : label("Failed")) : checkLabel;
      feedback.textContent = result
        ? result.solved
          ? label("That is right.")
          : label("That is not right.")
        : "";
    }
    check.disabled = frozen;
    for (const control of [startOver, ...all("[data-control]", board)])
      control.toggleAttribute("disabled", frozen);
    if (hint) hint.disabled = frozen || sitting.hints >= hints.length;
    hints.forEach((rung, index) => {
      rung.hidden = index >= sitting.hints;
    });
    const fallback = result?.solved ? kind.solution(node.data) : sitting.work;
    drawBoard(result && kind.fits(result.work, node.data) ? result.work : fallback, frozen);
  };
};
