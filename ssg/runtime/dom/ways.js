import { atPreviousChapter } from "../engine/history.js";
import { hooks } from "../engine/registry.js";
import { movesAt } from "../engine/scene.js";
import { story } from "./page.js";
import { currentScene, game, makeMove, setGame, startGame } from "./session.js";

/**
 * What takes the reader straight to a chapter, as an address does, if that is allowed.
 * @param {string} chapter
 * @returns {(() => unknown) | undefined}
 */
export function jumpTo(chapter) {
  if (chapter === game.state.chapter) return () => {};
  if (hooks.isBeyondGate?.(currentScene(), chapter)) return;
  if (!game.round) return () => setGame({ ...game, state: { ...game.state, chapter } }, "arrival");
  if (story.open) return () => makeMove({ to: chapter, unearned: !!story.chapter(chapter)?.ending });
}

/**
 * The same for Previous and the contents, which can also go back through a game.
 * @param {string} chapter
 */
export function turnTo(chapter) {
  const goBack = () => {
    let earlier = atPreviousChapter(game);
    while (earlier && earlier.state.chapter !== chapter) earlier = atPreviousChapter(earlier);
    if (earlier) setGame(earlier, "return");
  };
  const wasThere = !story.final && game.past.some((undo) => undo.chapter === chapter);
  return jumpTo(chapter) ?? (wasThere ? goBack : undefined);
}

/**
 * Follows a link or a choice.
 * @param {number} index its node
 * @returns {boolean} whether the reader went
 */
export function takeWay(index) {
  if (!game.round) {
    if (game.state.chapter !== story.start)
      return !!jumpTo(currentScene().nodes[index].to ?? story.start)?.();
    // Arriving may change what the first chapter offers, so the way is checked after the start.
    if (!startGame() || game.state.chapter !== story.start) return false;
  }
  return movesAt(currentScene(), index).length > 0 && makeMove({ node: index });
}

/**
 * @param {HTMLElement} link
 * @param {boolean} usable
 */
export function setUsable(link, usable) {
  link.dataset.href ??= link.getAttribute("href") ?? "";
  if (usable) link.setAttribute("href", link.dataset.href);
  else link.removeAttribute("href");
  link.role = usable ? null : "link";
  link.ariaDisabled = usable ? null : "true";
}
