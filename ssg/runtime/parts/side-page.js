// The notebook and examined items. One opens beside the story where there is room, and else over it.

import { hideUnshown, pageDrawers, views } from "../dom/chapter.js";
import { all, onAction, one, shownText } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label, story } from "../dom/page.js";
import { game, tabStore } from "../dom/session.js";
import { sceneOf } from "../engine/scene.js";
import { saveStore } from "./autosave.js";
import { closeLayer, openLayer } from "./layers.js";

/** In ems of the story's text. */
const NARROWEST_SIDE_PAGE = 12;

const sidePages = /** @type {HTMLDialogElement[]} */ (all("[data-side-page]"));
/** @param {string} id */
const sidePage = (id) => sidePages.find((page) => page.dataset.sidePage === id);
const [notebook, notebookButton] = [sidePage("/notebook"), one('[data-action="notebook"]')];

/** @returns {number} in pixels, or 0 if it is too little */
function roomBeside() {
  const main = one("main");
  // A large grid is wider than the text.
  const boxes = [main, ...all("[data-puzzle=grid]")].map((element) => element.getBoundingClientRect());
  const margins = boxes.flatMap(({ left, right, width }) =>
    width ? [left, document.documentElement.clientWidth - right] : [],
  );
  const room = Math.min(...margins);
  return room >= NARROWEST_SIDE_PAGE * Number.parseFloat(getComputedStyle(main).fontSize) ? room : 0;
}

function placeSidePages() {
  const room = roomBeside();
  for (const page of sidePages) {
    page.style.cssText = `--room:${room}px;--top:${one("[data-bar]").offsetHeight + 30}px`;
    if (page.open && !room && !page.matches(":modal")) page.close();
  }
}

/** @param {HTMLDialogElement} page @param {HTMLElement} opener */
function toggleSidePage(page, opener) {
  if (page.open) return closeLayer(page);
  const isBeside = roomBeside();
  for (const other of sidePages) other.close();
  page.onclose = () => {
    rememberNotebook();
    if (page.open || sidePages.some((other) => other.open)) return;
    // A panel that drops down has shut meanwhile, with the button in it. The browser's Back leaves it shut.
    if (!isBeside && history.state?.isLayer) opener.closest("details")?.setAttribute("open", "");
    if (!isBeside || page.contains(document.activeElement)) opener.focus({ preventScroll: true });
  };
  placeSidePages();
  openLayer(page, isBeside > 0);
  one("[autofocus]", page).focus({ preventScroll: true });
  rememberNotebook();
}

function rememberNotebook() {
  if (notebook) tabStore.set("notebook", notebook.open);
  drawNotebookButton();
}

function drawNotebookButton() {
  if (!notebook) return;
  notebookButton.ariaExpanded = `${notebook.open}`;
  if (notebook.open) saveStore.remove("unread");
  notebookButton.toggleAttribute("data-new", game.past.length > 0 && saveStore.get("unread") === game.round);
}

for (const page of sidePages) {
  const rules = JSON.parse(page.dataset.rules ?? "");
  const own = { ...story, chapter: () => rules };
  const empty = one("[data-empty]", page);
  const text = /** @type {HTMLElement} */ (empty.parentElement);
  /** @type {boolean[] | undefined} */
  let wasShown;
  page.onkeydown = ({ key }) => (key === "Escape" && !page.matches(":modal") ? page.close() : undefined);
  pageDrawers.push(({ state, plain }) => {
    const scene = sceneOf(own, state, plain);
    hideUnshown(page, (index) => scene.shown[index]);
    for (const element of all("[data-node]", page)) {
      const index = Number(element.dataset.node);
      views[scene.nodes[index].type](element, scene.nodes[index], index)(scene);
    }
    empty.hidden = true;
    empty.hidden =
      !!shownText(text) || all("img, audio, video", text).some((one) => !one.closest("[hidden]"));
    if (
      page === notebook &&
      game.past.length &&
      wasShown &&
      scene.shown.some((is, at) => is && !wasShown?.[at])
    ) {
      saveStore.set("unread", game.round);
      announce(label("The notebook has something new."));
    }
    wasShown = scene.shown;
    drawNotebookButton();
  });
}

// After the panel has put its rows in place.
pageDrawers.push(({ state }) =>
  queueMicrotask(() => {
    for (const row of all("[data-panel] [data-variable]")) {
      const page = sidePage(`/examine/${row.dataset.variable}`);
      const name = one("dt", row);
      const isHeld = state.facts[`game:${row.dataset.variable}`] > 0;
      if (!page || isHeld === !!name.firstElementChild) continue;
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        ariaHasPopup: "dialog",
      });
      button.textContent = name.textContent;
      button.onclick = () => toggleSidePage(page, button);
      name.replaceChildren(isHeld ? button : (name.textContent ?? ""));
    }
    for (const page of sidePages)
      if (page !== notebook && !(state.facts[`game:${page.dataset.sidePage?.split("/")[2]}`] > 0))
        page.close();
  }),
);

const sizes = new ResizeObserver(placeSidePages);
for (const element of all("[data-gauge], main")) sizes.observe(element);

if (notebook) {
  onAction("notebook", (button) => toggleSidePage(notebook, button));
  if (tabStore.get("notebook") && roomBeside()) {
    notebook.onclose = rememberNotebook;
    notebook.open = true;
  }
}
