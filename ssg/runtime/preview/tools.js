import { redraw } from "../dom/chapter.js";
import { all, cloneTemplate, onAction, one } from "../dom/elements.js";
import { notify } from "../dom/messages.js";
import { story, whenLoaded } from "../dom/page.js";
import { currentScene, game, gameListeners, makeMove, setGame, startGame, tabStore } from "../dom/session.js";
import { withStep } from "../engine/history.js";
import { outcomeOf } from "../engine/outcomes.js";
import { resultOf } from "../engine/puzzle.js";
import { begin, destination, play } from "../engine/step.js";
import { fitValue } from "../engine/variables.js";

/** @typedef {{title: string, route: RouteStep[]}} Replayable */

/**
 * Changes one fact as a step, so that Back undoes it.
 * @param {string} fact
 * @param {unknown} value undefined to remove it
 */
function forceFact(fact, value) {
  if (!game.round && !startHere()) return;
  const { [fact]: _, ...facts } = game.state.facts;
  if (value !== undefined) facts[fact] = value;
  setGame(withStep(game, { ...game.state, facts }, false), "step");
}

/** Begins a game without leaving the chapter on show. */
function startHere() {
  const { chapter } = game.state;
  return startGame() && (chapter === story.start || makeMove({ to: chapter }));
}

/**
 * @param {StoryNode} node
 * @param {number} index
 * @param {boolean} solved
 */
function forcePuzzle(node, index, solved) {
  if (node.game && !solved) forceFact(`result:${node.key}`, undefined);
  else if (node.game && (game.round || startHere())) {
    if (!resultOf(node, currentScene())?.solved) makeMove({ node: index, correct: true });
  } else forcePlain(node, solved);
  redraw();
}

/** @param {StoryNode} node @param {boolean} solved */
function forcePlain(node, solved) {
  const sitting = tabStore.get(node.key);
  tabStore.set(node.key, { ...sitting, work: sitting?.first, result: solved ? { solved } : undefined });
}

/** Their results outlive a game, so they would leave ways open that a route never opened. */
function resetPlainNodes() {
  for (const { value } of /** @type {HTMLSelectElement} */ (one("[data-jump]")).options) {
    for (const node of story.chapter(value)?.nodes ?? []) {
      if (!node.game && tabStore.get(node.key)?.result) forcePlain(node, false);
    }
  }
}

/** @param {RouteStep[]} route */
function replayRoute(route) {
  resetPlainNodes();
  let replayed = { ...game, round: game.round + 1 };
  for (const step of route) {
    const { state: before } = replayed;
    const rolls = step.rolls.map((roll) => roll.value);
    if (step.plain) {
      forcePlain(/** @type {StoryNode} */ (story.chapter(step.chapter)?.nodes[step.node ?? 0]), true);
      continue;
    }
    const { state } = outcomeOf(
      (chance) => (step.node === undefined ? begin(story, chance) : play(story, before, step, chance)),
      (roll) => rolls.shift() ?? roll.low,
    );
    if (!state) notify("The route's last action cannot be calculated. This is the moment before it.");
    else if (step.node === undefined) replayed = { ...replayed, state, past: [] };
    else replayed = withStep(replayed, state, destination(story, before, step) !== undefined);
  }
  if (replayed.state !== game.state) setGame(replayed, "arrival");
}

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

/** @param {HTMLElement} tools */
function drawTools(tools) {
  /** @type {HTMLSelectElement} */ (one("[data-jump]", tools)).value = game.state.chapter;
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-fact]", tools))) {
    field.value = `${game.state.facts[field.dataset.fact ?? ""] ?? ""}`;
  }
  const rows = all("[data-stage] [data-puzzle]").map((root) => {
    const index = Number(root.dataset.node);
    const row = toolRow("tools-puzzle", one('[data-part="prompt"]', root).textContent ?? "");
    onAction(
      "force",
      (control) => forcePuzzle(currentScene().nodes[index], index, "solved" in control.dataset),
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

whenLoaded(() =>
  // The story is opened by a later listener to the same event.
  setTimeout(async () => {
    const tools = /** @type {HTMLDetailsElement} */ (one("[data-tools]"));
    const jump = /** @type {HTMLSelectElement} */ (one("[data-jump]", tools));
    jump.onchange = () => {
      const to = jump.value;
      if (game.round || startGame()) makeMove({ to });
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
    tools.ontoggle = () => {
      tabStore.set("tools-open", tools.open);
      if (tools.open) listRoutes(tools);
    };
    tools.open = !!tabStore.get("tools-open");

    const wanted = new URLSearchParams(location.search).get("route");
    if (wanted === null) return;
    history.replaceState(history.state, "", location.pathname);
    const found = (await fetchRoutes())[Number(wanted)];
    if (found) replayRoute(found.route);
  }),
);
