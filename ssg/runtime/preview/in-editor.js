// The editor's preview is a frame, which is told what to show by messages.

import "./boxes.js";
import { story } from "../dom/page.js";
import { game, makeMove } from "../dom/session.js";
import { hooks } from "../engine/registry.js";
import { startAt } from "./forcing.js";
import { replayRoute } from "./replay.js";
import { restartNotes } from "./restart.js";

hooks.holdsClock = () => true;
restartNotes.tellsOfNew = false;

/** @param {string} chapter */
function showEdited(chapter) {
  if (chapter === game.state.chapter || !story.chapter(chapter)) return;
  if (game.round) makeMove({ to: chapter });
  else startAt(chapter);
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.chapters) dispatchEvent(new CustomEvent("ssg-swapped", { detail: data.chapters }));
  if (data.route) replayRoute(data.route);
  else if (data.show) showEdited(data.show);
  if (data.top) scrollTo(0, data.top);
  if (data.isFirst) parent.postMessage({ isShown: true }, "*");
});

addEventListener("DOMContentLoaded", () => parent.postMessage({ isLoaded: true }, "*"));
addEventListener("scroll", () => parent.postMessage({ top: scrollY }, "*"));
