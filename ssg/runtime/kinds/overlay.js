import { all, one } from "../dom/elements.js";
import { announce } from "../dom/messages.js";
import { label } from "../dom/page.js";
import { kinds } from "../parts/puzzle.js";

/** The sheet moves in steps of this many of the drawing's units, and this many steps each way. */
const SHEET_STEP = 11;
const SHEET_REACH = 6;

/** @type {Record<string, number[] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The work is how many steps the sheet lies right of and below its place.
 * @typedef {{x: number, y: number, moved: boolean}} Lie
 * @type {Kind<{chain: string}, Lie, {x: number, y: number, moved?: boolean}>}
 */
const overlayKind = {
  start(_data, random) {
    const away = () => (random() < 0.5 ? -1 : 1) * (2 + Math.floor(random() * 2));
    return { x: away(), y: away(), moved: false };
  },

  move(lie, { x, y, moved }) {
    const held = (/** @type {number} */ steps) =>
      Math.max(-SHEET_REACH, Math.min(SHEET_REACH, Math.round(steps)));
    const to = { x: held(x), y: held(y) };
    // A tremor is no move, and a cancelled drag brings back the `moved` that it began with.
    return { ...to, moved: moved ?? (lie.moved || to.x !== lie.x || to.y !== lie.y) };
  },

  fits: (lie) => Number.isInteger(lie?.x) && Number.isInteger(lie.y),

  judge: ({ x, y, moved }) => (moved ? { correct: !x && !y } : undefined),

  solution: () => ({ x: 0, y: 0, moved: true }),

  mount(board, { chain }, act) {
    const sheet = one("[data-sheet]", board);
    const reading = one("[data-reading]", board);
    const inBoxes = label("The boxes hold {letters}.", { letters: [...chain, [...chain][0]].join(" → ") });
    let lie = { x: 0, y: 0 };
    let isFrozen = true;

    /** @param {number[]} steps */
    const nudge = ([right, down]) => {
      act({ x: lie.x + right, y: lie.y + down });
      const { x, y } = lie;
      const across =
        x > 0 ? label("{count} too far right", { count: x }) : label("{count} too far left", { count: -x });
      const along = y > 0 ? label("{count} too low", { count: y }) : label("{count} too high", { count: -y });
      announce(
        [x && across, y && along].filter(Boolean).join(", ") || `${label("The marks line up.")} ${inBoxes}`,
      );
    };

    for (const button of all("[data-nudge]", board)) {
      button.onclick = () => nudge(NUDGES[button.dataset.nudge ?? ""] ?? [0, 0]);
    }
    board.addEventListener("keydown", (event) => {
      const steps = NUDGES[event.key];
      if (!steps || isFrozen || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      nudge(steps);
    });

    sheet.onpointerdown = (grab) => {
      if (isFrozen || grab.button) return;
      const origin = lie;
      sheet.closest("svg")?.parentElement?.focus({ preventScroll: true });
      const pixelsPerStep = (sheet.closest("svg")?.getScreenCTM()?.a ?? 1) * SHEET_STEP;
      sheet.setPointerCapture(grab.pointerId);
      sheet.onpointermove = ({ clientX, clientY }) =>
        act(
          {
            x: origin.x + (clientX - grab.clientX) / pixelsPerStep,
            y: origin.y + (clientY - grab.clientY) / pixelsPerStep,
          },
          grab,
        );
      sheet.onpointercancel = () => act(origin, grab);
      sheet.onlostpointercapture = () => {
        sheet.onpointermove = null;
      };
    };

    return (work, frozen) => {
      lie = work;
      isFrozen = frozen;
      sheet.setAttribute("transform", `translate(${work.x * SHEET_STEP} ${work.y * SHEET_STEP})`);
      reading.textContent = frozen && !work.x && !work.y ? inBoxes : "";
    };
  },
};

kinds.overlay = overlayKind;
