/**
 * Makes a group of controls one stop for Tab, with the arrow keys inside it.
 * @param {HTMLElement[]} controls
 * @param {(index: number, down: number) => number | undefined} vertically the control a row above (-1) or below (1)
 */
export function rove(controls, vertically) {
  controls.forEach((control, index) => {
    control.tabIndex = index ? -1 : 0;
    control.addEventListener("focus", () => {
      for (const other of controls) other.tabIndex = other === control ? 0 : -1;
    });
    control.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
      const forward = getComputedStyle(control).direction === "rtl" ? -1 : 1;
      /** @type {Record<string, (() => number | undefined) | undefined>} */
      const targets = {
        ArrowLeft: () => index - forward,
        ArrowRight: () => index + forward,
        ArrowUp: () => vertically(index, -1),
        ArrowDown: () => vertically(index, 1),
        Home: () => 0,
        End: () => controls.length - 1,
      };
      const target = targets[event.key];
      if (!target) return;
      event.preventDefault();
      controls[target() ?? index]?.focus();
    });
  });
}
