/**
 * The countdown. It is no part of any step, so Back leaves it alone. Each tick is stored apart from the
 * autosave, which is far larger, and which other tabs take for a move.
 */

import "../elements/link.js";
import "../engine/timer.js";
import { pageDrawers, stage } from "../dom/chapter.js";
import { all, onAction, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label, story } from "../dom/page.js";
import { currentScene, game, gameListeners, makeMove, resumption } from "../dom/session.js";
import { isFinaleShown } from "../engine/finale.js";
import { hooks } from "../engine/registry.js";
import { movesAt } from "../engine/scene.js";
import { saveStore } from "./autosave.js";
import { closeLayersOverStory, openLayer } from "./layers.js";

const TICK = 250;
/** A longer wait between ticks is a computer that slept. */
const LONGEST_TICK = 3_600_000;
const WARNINGS = [300, 60];

const allowed = story.seconds ?? 0;
const face = one("[data-timer]");
const pause = /** @type {HTMLDialogElement} */ (one('[data-dialog="pause"]'));

/** @type {number | undefined} when time was last counted, while the clock runs */
let countedAt;
/** The clock that was running then. @type {Clock} */
let clock = { seconds: 0 };

/** @param {number} seconds */
function asTime(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} number */
  const padded = (number) => `${number}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

const timerNode = () => currentScene().nodes.findIndex(({ type }) => type === "timer");

function isOver() {
  const scene = currentScene();
  const timer = scene.nodes[timerNode()];
  return !timer || (!!timer.ends && isFinaleShown(scene));
}

const secondsLeft = () => Math.max(0, Math.ceil(allowed - clock.seconds));

/** It and the time left add up to what the bar began with. */
const secondsTaken = () => Math.ceil(allowed) - Math.ceil(allowed - clock.seconds);

/** Counts the time since it was last called, and decides whether the clock runs from now on. */
function count() {
  const now = performance.now();
  const [before, stored] = [secondsLeft(), saveStore.get("clock")];
  if (countedAt !== undefined && now - countedAt < LONGEST_TICK) clock.seconds += (now - countedAt) / 1000;
  // An earlier visit, or another tab, may have counted further.
  if (stored?.round === game.round && stored.seconds >= clock.seconds) {
    clock.seconds = stored.seconds;
    if (stored.hasRung) clock.hasRung = true;
  }
  const isRunning = game.round > 0 && !pause.open && !document.hidden && !isOver() && !hooks.holdsClock?.();
  if (countedAt !== undefined) {
    store();
    const left = secondsLeft();
    if (WARNINGS.some((mark) => before > mark && left <= mark))
      announce(label("Time left: {time}", { time: asTime(left) }));
  }
  countedAt = isRunning ? now : undefined;
  if (face.textContent !== asTime(secondsLeft())) face.textContent = asTime(secondsLeft());
  face.toggleAttribute("data-short", secondsLeft() <= Math.min(60, allowed / 4));
}

function store() {
  saveStore.set("clock", { ...clock, round: game.round, isPaused: pause.open });
}

function tick() {
  count();
  const node = timerNode();
  if (countedAt === undefined || secondsLeft() || clock.hasRung || !movesAt(currentScene(), node).length)
    return;
  Object.assign(clock, { seconds: allowed, hasRung: true });
  store();
  closeLayersOverStory();
  if (makeMove({ node })) announce(label("The time is up."));
}

// Before the autosave, which must find the clock in a new game.
gameListeners.unshift((cause) => {
  if (game.clock !== clock) {
    const { seconds = 0, hasRung } = game.clock ?? {};
    clock = game.clock = { seconds: seconds > 0 ? Number(seconds) : 0, hasRung };
    countedAt = undefined;
    const stored = saveStore.get("clock");
    if (cause !== "resume") store();
    else if (stored?.round === game.round && stored.isPaused && !pause.open) openLayer(pause);
    // A game with no step in it is not saved otherwise, and a reload would begin it again.
    if (cause !== "resume" && !game.past.length) resumption.save?.();
  }
  count();
});

pageDrawers.push(() => {
  count();
  one("[data-time-taken]", stage)?.remove();
  const hasEnded = game.round > 0 && isOver();
  one('[data-action="pause"]').toggleAttribute("disabled", !game.round || hasEnded);
  if (!hasEnded) return;
  const taken = document.createElement("p");
  taken.dataset.timeTaken = "";
  taken.textContent = label("Time taken: {time}", { time: asTime(secondsTaken()) });
  const outcome = all(".ending > p", stage).at(-1);
  if (outcome) outcome.after(taken);
  else one("[data-chapter]", stage).append(taken);
});

function togglePause() {
  count();
  store();
}

onAction("pause", () => {
  openLayer(pause);
  togglePause();
});
pause.onclose = togglePause;
document.addEventListener("visibilitychange", count);
addEventListener("pagehide", count);
setInterval(tick, TICK);
