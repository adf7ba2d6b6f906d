/**
 * The story as readers get it. It may be a stranger's, so it runs in a frame with no origin and no way out.
 * A change within chapters is swapped in. For any other, a new frame loads behind the old one.
 */

import { make, part } from "../dom.js";
import { story, storyChanged } from "../story.js";
import { chapterAtCursor, cursorMoved } from "../text/view.js";
import { showPane } from "./layout.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; form-action 'none'";
const CHAPTER = /^<noscript id="\/chapter\/[^"]*"/;
const MOST_SWAPPED = 10;
const DESK_WIDTH = 1100;

const script = await (await fetch("panes/frame.js")).text();
const ADDRESS = `data:text/html;charset=utf-8,${encodeURIComponent(
  `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>{${script}}</script>`,
)}`;

/** The game, which outlasts each frame. @type {Record<string, Record<string, string>>} */
const storage = { localStorage: {}, sessionStorage: {} };

/** @type {HTMLIFrameElement | undefined} the newest, which may still be loading */
let frame;
/** @type {string[]} what it has */
let pieces = [];
let [isLoaded, chapter, top] = [false, "", 0];
/** @type {unknown[] | undefined} */
let routeToPlay;

/** @param {object} message */
const tellFrame = (message) => frame?.contentWindow?.postMessage(message, "*");

function loadAfresh() {
  if (frame?.classList.contains("loading")) frame.remove();
  frame = make("iframe", {
    title: "Preview",
    sandbox: "allow-scripts allow-downloads",
    class: "loading",
    src: ADDRESS,
  });
  isLoaded = false;
  pieces = story.page.pieces;
  part("frames").append(frame);
}

function followPage() {
  const fresh = story.page.pieces;
  part("preview-note").textContent =
    story.fault ||
    (story.isBroken
      ? fresh.length
        ? "This is the last version that worked."
        : "The preview appears once the mistakes are mended."
      : "");
  // A frame that is loading catches up when it has loaded.
  if (fresh === pieces || !fresh.length || (frame && !isLoaded)) return;
  const changed = [...fresh.keys()].filter((at) => fresh[at] !== pieces[at]);
  /** @param {number} at */
  const isSameChapter = (at) => pieces[at]?.startsWith(fresh[at].match(CHAPTER)?.[0] ?? "\0");
  if (fresh.length !== pieces.length || changed.length > MOST_SWAPPED || !changed.every(isSameChapter))
    return loadAfresh();
  pieces = fresh;
  if (changed.length) tellFrame({ chapters: changed.map((at) => fresh[at]), show: chapter });
}

/** @param {unknown[]} route */
export function playRoute(route) {
  showPane("preview");
  if (isLoaded) tellFrame({ route });
  else routeToPlay = route;
}

/** Forgets the game, as for another story. */
export function resetPreview() {
  for (const area in storage) storage[area] = {};
  top = 0;
  if (frame) loadAfresh();
}

addEventListener("message", ({ source, data, ports }) => {
  if (!frame || source !== frame.contentWindow) return;
  if (data.wantsPage) {
    [pieces, isLoaded] = [story.page.pieces, false];
    tellFrame({ page: pieces.join(""), storage });
  }
  if (Object.hasOwn(storage, data.area)) storage[data.area] = data.items;
  if (data.wantsRoutes) ports[0]?.postMessage(story.verdict?.routes ?? []);
  if (typeof data.top === "number") top = data.top;
  if (data.isLoaded) {
    tellFrame({ show: chapter, route: routeToPlay, top, isFirst: true });
    [isLoaded, routeToPlay] = [true, undefined];
  }
  if (data.isShown) {
    for (const old of part("frames").querySelectorAll("iframe")) if (old !== frame) old.remove();
    frame.classList.remove("loading");
    followPage();
  }
});

storyChanged.on(followPage);

cursorMoved.on(() => {
  const id = chapterAtCursor()?.id ?? "";
  if (id === chapter) return;
  [chapter, top] = [id, 0];
  if (isLoaded) tellFrame({ show: chapter });
});

function fitWidth() {
  const isDesk = part("desk").ariaPressed === "true";
  part("frames").style.setProperty(
    "--scale",
    `${isDesk ? Math.min(1, part("frames").clientWidth / DESK_WIDTH) : 1}`,
  );
  document.body.dataset.width = isDesk ? "desk" : "phone";
}

for (const name of ["phone", "desk"])
  part(name).onclick = () => {
    for (const other of ["phone", "desk"]) part(other).ariaPressed = `${other === name}`;
    fitWidth();
  };
part("restart").onclick = resetPreview;
new ResizeObserver(fitWidth).observe(part("frames"));
