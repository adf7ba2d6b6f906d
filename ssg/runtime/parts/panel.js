import { pageDrawers } from "../dom/chapter.js";
import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { valueText } from "../dom/values.js";

const panel = /** @type {HTMLDetailsElement} */ (one("[data-panel]"));
const panelRows = all("[data-variable]", panel);

// A theme that gives the panel room of its own says so, and then it starts open.
panel.open = !!getComputedStyle(panel).getPropertyValue("--beside");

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
    const value = facts[fact];
    const name = one("dt", row).textContent ?? "";
    const isItem = "inventory" in row.dataset;
    const isCarried = isItem && value > 0;
    const isListed = value !== undefined && !("secret" in row.dataset);
    const text = valueText(value) + (row.querySelector("meter") ? "%" : "");
    if (isCarried || isListed) (isCarried ? carried : listed).push(row);
    row.dataset.value = JSON.stringify(value);
    one("[data-text]", row).textContent = isCarried && value === true ? "" : text;
    row.querySelector("meter")?.setAttribute("value", value);

    const before = factsDrawn ? factsDrawn[fact] : value;
    if (before === value) continue;
    if (isItem && before > 0 && !isCarried) changes.push(label("Lost: {name}", { name }));
    else if (isItem && value === true) changes.push(label("Gained: {name}", { name }));
    else if (isCarried || isListed) changes.push(`${name}: ${text}`);
  }
  one("[data-state-list]").replaceChildren(...listed);
  one("[data-inventory-list]")?.replaceChildren(...carried);
  const message = document.createElement("span");
  message.textContent = changes.join(" · ");
  one("[data-changes]").replaceChildren(...(changes.length ? [message] : []));
  factsDrawn = facts;
});
