import { all, cloneTemplate, onAction, one } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { story } from "../dom/page.js";
import { currentScene, game, gameListeners, makeMove, startGame, tabStore } from "../dom/session.js";
import { fitValue } from "../engine/variables.js";
import { forceFact, forcePuzzle } from "./forcing.js";
import { hasOwnGame, replayRoute, returnToOwnGame } from "./replay.js";

/** @typedef {{title: string, route: RouteStep[]}} Replayable */

/** @returns {Promise<Replayable[]>} */
const fetchRoutes = async () => (await fetch(one("[data-tools]").dataset.routes ?? "")).json();

/**
 * @param {string} template
 * @param {string} text
 */
function toolRow(template, text) {
  const row = cloneTemplate(template);
  one("[data-text]", row).textContent = text;
  return row;
}

/** Presses the spots and reveals that an element lies behind, from the outside in. @param {Element} element */
function openWayTo(element) {
  const passage = element.parentElement?.closest("[data-revealed]");
  const opener = passage?.closest("[data-node]");
  if (!passage || !opener) return;
  openWayTo(opener);
  const button = one("button", opener);
  if (passage.matches("[hidden]") && !button.closest("[hidden]")) button.click();
}

/** @param {HTMLElement} tools */
function drawTools(tools) {
  /** @type {HTMLSelectElement} */ (one("[data-jump]", tools)).value = game.state.chapter;
  one("[data-own-game]", tools).hidden = !hasOwnGame();
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-fact]", tools))) {
    field.value = `${game.state.facts[field.dataset.fact ?? ""] ?? ""}`;
  }
  const rows = all("[data-stage] [data-puzzle]").map((root) => {
    const index = Number(root.dataset.node);
    const row = toolRow("tools-puzzle", one('[data-part="prompt"]', root).textContent ?? "");
    onAction(
      "force",
      (control) => {
        openWayTo(root);
        forcePuzzle(currentScene().nodes[index], index, "solved" in control.dataset);
        if (root.isConnected && root.closest("[hidden]"))
          notify("That puzzle is hidden at present, by a condition, a fork or another puzzle.");
        else root.scrollIntoView({ block: "nearest" });
      },
      row,
    );
    return row;
  });
  const list = one("[data-puzzles]", tools);
  // Rebuilt only for another chapter, or the button that was pressed would lose the focus.
  if (list.dataset.for !== game.state.chapter) list.replaceChildren(...rows);
  list.dataset.for = game.state.chapter;
}

/** @param {HTMLElement} tools */
async function listRoutes(tools) {
  const rows = (await fetchRoutes()).map(({ title, route }) => {
    const row = toolRow("tools-route", title);
    onAction("replay", () => replayRoute(route), row);
    return row;
  });
  one("[data-route-list]", tools).replaceChildren(...rows);
}

addEventListener("DOMContentLoaded", () =>
  // The story is opened by a later listener to the same event.
  setTimeout(async () => {
    const tools = /** @type {HTMLDetailsElement} */ (one("[data-tools]"));
    const jump = /** @type {HTMLSelectElement} */ (one("[data-jump]", tools));
    // Not on the list's change, which every arrow key fires.
    one("[data-jump-go]", tools).onclick = () => {
      const to = jump.value;
      if (game.round || startGame()) makeMove({ to });
    };
    one("[data-own-game] button", tools).onclick = () => {
      returnToOwnGame();
      drawTools(tools);
      one("summary", tools).focus({ preventScroll: true });
    };
    for (const field of /** @type {HTMLInputElement[]} */ (all("[data-fact]", tools))) {
      const fact = field.dataset.fact ?? "";
      const variable = story.variables[fact];
      field.onchange = () => {
        const { value } = field;
        const typed =
          variable.type === "yesno" ? value === "true" : field.type === "number" ? Number(value) : value;
        forceFact(fact, value ? fitValue(variable, typed) : variable.start);
      };
    }
    gameListeners.push(() => drawTools(tools));
    drawTools(tools);
    addEventListener("ssg-rebuilt", () => {
      delete one("[data-puzzles]", tools).dataset.for;
      drawTools(tools);
      if (tools.open) listRoutes(tools);
    });
    tools.ontoggle = () => {
      tabStore.set("tools-open", tools.open);
      if (tools.open) listRoutes(tools);
    };
    const { style } = document.documentElement;
    new ResizeObserver(() => style.setProperty("--foot", `${tools.offsetHeight + 1}px`)).observe(tools);
    tools.open = !!tabStore.get("tools-open");

    const wanted = new URLSearchParams(location.search).get("route");
    if (wanted === null) return;
    history.replaceState(history.state, "", location.pathname);
    const found = (await fetchRoutes())[Number(wanted)];
    if (!found) return;
    replayRoute(found.route);
    tools.open = true;
  }),
);
