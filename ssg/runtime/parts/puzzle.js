import { redraw, views } from "../dom/chapter.js";
import { all, cloneTemplate, focusOn, isComposingKey, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { currentScene, game, makeMove, startGame } from "../dom/session.js";
import { isFinal, isSolvable, isStep, resultOf } from "../engine/puzzle.js";
import { hooks } from "../engine/registry.js";
import { workOn } from "./puzzle-work.js";

/**
 * By name. A kind adds itself when it is linked.
 * @type {Record<string, Kind>}
 */
export const kinds = {};

const WAYS = /** @type {const} */ (["undo", "redo"]);

/** @param {() => unknown} action @returns {(event: MouseEvent) => unknown} takes a double click as one */
const singly = (action) => (event) => event.detail > 1 || action();

views.puzzle = (root, node, index) => {
  const kind = kinds[node.kind];
  const data = () => hooks.fill?.(node.data, game.state) ?? node.data;
  /** The puzzles in its success passage have parts of the same names. @param {string} selector */
  const own = (selector) => all(selector, root).filter((part) => part.closest("[data-puzzle]") === root);
  /** @param {string} action */
  const buttons = (action) => /** @type {HTMLButtonElement[]} */ (own(`[data-action="${action}"]`));
  const [[check], [startOver], [hint]] = ["check", "start-over", "hint"].map(buttons);
  startOver.parentElement?.append(cloneTemplate("undo"));
  const board = one("[data-board]", root);
  const controls = all("[data-control]", board);
  /** The control that last had the focus, which it loses to a press on Undo. */
  let place = -1;
  board.addEventListener("focusin", ({ target }) => (place = controls.indexOf(/** @type {any} */ (target))));
  const progress = workOn(node, kind, () => place);
  const [feedback] = own('[data-part="feedback"]');
  const hints = own('[data-part="hint"]');
  const replies = own("[data-reply]");
  const checkLabel = check.textContent;
  /** The feedback is about this state of the game, and goes when it changes. */
  let saidOf = game.state;
  let wrongChecks = 0;

  /** @param {string} [text] @param {Verdict} [verdict] */
  const say = (text, verdict) => {
    const due = replies.filter((reply) => `${verdict?.reply}`.split(",").includes(`${reply.dataset.reply}`));
    feedback.replaceChildren(...(text ? [text, " ", ...due] : []));
    hooks.showWrong?.(board, feedback, verdict);
    for (const part of all("[data-lacking]", board)) delete part.dataset.lacking;
    delete feedback.dataset.repeat;
    delete feedback.dataset.afloat;
    saidOf = game.state;
  };
  /** @param {() => void} change */
  const work = (change) => {
    if (root.dataset.state !== "open") return;
    say();
    wrongChecks = 0;
    change();
    redraw();
  };
  const drawBoard = kind.mount(board, node.data, (action, gesture) =>
    work(() => progress.act(action, gesture)),
  );

  /** @param {"undo" | "redo"} way @param {boolean} mayTakeFocus */
  const travel = (way, mayTakeFocus) => {
    let then = -1;
    work(() => (then = progress.travel(way)));
    if (!kind.followsUndo || !controls[then]) return;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    controls[then].blur();
    controls[then].focus({ preventScroll: !mayTakeFocus });
    if (!mayTakeFocus) focused.focus();
  };

  startOver.onclick = singly(() => work(progress.startOver));
  // A reader who pressed the button with a key may want to press it again.
  for (const way of WAYS)
    for (const button of buttons(way)) button.onclick = (event) => travel(way, event.detail > 0);

  if (hint) {
    hint.onclick = singly(() => {
      const shown = progress.read().hints;
      progress.update({ hints: shown + 1 });
      redraw();
      if (hint.disabled) focusOn(hints[shown], true);
      hints[shown].scrollIntoView({ block: "nearest" });
    });
  }

  const checkAnswer = () => {
    const { work } = progress.read();
    const verdict = kind.judge(work, data(), game.state);
    if (!verdict) {
      const { text, part } = kind.lacking?.(board, work, node.data) ?? {};
      say(text ?? label("Finish your answer first."));
      return part?.toggleAttribute("data-lacking");
    }
    const correct = verdict.correct && isSolvable(node, currentScene());
    hooks.noteCheck?.(node, { ...verdict, correct }, work);
    if (isStep(node, correct) && !makeMove({ node: index, correct, work }, say)) return;
    if (!isFinal(node, correct)) {
      if (kind.refuse) {
        progress.update({ work: kind.refuse(work) });
        redraw();
      }
      say(label("Try again"), verdict);
      if (++wrongChecks > 1) feedback.dataset.repeat = `${wrongChecks}`;
      return;
    }
    // A game keeps the final work with its result. Back then finds the puzzle as it began, and Undo as it was.
    if (node.game) progress.startOver();
    else progress.update({ result: { solved: correct, work } });
    redraw();
    if (!root.closest("[hidden]")) focusOn(own('[data-part="success"]:not([hidden])')[0] ?? feedback);
  };

  check.onclick = singly(() => {
    if (root.dataset.state === "inactive") return startGame();
    checkAnswer();
    feedback.scrollIntoView({ block: "nearest" });
    const part = one("[data-wrong], [data-lacking]", board);
    if (!part) return;
    // The part to mend can be far above. The reply then stays at the window's edge until the reader scrolls.
    feedback.dataset.afloat = "";
    part.scrollIntoView({ block: "nearest" });
    const settle = () => delete feedback.dataset.afloat;
    requestAnimationFrame(() => addEventListener("scroll", settle, { once: true }));
  });

  root.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[data-puzzle]") !== root || isComposingKey(event)) return;
    const key = event.key.toLowerCase();
    // Enter in a text field checks, as it would in a form. Sandboxed frames refuse real forms.
    if (
      key === "enter" &&
      !event.repeat &&
      board.contains(target) &&
      target.matches('input:not([type="checkbox"])')
    ) {
      check.click();
    } else if (
      (event.ctrlKey || event.metaKey) &&
      !event.altKey &&
      /^[yz]$/.test(key) &&
      root.dataset.state === "open"
    ) {
      event.preventDefault();
      travel(key === "y" || event.shiftKey ? "redo" : "undo", true);
    }
  });

  return (scene) => {
    const present = progress.read();
    const result = resultOf(node, scene);
    const isWaiting = node.game && !game.round;
    const undecided = scene.frozen ? "inactive" : "open";
    const state = isWaiting ? "inactive" : result ? (result.solved ? "solved" : "failed") : undecided;
    const frozen = state !== "open";
    const fallback = result?.solved ? kind.solution(data()) : present.work;
    const shown = result && kind.fits(result.work, node.data) ? result.work : fallback;
    if (!result && (saidOf !== game.state || state !== root.dataset.state)) say();
    if (result && state !== root.dataset.state) {
      say(result.solved ? label("That is right.") : label("That is not right."), kind.judge(shown, data()));
    }
    root.dataset.state = state;
    const outcome = result?.solved ? label("Solved") : label("Failed");
    check.textContent = isWaiting ? label("Start game") : result ? outcome : checkLabel;
    check.disabled = !!(result || scene.frozen);
    for (const control of [startOver, ...controls]) control.toggleAttribute("disabled", frozen);
    for (const way of WAYS) {
      for (const button of buttons(way)) {
        button.disabled = frozen;
        // One that is really disabled would drop the focus at the last move.
        button.ariaDisabled = progress.can(way) ? null : "true";
      }
    }
    if (hint) hint.disabled = frozen || present.hints >= hints.length;
    hints.forEach((rung, position) => {
      rung.hidden = position >= present.hints;
    });
    drawBoard(shown, frozen, scene);
  };
};
