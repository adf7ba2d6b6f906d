/** Within this many pixels of the window's top or bottom, a drag scrolls the page. */
export const SCROLL_EDGE = 64;
const SCROLL_PIXELS_PER_MS = 0.9;

/**
 * Follows a drag until it is dropped or cancelled. `travelled` is how far down the page it has come, and
 * the page scrolls only while that is between `highest` and `lowest`.
 * @param {PointerEvent} start
 * @param {number} highest
 * @param {number} lowest
 * @param {(travelled: number, pointer: PointerEvent) => void} onMove
 * @param {(isDropped?: boolean) => void} onEnd
 */
export function followPointer(start, highest, lowest, onMove, onEnd) {
  const listening = new AbortController();
  const startScroll = scrollY;
  let pointer = start;
  let lastFrame = performance.now();

  const travelled = () => pointer.y - start.y + scrollY - startScroll;

  /** @param {number} now */
  const scrollAtEdges = (now) => {
    if (listening.signal.aborted) return;
    const up = pointer.y < start.y && travelled() > highest ? SCROLL_EDGE - pointer.y : 0;
    const down = pointer.y > start.y && travelled() < lowest ? pointer.y - innerHeight + SCROLL_EDGE : 0;
    const depth = (/** @type {number} */ pixels) => Math.max(0, Math.min(1, pixels / SCROLL_EDGE));
    scrollBy(0, (depth(down) - depth(up)) * SCROLL_PIXELS_PER_MS * Math.min(50, now - lastFrame));
    lastFrame = now;
    onMove(travelled(), pointer);
    requestAnimationFrame(scrollAtEdges);
  };

  /** @param {boolean} [isDropped] */
  const end = (isDropped) => {
    listening.abort();
    onEnd(isDropped);
  };

  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    if (event.pointerId !== start.pointerId) return;
    if (event.type === "pointercancel") return end();
    pointer = event;
    onMove(travelled(), pointer);
    if (event.type === "pointerup") end(true);
  };

  const options = { signal: listening.signal };
  addEventListener("pointermove", onPointer, options);
  addEventListener("pointerup", onPointer, options);
  addEventListener("pointercancel", onPointer, options);
  addEventListener("blur", () => end(), options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
  requestAnimationFrame(scrollAtEdges);
}
