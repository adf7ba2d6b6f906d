/** Within this many pixels of the window's top or bottom, a drag scrolls the page. */
const SCROLL_EDGE = 64;
const SCROLL_PIXELS_PER_MS = 0.9;

/**
 * Lets a list's items be dragged by their grips. Until the drop the items only seem to move,
 * so a cancelled drag has nothing to undo.
 * @param {HTMLElement} list
 * @param {() => boolean} isEnabled
 * @param {(from: number, to: number) => void} onDrop
 */
export function makeSortable(list, isEnabled, onDrop) {
  list.addEventListener("pointerdown", (event) => {
    const grip = /** @type {Element} */ (event.target).closest('[data-part="grip"]');
    if (!grip || event.button || !isEnabled() || list.querySelector("[data-dragging]")) return;
    event.preventDefault();
    grip.setPointerCapture(event.pointerId);
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const from = items.findIndex((item) => item.contains(grip));
    followPointer(items, from, event, (to) => {
      glide(items, () => {
        delete items[from].dataset.dragging;
        for (const item of items) item.style.transform = item.style.transition = "";
        if (to !== from) onDrop(from, to);
      });
    });
  });
}

/**
 * @param {HTMLElement[]} items
 * @param {number} from
 * @param {PointerEvent} start
 * @param {(to: number) => void} onEnd is given `from` if the drag was cancelled
 */
function followPointer(items, from, start, onEnd) {
  for (const item of items) for (const animation of item.getAnimations()) animation.finish();
  const boxes = items.map((item) => item.getBoundingClientRect());
  const held = boxes[from];
  const room = held.height + boxes[1].top - boxes[0].bottom;
  const highest = boxes[0].top - held.top;
  const lowest = boxes[boxes.length - 1].bottom - held.bottom;
  const listening = new AbortController();
  const startScroll = scrollY;
  let pointerY = start.clientY;
  let lastFrame = performance.now();
  let to = from;

  const travelled = () => pointerY - start.clientY + scrollY - startScroll;

  const place = () => {
    const offset = Math.max(highest - 16, Math.min(lowest + 16, travelled()));
    to = from;
    boxes.forEach((box, index) => {
      // An item gives way once the held one's leading edge has passed its middle.
      const middle = box.top + box.height / 2;
      const isPassed = index > from ? held.bottom + offset > middle : held.top + offset < middle;
      const shift = isPassed ? Math.sign(from - index) : 0;
      to -= shift;
      items[index].style.transform = `translateY(${index === from ? offset : shift * room}px)`;
      if (index !== from && !prefersStill()) items[index].style.transition = "transform .15s";
    });
  };

  /** @param {number} now */
  const scrollAtEdges = (now) => {
    if (listening.signal.aborted) return;
    const up = pointerY < start.clientY && travelled() > highest ? SCROLL_EDGE - pointerY : 0;
    const down = pointerY > start.clientY && travelled() < lowest ? pointerY - innerHeight + SCROLL_EDGE : 0;
    const depth = (/** @type {number} */ pixels) => Math.max(0, Math.min(1, pixels / SCROLL_EDGE));
    scrollBy(0, (depth(down) - depth(up)) * SCROLL_PIXELS_PER_MS * Math.min(50, now - lastFrame));
    lastFrame = now;
    place();
    requestAnimationFrame(scrollAtEdges);
  };

  /** @param {number} position */
  const end = (position) => {
    listening.abort();
    onEnd(items[from].isConnected ? position : from);
  };

  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    if (event.pointerId !== start.pointerId) return;
    if (event.type === "pointercancel") return end(from);
    pointerY = event.clientY;
    place();
    if (event.type === "pointerup") end(to);
  };

  const options = { signal: listening.signal };
  addEventListener("pointermove", onPointer, options);
  addEventListener("pointerup", onPointer, options);
  addEventListener("pointercancel", onPointer, options);
  addEventListener("blur", () => end(from), options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(from), options);
  items[from].dataset.dragging = "";
  requestAnimationFrame(scrollAtEdges);
}

function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Animates items from where they seem to be to where a change puts them.
 * @param {HTMLElement[]} items
 * @param {() => void} change
 */
export function glide(items, change) {
  const tops = items.map((item) => item.getBoundingClientRect().top);
  change();
  if (prefersStill()) return;
  items.forEach((item, index) => {
    for (const animation of item.getAnimations()) animation.finish();
    const distance = tops[index] - item.getBoundingClientRect().top;
    if (distance) item.animate({ transform: [`translateY(${distance}px)`, "none"] }, 150);
  });
}
