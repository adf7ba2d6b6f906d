// Tells a platform how far the pupil has got, and offers Finish.

import { pageDrawers, redraw, stage } from "../dom/chapter.js";
import { cloneTemplate, onAction, one } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { label, story } from "../dom/page.js";
import { gameListeners } from "../dom/session.js";
import { endingBox } from "../parts/ending.js";
import {
  commitToPlatform,
  isReview,
  leavePlatform,
  platform,
  platformValue,
  tellPlatform,
} from "./connection.js";
import { suspending, suspendSoon } from "./store.js";

export const lesson = {
  isDecided: /^(passed|failed|completed)$/.test(platformValue("core.lesson_status")),
  isFinishing: false,
  /**
   * The status, if the pupil's work is over. A marked story has its own rule.
   * @type {(scene: Scene, isAtTheEnd: boolean) => string | false}
   */
  outcome({ state }, isAtTheEnd) {
    const isLost = story.chapter(state.chapter)?.ending === "lose";
    if (lesson.isFinishing) return isLost ? "failed" : "completed";
    // A platform may let a pupil only review what is complete, so a puzzle on the last page must not be open.
    const isOpen = one('[data-state="open"]:not([hidden] *)', stage);
    return isAtTheEnd && !isLost && !state.facts.unearned && !isOpen && "completed";
  },
};

function followOnPlatform() {
  const finish = cloneTemplate("finish");
  // Some platforms turn "not attempted" into "completed" when the page closes.
  if (!lesson.isDecided) tellPlatform("core.lesson_status", "incomplete");
  tellPlatform("core.exit", "suspend");
  commitToPlatform();
  if (isReview) notify(label("This is a review. Nothing that you do now is recorded."));

  let status = "";
  pageDrawers.push((scene) => {
    const ending = endingBox(scene);
    if (!ending || isReview) finish.remove();
    else if (!ending.contains(finish)) (one("[data-result]", ending) ?? ending).append(finish);
    tellPlatform("core.lesson_location", encodeURI(scene.state.chapter).slice(0, 255));
    const outcome = lesson.outcome(scene, !!ending);
    if (!outcome || outcome === status) return;
    [status, lesson.isDecided] = [outcome, true];
    tellPlatform("core.lesson_status", status);
    suspendSoon(true);
  });
  gameListeners.push(() => suspendSoon(true));

  onAction("finish", async () => {
    lesson.isFinishing = true;
    redraw();
    stage.inert = true;
    await suspending;
    tellPlatform("core.exit", "");
    leavePlatform();
    notify(label("Your work has been sent. You can close this page."));
  });
  document.addEventListener("visibilitychange", () => document.hidden && commitToPlatform());
  addEventListener("pagehide", leavePlatform);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

if (platform) followOnPlatform();
