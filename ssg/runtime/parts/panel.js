import { pageDrawers, stage } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { valueText } from "../dom/values.js";
import { hooks } from "../engine/registry.js";
import { adoptLayer } from "./layers.js";

const panel = /** @type {HTMLDetailsElement} */ (one("[data-panel]"));
const panelRows = all("[data-variable]", panel);

/** In ems, the narrowest that the panel may be beside the story. */
const NARROWEST_PANEL = 11;

let isBeside = false;

function placePanel() {
  const { left, right } = one("main").getBoundingClientRect();
  const page = document.body.getBoundingClientRect();
  const room = Math.min(left - page.left, page.right - right);
  const fits = room >= NARROWEST_PANEL * Number.parseFloat(getComputedStyle(panel).fontSize);
  panel.style.setProperty("--room", `${room}px`);
  panel.toggleAttribute("data-beside", fits);
  if (fits !== isBeside) panel.open = fits;
  isBeside = fits;
}

new ResizeObserver(placePanel).observe(one("[data-gauge]"));

// Where it drops down over the story, it goes as a menu would.
panel.addEventListener("toggle", () => panel.open && !isBeside && adoptLayer(panel));
addEventListener("click", ({ target }) => {
  if (!isBeside && !panel.contains(/** @type {Node} */ (target))) panel.open = false;
});
addEventListener("focusin", ({ target }) => {
  if (!isBeside && stage.contains(/** @type {Node} */ (target))) panel.open = false;
});
addEventListener("keydown", ({ key }) => {
  if (!isBeside && key === "Escape") panel.open = false;
});

/** @type {State["facts"] | undefined} */
let factsDrawn;

pageDrawers.push(({ state: { facts } }) => {
  if (facts === factsDrawn) return;
  /** @type {HTMLElement[]} */
  const listed = [];
  /** @type {HTMLElement[]} */
  const carried = [];
  /** @type {string[]} */
  const changes = [];
  for (const row of panelRows) {
    const fact = `game:${row.dataset.variable}`;
    /** @param {State["facts"]} of */
    const valueIn = (of) => of[fact] ?? hooks.listIn?.(of, fact);
    const value = valueIn(facts);
    const name = one("dt", row).textContent ?? "";
    const isItem = "inventory" in row.dataset;
    const isCarried = isItem && value > 0;
    const isListed = value !== undefined && !("secret" in row.dataset);
    const text = valueText(value?.join?.(", ") ?? value) + (row.querySelector("meter") ? "%" : "");
    if (isCarried || isListed) (isCarried ? carried : listed).push(row);
    row.dataset.value = JSON.stringify(value);
    one("[data-text]", row).textContent = isCarried && value === true ? "" : text;
    row.querySelector("meter")?.setAttribute("value", value);

    const before = valueIn(factsDrawn ?? facts);
    if (JSON.stringify(before) === row.dataset.value || before === value) continue;
    if (isItem && before > 0 && !isCarried) changes.push(label("Lost: {name}", { name }));
    else if (isItem && value === true) changes.push(label("Gained: {name}", { name }));
    else if (isCarried || isListed) changes.push(`${name}: ${text}`);
  }
  one("[data-state-list]").replaceChildren(...listed);
  one("[data-inventory-list]")?.replaceChildren(...carried);
  one("summary", panel).dataset.count = `${carried.length || ""}`;
  const message = document.createElement("span");
  message.textContent = changes.join(" · ");
  one("[data-changes]").replaceChildren(...(changes.length ? [message] : []));
  factsDrawn = facts;
});
