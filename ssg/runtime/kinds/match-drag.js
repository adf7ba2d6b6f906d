import { followPointer, SCROLL_EDGE } from "../dom/pointer.js";

/** A press that moves fewer pixels than this is still a press. */
const SLIP = 6;

/**
 * Lets a card be carried onto one of `targets`. A finger must take it by its grip, so that the page
 * still scrolls.
 * @param {HTMLElement} card
 * @param {HTMLElement[]} targets
 * @param {HTMLElement} board which it cannot leave
 * @param {(target: HTMLElement) => void} onDrop
 * @returns {() => boolean} whether the latest press became a drag, which makes its click meaningless
 */
export function makeCarriable(card, targets, board, onDrop) {
  /** @type {PointerEvent | undefined} */
  let press;
  let wasCarried = false;

  card.onpointerdown = (event) => {
    const held = /** @type {Element} */ (event.target);
    const canCarry = event.pointerType === "mouse" || held.matches('[data-part="grip"]');
    press = canCarry && !event.button && held.closest(":enabled") ? event : undefined;
    if (press) held.setPointerCapture(event.pointerId);
    wasCarried = false;
  };
  card.onpointerup = card.onpointercancel = () => {
    press = undefined;
  };
  card.onpointermove = ({ x, y, pointerId }) => {
    if (press?.pointerId !== pointerId || Math.hypot(x - press.x, y - press.y) < SLIP) return;
    if (!board.querySelector("[data-dragging]")) carry(press);
    press = undefined;
    wasCarried = true;
  };

  /** @param {PointerEvent} start */
  function carry(start) {
    const measure = () => [card, board].map((element) => element.getBoundingClientRect());
    const [origin, { top, bottom }] = measure();
    const face = /** @type {HTMLElement} */ (card.firstElementChild);
    /** @type {HTMLElement | undefined} */
    let target;

    /** @param {HTMLElement} [next] */
    const aimAt = (next) => {
      target = next;
      for (const other of targets) other.toggleAttribute("data-target", other === next);
    };

    /** @param {number} _travelled @param {PointerEvent} pointer */
    const place = (_travelled, { x, y }) => {
      // Measured afresh, because a short list of partners stays in view as the page scrolls.
      const [home, room] = measure();
      const drop = y - start.y + origin.top - home.top;
      // Past the board it would make the page larger.
      const across = Math.max(room.left - home.left, Math.min(room.right - home.right, x - start.x));
      const down = Math.max(room.top - home.top, Math.min(room.bottom - home.bottom, drop));
      face.style.translate = `${across}px ${down}px`;
      const beneath = document.elementsFromPoint(x, y);
      aimAt(targets.find((other) => beneath.includes(other)));
    };

    card.dataset.dragging = "";
    followPointer(start, top - start.y - SCROLL_EDGE, bottom - start.y + SCROLL_EDGE, place, (isDropped) => {
      delete card.dataset.dragging;
      face.style.translate = "";
      if (isDropped && target?.isConnected) onDrop(target);
      aimAt();
    });
  }

  return () => wasCarried;
}
