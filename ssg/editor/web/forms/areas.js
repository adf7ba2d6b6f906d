// Boxes on a picture, drawn, moved and resized by pointer or keyboard. They are in percentages of it.

import { fill, make } from "../dom.js";
import { optionsOf, setValues, unquoted } from "../language/tags.js";
import { field, inRow, textBox } from "./controls.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Area */

const SIDES = ["Left", "Top", "Width", "Height"];
const SMALLEST = 2;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The number fields that are on show for a tag, which follow its box. @type {WeakMap<Tag, HTMLInputElement[]>} */
const numberFields = new WeakMap();

/** @param {TagEntry} entry */
export const areaOptionOf = (entry) => optionsOf(entry).find(({ type }) => type === "area");

/** @param {Tag} tag @returns {Area | undefined} */
export function areaOf(tag) {
  const numbers = tag.values[areaOptionOf(tag.entry)?.name ?? ""]?.[0].match(/-?[\d.]+/g)?.map(Number);
  return numbers?.length === 4 ? /** @type {Area} */ (numbers) : undefined;
}

/** @param {Tag} tag @param {Area} area */
export function setArea(tag, area) {
  setValues(tag, areaOptionOf(tag.entry)?.name ?? "", [area.join(" ")]);
  numberFields.get(tag)?.forEach((input, side) => {
    input.value = `${area[side]}`;
  });
}

/** @param {Tag} tag @param {TagOption} option @param {(value: string) => void} onChange */
export function areaFields(tag, { required }, onChange) {
  /** @returns {void} */
  const changed = () =>
    onChange(
      inputs
        .map(({ value }) => value)
        .join(" ")
        .trim(),
    );
  const traits = { type: "number", min: 0, max: 100, step: "any", required, class: "short" };
  const inputs = SIDES.map((_, side) => textBox(`${areaOf(tag)?.[side] ?? ""}`, changed, traits));
  numberFields.set(tag, inputs);
  return inRow(...inputs.map((input, side) => field(SIDES[side], input)));
}

/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.round(10 * Math.max(low, Math.min(high, value))) / 10;

/** @param {Area} area @param {number[]} by @param {boolean} resizes @returns {Area} */
function shifted([left, top, width, height], [across, down], resizes) {
  if (resizes)
    return [
      left,
      top,
      within(width + across, SMALLEST, 100 - left),
      within(height + down, SMALLEST, 100 - top),
    ];
  return [within(left + across, 0, 100 - width), within(top + down, 0, 100 - height), width, height];
}

/** Somewhere for a box that was not drawn, clear of the last few. @param {number} count @returns {Area} */
export const spareArea = (count) => [5 + 24 * (count % 4), 10 + 28 * (Math.floor(count / 4) % 3), 18, 22];

/**
 * @param {object} plan
 * @param {() => Tag[]} plan.tags those that may have a box
 * @param {(area: Area) => void} plan.onDrawn
 * @param {(tag: Tag, wantsFields: boolean) => void} plan.onChosen
 */
export function pictureWithBoxes({ tags, onDrawn, onChosen }) {
  const image = make("img", { alt: "", draggable: "false" });
  const boxes = make("div");
  const picture = make("div", { class: "picture", onpointerdown: drawNew }, image, boxes);
  const said = make("p", { class: "help", role: "status" });

  /** @param {HTMLElement} box @param {Area} area */
  const place = (box, [left, top, width, height]) =>
    (box.style.cssText = `left:${left}%;top:${top}%;width:${width}%;height:${height}%`);

  /** @param {PointerEvent} down @param {(by: number[], start: number[]) => void} moved @param {() => void} ended */
  function follow(down, moved, ended) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    /** @param {PointerEvent} event */
    const point = ({ clientX, clientY }) =>
      [(clientX - left) / width, (clientY - top) / height].map((share) =>
        Math.round(within(100 * share, 0, 100)),
      );
    const [start, drag] = [point(down), new AbortController()];
    const { signal } = drag;
    addEventListener(
      "pointermove",
      (event) =>
        moved(
          point(event).map((at, axis) => at - start[axis]),
          start,
        ),
      { signal },
    );
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => drag.abort(), { signal });
    signal.onabort = ended;
  }

  /** @param {PointerEvent} down */
  function drawNew(down) {
    if (down.button || /** @type {Element} */ (down.target).closest(".area")) return;
    down.preventDefault();
    const outline = make("div", { class: "area" });
    /** @type {Area} */
    let area = [0, 0, 0, 0];
    /** @param {number[]} by @param {number[]} start */
    const moved = ([across, down], [x, y]) => {
      area = [Math.min(x, x + across), Math.min(y, y + down), Math.abs(across), Math.abs(down)];
      place(outline, area);
      picture.append(outline);
    };
    follow(down, moved, () => {
      outline.remove();
      if (Math.min(area[2], area[3]) >= SMALLEST) onDrawn(area);
    });
  }

  /** @param {Tag} tag @param {number} number */
  function boxFor(tag, number) {
    const name = `${number}. ${unquoted(tag.values.label?.[0] ?? "")}`.trim();
    const corner = make("span", { class: "corner" });
    const box = make(
      "button",
      { type: "button", class: "area", "aria-label": `Box ${name}` },
      make("span", {}, name),
      corner,
    );
    const present = () => /** @type {Area} */ (areaOf(tag));
    /** @param {Area} area */
    const change = (area) => {
      setArea(tag, area);
      place(box, area);
      box.dispatchEvent(new Event("input", { bubbles: true }));
      said.textContent = SIDES.map((side, at) => `${side} ${area[at]}%`).join(", ");
    };
    box.onclick = ({ detail }) => onChosen(tag, !detail);
    box.onpointerdown = (down) => {
      const before = present();
      /** @param {number[]} by */
      const moved = (by) =>
        (by.some(Boolean) || `${present()}` !== `${before}`) &&
        change(shifted(before, by, down.target === corner));
      if (!down.button) follow(down, moved, () => {});
    };
    box.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      change(shifted(present(), ARROWS[event.key], event.shiftKey));
    };
    place(box, present());
    return box;
  }

  const help =
    "Drag on the picture to draw a box. Drag a box to move it, or its corner to resize it. The arrow keys move a box too, and resize it with Shift.";
  return {
    image,
    element: make("div", { class: "picture-side" }, picture, make("p", { class: "help" }, help), said),
    redraw: () =>
      fill(
        boxes,
        tags().map((tag, at) => areaOf(tag) && boxFor(tag, at + 1)),
      ),
  };
}
