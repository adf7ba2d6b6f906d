import { all, onAction, one } from "../dom/elements.js";

/** @param {HTMLElement} section one story's map, with its controls and cards */
function offerMap(section) {
  const frame = one("[data-map]", section);
  const drawing = one("svg", frame);
  const places = all("[data-place]", drawing);
  const mapWidth = Number(drawing.dataset.width);
  const mapHeight = Number(drawing.dataset.height);

  /** The point of the map in the middle of the frame, and screen pixels for each of the map's. */
  const camera = { x: mapWidth / 2, y: mapHeight / 2, zoom: 1 };

  const wholeZoom = () => Math.min(1.2, frame.clientWidth / mapWidth, frame.clientHeight / mapHeight);

  /** @param {Partial<typeof camera>} change */
  function look(change) {
    Object.assign(camera, change);
    const [width, height] = [frame.clientWidth / camera.zoom, frame.clientHeight / camera.zoom];
    drawing.setAttribute("viewBox", `${camera.x - width / 2} ${camera.y - height / 2} ${width} ${height}`);
    frame.toggleAttribute("data-far", camera.zoom < 0.35);
  }

  /** Zooms so that a point, given in pixels from the frame's middle, stays where it is. */
  function zoomBy(factor = 1, dx = 0, dy = 0) {
    const zoom = Math.max(wholeZoom() / 2, Math.min(3, camera.zoom * factor));
    const shift = 1 / camera.zoom - 1 / zoom;
    look({ zoom, x: camera.x + dx * shift, y: camera.y + dy * shift });
  }

  /** @param {number} dx @param {number} dy in screen pixels */
  const panBy = (dx, dy) => look({ x: camera.x + dx / camera.zoom, y: camera.y + dy / camera.zoom });

  /** @param {HTMLElement} place */
  function select(place) {
    const number = place.dataset.place;
    for (const other of places) other.toggleAttribute("data-selected", other === place);
    for (const way of all("[data-ends]", drawing)) {
      way.toggleAttribute("data-selected", !!way.dataset.ends?.split(" ").includes(number ?? ""));
    }
    for (const card of all("[data-card]", section)) card.hidden = card.dataset.card !== number;
  }

  /** @param {HTMLElement} place */
  function flyTo(place) {
    select(place);
    look({ x: Number(place.dataset.x), y: Number(place.dataset.y), zoom: Math.max(camera.zoom, 0.9) });
  }

  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { left, top, width, height } = frame.getBoundingClientRect();
    zoomBy(Math.exp(-event.deltaY / 400), event.clientX - left - width / 2, event.clientY - top - height / 2);
  });

  /** @type {PointerEvent | undefined} */
  let lastPointer;
  frame.onpointerdown = (event) => {
    const place = /** @type {Element} */ (event.target).closest("[data-place]");
    if (place) select(/** @type {HTMLElement} */ (place));
    frame.setPointerCapture(event.pointerId);
    lastPointer = event;
  };
  frame.onpointermove = (event) => {
    if (
      !lastPointer ||
      !frame.hasPointerCapture(event.pointerId) ||
      event.pointerId !== lastPointer.pointerId
    )
      return;
    panBy(lastPointer.clientX - event.clientX, lastPointer.clientY - event.clientY);
    lastPointer = event;
  };

  frame.onkeydown = (event) => {
    const step = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    panBy(step[0], step[1]);
  };

  onAction("zoom", (control) => zoomBy(Number(control.dataset.by)), section);
  onAction("fit", () => look({ x: mapWidth / 2, y: mapHeight / 2, zoom: wholeZoom() }), section);
  onAction(
    "show",
    (control) => {
      flyTo(places[Number(control.dataset.number)]);
      frame.scrollIntoView({ block: "nearest" });
    },
    section,
  );

  const finder = /** @type {HTMLInputElement} */ (one("[data-search]", section));
  let matchNumber = 0;

  function showMatch() {
    const wanted = finder.value.trim().toLowerCase();
    const matches = places.filter((place) => wanted && place.dataset.name?.toLowerCase().includes(wanted));
    const marked = new Set(matches);
    for (const place of places) place.toggleAttribute("data-match", marked.has(place));
    matchNumber %= matches.length || 1;
    one("[data-matches]", section).textContent =
      wanted && (matches.length ? `${matchNumber + 1} of ${matches.length}` : "None");
    if (matches.length) flyTo(matches[matchNumber]);
  }

  finder.oninput = () => {
    matchNumber = 0;
    showMatch();
  };
  finder.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    matchNumber++;
    showMatch();
  };

  addEventListener("resize", () => look({}));
  select(places[0]);
  // A large story opens at its first chapter, at a size that can be read.
  if (wholeZoom() > 0.55) look({ zoom: wholeZoom() });
  else look({ zoom: 0.9, x: Number(places[0].dataset.x), y: frame.clientHeight / 1.8 });
}

all("[data-report]").forEach(offerMap);
