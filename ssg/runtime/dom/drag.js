import { followPointer } from "./pointer.js";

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
    dragItem(items, from, event, onDrop);
  });
}

/**
 * @param {HTMLElement[]} items
 * @param {number} from
 * @param {PointerEvent} start
 * @param {(from: number, to: number) => void} onDrop
 */
function dragItem(items, from, start, onDrop) {
  for (const item of items) for (const animation of item.getAnimations()) animation.finish();
  const boxes = items.map((item) => item.getBoundingClientRect());
  const held = boxes[from];
  const room = held.height + boxes[1].top - boxes[0].bottom;
  const highest = boxes[0].top - held.top;
  const lowest = boxes[boxes.length - 1].bottom - held.bottom;
  let to = from;

  /** @param {number} travelled */
  const place = (travelled) => {
    const offset = Math.max(highest - 16, Math.min(lowest + 16, travelled));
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

  items[from].dataset.dragging = "";
  followPointer(start, highest, lowest, place, (isDropped) =>
    glide(items, () => {
      delete items[from].dataset.dragging;
      for (const item of items) item.style.transform = item.style.transition = "";
      if (isDropped && items[from].isConnected && to !== from) onDrop(from, to);
    }),
  );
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
