// Takes the reader's eye, focus and screen reader to where a conversation has got to.

import { stage } from "../dom/chapter.js";
import { all, focusOn, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { game, gameListeners } from "../dom/session.js";
import { LEFT_BEHIND } from "../engine/transcript.js";
import { PASSAGES } from "./carried-text.js";

/** Controls are left for the reader to move to. A puzzle is named by its prompt. */
const UNSPOKEN =
  "[hidden], mrow, .without-script, .fork, .choice, .field, .turn, [data-action], " +
  "[data-puzzle] > :not([data-part=prompt]), [data-continues] > :is(h1, .byline)";

const passagesOnShow = () =>
  all(PASSAGES, stage).filter((passage) => !passage.closest("[hidden], [data-earlier]"));

/** The prose from there to the end of the chapter. @param {Element} passage */
function proseAfter(passage) {
  const range = new Range();
  range.selectNodeContents(stage);
  range.setStartAfter(passage);
  const copy = range.cloneContents();
  for (const unspoken of all(UNSPOKEN, copy)) unspoken.remove();
  for (const picture of all("img", copy)) picture.replaceWith(picture.getAttribute("alt") ?? "");
  for (const block of all("p, li, td, th, .message > b", copy)) block.append(" ");
  return copy.textContent?.replace(/\s+/g, " ").trim() ?? "";
}

/** @param {HTMLElement} passage the first that a step has brought @param {boolean} isSamePage */
function present(passage, isSamePage) {
  focusOn(passage, true);
  announce(proseAfter(passage));
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isSamePage) passage.scrollIntoView({ behavior: isCalm ? "auto" : "smooth" });
  else if (one("[data-earlier]", stage)) passage.scrollIntoView();
}

gameListeners.push((cause, { state, round }) => {
  const earlier = passagesOnShow();
  // A screen reader can browse to what was last announced, which may be about to be undone.
  if (earlier.length) announce("");
  // The page is drawn by a later listener.
  queueMicrotask(() => {
    const { chapter, facts } = game.state;
    /** @param {State["facts"]} of */
    const pickOf = (of) => of[`picked:${chapter}`];
    if (cause === "step" || cause === "arrival") {
      const fresh = passagesOnShow().find((passage) => !earlier.includes(passage));
      const isReturn = cause === "arrival" && facts.carried === state.facts[LEFT_BEHIND];
      if (fresh?.matches("[data-said], [data-silent], .carried > *") && game.round === round && !isReturn)
        present(fresh, cause === "step");
    } else if (
      chapter === state.chapter &&
      (facts.carried !== state.facts.carried || pickOf(facts) !== pickOf(state.facts))
    ) {
      // Going back reopens a fork, which may be far from where the reader has scrolled to.
      one(".fork:not([hidden])", stage)?.scrollIntoView({ block: "nearest" });
    }
  });
});
