/**
 * What a pointer can do in the chapter on show, found only by looking at the page.
 * `reach(element)` scrolls to a point at which a click lands on it, and gives that, or null.
 */
() => {
  // Odd fractions, so that no point falls on the seam between two spots.
  const SHARES = Array.from({ length: 11 }, (_, step) => (step + 0.37) / 11);
  const CONTROLS = {
    link: ":scope[href]",
    choice: ":scope[href]",
    return: ":scope[href]",
    "fork-option": ":scope:is([href], button)",
    reveal: ":scope > button, :scope > [data-label][role=button]",
    spot: ":scope > * > [data-spot][aria-expanded=false]",
    ask: "input, select",
    "any-number": "input",
    puzzle: '[data-action="check"]',
  };

  const reach = (element) => {
    if (!element?.checkVisibility() || element.matches(":disabled")) return null;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    for (const { left, top, width, height } of element.getClientRects())
      for (const [x, y] of SHARES.flatMap((a) => SHARES.map((b) => [left + a * width, top + b * height])))
        if (width && element.contains(document.elementFromPoint(x, y))) return [x, y];
    return null;
  };
  const controlOf = (type, index) => {
    if (type === "continue") return document.querySelector("[data-continue] button");
    const root = document.querySelector(`[data-stage] [data-node="${index}"]`);
    if (!root || !CONTROLS[type]) return null;
    if (root.matches(CONTROLS[type])) return root;
    return [...root.querySelectorAll(CONTROLS[type])].find((one) => one.closest("[data-node]") === root);
  };
  const stored = (store, suffix) => {
    const name = Object.keys(store).find((key) => key.endsWith(`:${suffix}`));
    return name ? JSON.parse(store[name]) : null;
  };

  window.pointer = {
    reach,
    controlOf,
    save: () => stored(localStorage, "auto"),
    plainResult: (key) => stored(sessionStorage, key)?.result ?? null,
  };
};
