import { button, draw, make } from "../dom.js";
import { inRow } from "../forms/controls.js";
import { showDialog } from "../forms/dialog.js";
import { ask } from "../host.js";
import { build, story, storyChanged } from "../story.js";
import { chapterAtCursor } from "../text/view.js";
import { goToChapter } from "./chapter-list.js";
import { showProblems, verdictInWords } from "./status.js";

const LONGEST_TITLE = 22;

// The map covers the window's own verdict.
const verdict = make("button", { type: "button", class: "verdict" });
storyChanged.on(() => {
  const [mood, words] = verdictInWords();
  const count = story.problems.filter(({ severity }) => severity !== "note").length;
  verdict.dataset.mood = mood;
  verdict.textContent = count ? `${words} · ${count} to look at` : words;
});

/** @typedef {{id: string, title: string, ending: string | null, ends: boolean, x: number, y: number}} Box */
/** @typedef {{size: number[], boxSize: number[], boxes: Box[], arrows: {from: string, to: string, path: string, isConditional: boolean}[]}} StoryMap */

export async function showMap() {
  await build();
  /** @type {StoryMap | null} */
  const map = await ask("map");
  let [chosen, wantsProblems] = ["", false];
  /** @param {() => void} close */
  const body = (close) => {
    if (!map) return [];
    const drawing = drawMap(map, (id) => {
      chosen = id;
      close();
    });
    verdict.onclick = () => {
      wantsProblems = true;
      close();
    };
    let scale = 1;
    /** @param {number} by */
    const zoom = (by) => {
      scale *= by;
      drawing.setAttribute("width", `${map.size[0] * scale}`);
    };
    zoom(1);
    requestAnimationFrame(() =>
      drawing.querySelector("[aria-current]")?.scrollIntoView({ block: "center", inline: "center" }),
    );
    return [
      inRow(
        button("Zoom in", () => zoom(1.3)),
        button("Zoom out", () => zoom(1 / 1.3)),
        verdict,
      ),
      make("div", { class: "map" }, drawing),
    ];
  };
  const help = "Press a chapter to open it. A rounded one is an ending, and a dashed line has a condition.";
  await showDialog({ title: "Story map", help, body, isWide: true });
  if (chosen) goToChapter(chosen);
  if (wantsProblems) showProblems();
}

/** @param {StoryMap} map @param {(id: string) => void} choose */
function drawMap({ size, boxSize: [width, height], boxes, arrows }, choose) {
  const [titles, open] = [new Map(boxes.map(({ id, title }) => [id, title])), chapterAtCursor()?.id];
  /** @param {Box} box */
  const boxOf = ({ id, title, ending, ends, x, y }) => {
    const onward = arrows.filter(({ from }) => from === id).map(({ to }) => titles.get(to));
    const traits = {
      class: `box ${ending ?? ""}`,
      role: "button",
      tabindex: "0",
      "aria-label": title,
      "aria-description": onward.length ? `Leads to ${onward.join(", ")}` : "Leads nowhere",
      "aria-current": id === open && "true",
      transform: `translate(${x} ${y})`,
      onclick: () => choose(id),
      onkeyup: (/** @type {KeyboardEvent} */ { key }) => /^(Enter| )$/.test(key) && choose(id),
    };
    return draw(
      "g",
      traits,
      draw("rect", { x: -width / 2, y: -height / 2, width, height, rx: ends ? height / 2 : 6 }),
      draw("text", { y: 5 }, title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1)}…` : title),
    );
  };
  const head = {
    id: "arrow",
    viewBox: "0 0 8 8",
    refX: 7,
    refY: 4,
    markerWidth: 7,
    markerHeight: 7,
    orient: "auto",
  };
  return draw(
    "svg",
    { viewBox: `0 0 ${size.join(" ")}`, role: "group", "aria-label": "Chapters" },
    draw("marker", head, draw("path", { d: "M0 0L8 4L0 8z" })),
    arrows.map(({ path, isConditional }) =>
      draw("path", { d: path, class: isConditional ? "way conditional" : "way" }),
    ),
    boxes.map(boxOf),
  );
}
