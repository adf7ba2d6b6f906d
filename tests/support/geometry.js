// An expression for a function that lists what is wrong with the layout of an element, in words.
(root) => {
  const SLACK = 1.5;
  const faults = [];
  const frame = root.getBoundingClientRect();
  const width = document.documentElement.clientWidth;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("svg *, option, textarea *");
  const nameOf = (element) =>
    (element.ariaLabel ?? (element.textContent.trim() || element.tagName)).slice(0, 40);
  const ancestorsOf = (element) =>
    element === root ? [root] : [element, ...ancestorsOf(element.parentElement)];
  const isForEarsOnly = (element) =>
    ancestorsOf(element).some((one) => getComputedStyle(one).clipPath === "inset(50%)");

  const isOnPicture = (element, picture) => element.closest("[data-areas]") === picture.parentElement;

  /** Every word and control on show. */
  const pieces = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element) || isForEarsOnly(element)) continue;
    // A long title ends in an ellipsis on purpose, so what counts is its box.
    if (getComputedStyle(element).webkitLineClamp !== "none") {
      pieces.push({ element, name: nameOf(element), box: element.getBoundingClientRect() });
      continue;
    }
    for (const word of node.data.matchAll(/[^\s-]+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 1);
      const length = boxes.reduce((sum, box) => sum + box.width, 0);
      const lines = new Set(boxes.map((box) => Math.round(box.top))).size;
      const isCapital = boxes.length === 2 && boxes[0].bottom > boxes[1].top + boxes[1].height / 2;
      if (lines > 1 && !isCapital && length < frame.width * 0.6)
        faults.push(`"${word[0]}" is broken across lines`);
      for (const { left, right, top, bottom, height } of boxes) {
        // A line's box is taller than its letters.
        const margin = getComputedStyle(element).writingMode.startsWith("vertical") ? 0 : height / 5;
        pieces.push({
          element,
          name: word[0],
          box: { left, right, top: top + margin, bottom: bottom - margin },
        });
      }
    }
  }
  for (const element of root.querySelectorAll("button, input, select, textarea, summary, img, meter")) {
    if (!isShown(element)) continue;
    const box = element.getBoundingClientRect();
    pieces.push({ element, name: nameOf(element), box, isControl: true });
    if (!element.matches("img, meter") && Math.min(box.width, box.height) < 23.5) {
      faults.push(`"${nameOf(element)}" is under 24 px`);
    }
    if (element.matches("select") && box.width < element.parentElement.clientWidth - SLACK) {
      const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {
        font: getComputedStyle(element).font,
      });
      const longest = Math.max(...[...element.options].map(({ text }) => pen.measureText(text).width));
      if (longest > box.width - 16) faults.push(`"${nameOf(element)}" is clipped, with room to spare`);
    }
    if (
      element.matches("input[type=text]") &&
      box.height < Number.parseFloat(getComputedStyle(element).fontSize) * 1.2
    ) {
      faults.push(`"${nameOf(element)}" is lower than its text`);
    }
  }

  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  if (frame.left < -SLACK || frame.right > width + SLACK) faults.push("it runs off the window");
  for (const { element, name, box } of pieces) {
    const control = element.closest("button, summary");
    const around = ancestorsOf(element).filter((one) => getComputedStyle(one).overflowX !== "visible");
    if (element.closest("[data-enlarged], .table")) continue;
    // A wide crossword scrolls in its frame, so a square has to fit the grid, and the frame all else.
    const scroller = element.closest(".squares-frame");
    for (const outer of [root, ...around, ...(control ? [control] : [])]) {
      const isScrolled = outer === scroller && getComputedStyle(outer).overflowX === "auto";
      const { left, right } = (isScrolled ? outer.firstElementChild : outer).getBoundingClientRect();
      const inner =
        scroller && outer !== scroller && outer.contains(scroller) ? scroller.getBoundingClientRect() : box;
      if (inner.left < left - SLACK || inner.right > right + SLACK)
        faults.push(`"${name}" sticks out sideways`);
    }
  }

  pieces.sort((a, b) => a.box.top - b.box.top);
  pieces.forEach((one, index) => {
    for (let next = index + 1; pieces[next]?.box.top < one.box.bottom - SLACK; next++) {
      const other = pieces[next];
      const isInside = [
        [one, other],
        [other, one],
      ].some(([a, b]) => a.isControl && (a.element.contains(b.element) || isOnPicture(b.element, a.element)));
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      // The time stands on the face of its own button.
      const isClock = [one, other].some(({ element }) => element.matches("[data-timer] + button"));
      const isItsFace = isClock && one.element.parentElement === other.element.parentElement;
      // A crossword's squares scroll under its clue, as the page does under the bar.
      const isUnderTheClue = [".current-clue", ".squares"].every((part) =>
        [one, other].some(({ element }) => element.closest(part)),
      );
      if (across > SLACK && !isInside && !isItsFace && !isUnderTheClue)
        faults.push(`"${one.name}" overlaps "${other.name}"`);
    }
  });

  // A grid's cell is named "row, column: mark". Those must be the headings that the eye finds for it.
  const headings = (scope) =>
    [...root.querySelectorAll(`[scope="${scope}"] > span`)]
      .filter(isShown)
      .map((heading) => ({ text: heading.textContent, box: heading.getBoundingClientRect() }));
  const [rows, columns] = [headings("row"), headings("col")];
  for (const cell of [...root.querySelectorAll("[data-cell]")].filter(isShown)) {
    const box = cell.getBoundingClientRect();
    const isLevel = ({ top, bottom }) => Math.abs((top + bottom - box.top - box.bottom) / 2) < 3;
    const isPlumb = ({ left, right }) => Math.abs((left + right - box.left - box.right) / 2) < 3;
    const row =
      rows.find((one) => isLevel(one.box)) ?? rows.findLast((one) => Math.abs(one.box.bottom - box.top) < 3);
    const column = columns.find((one) => isPlumb(one.box));
    if (!cell.ariaLabel.startsWith(`${row?.text}, ${column?.text}:`))
      faults.push(`"${nameOf(cell)}" is out of line`);
  }
  return [...new Set(faults)].slice(0, 8);
};
