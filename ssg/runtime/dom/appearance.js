import { all, onAction, one } from "./elements.js";
import { openStore } from "./storage.js";

const TEXT_SIZES = [85, 100, 115, 130, 150, 175];

/** Light or dark, and text size. They are the reader's, so every story on a site shares them. */
export function offerAppearance() {
  const preferences = openStore("localStorage", "ssg:");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  root.dataset.running = "";
  /** @type {boolean | undefined} */
  let dark;
  let size = 100;

  const apply = () => {
    ({ dark, size } = preferences.get("appearance") ?? {});
    if (!TEXT_SIZES.includes(size)) size = 100;
    if (typeof dark === "boolean") root.dataset.scheme = dark ? "dark" : "light";
    else delete root.dataset.scheme;
    root.style.setProperty("--text-scale", `${size / 100}`);
    for (const control of all('[data-action="dark"]')) {
      control.setAttribute("aria-pressed", `${dark ?? system.matches}`);
    }
  };
  const keep = () => {
    preferences.set("appearance", { dark, size });
    apply();
  };

  onAction("dark", () => {
    dark = !(dark ?? system.matches);
    // Switching back to what the system has means following the system again.
    if (dark === system.matches) dark = undefined;
    keep();
  });
  onAction("text-size", (control) => {
    size = TEXT_SIZES[TEXT_SIZES.indexOf(size) + Number(control.dataset.by)] ?? size;
    keepingPlace(keep);
  });
  system.addEventListener("change", apply);
  // Another tab may change them, or another page while this one waits in the browser's history.
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
  apply();
}

/** Keeps the words at the top of the window there, through a change that reflows them. @param {() => void} change */
function keepingPlace(change) {
  const edge = () => Math.max(0, one("[data-bar]")?.getBoundingClientRect().bottom ?? 0);
  const block = all("main :is(p, li, h1, h2, h3, tr, pre, img)").find(
    (element) => element.getBoundingClientRect().bottom > edge(),
  );
  if (!block || !scrollY) return change();
  const before = block.getBoundingClientRect();
  const share = (edge() - before.top) / before.height;
  change();
  const after = block.getBoundingClientRect();
  scrollBy(0, after.top + share * after.height - edge());
}
