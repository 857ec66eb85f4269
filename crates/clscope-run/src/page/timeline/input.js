// Zooms, moves and chooses in the timeline, by mouse, touch and keyboard.

const SHORTEST_VIEW = 100;
const ZOOM_STEP = 2;

/**
 * @param {number} start
 * @param {number} span
 */
function show(start, span) {
  view.span = Math.min(Math.max(span, SHORTEST_VIEW), run.end);
  view.start = Math.min(Math.max(start, 0), run.end - view.span);
  const from = view.start ? moment(view.start, view.span / 100) : "the start";
  element("#range").textContent = `${duration(view.span)} from ${from}`;
  drawSoon();
}

/**
 * Keeps `time` where it is.
 * @param {number} factor
 * @param {number} time
 */
function zoom(factor, time = focalTime()) {
  const span = Math.max(view.span / factor, SHORTEST_VIEW);
  show(time - ((time - view.start) * span) / view.span, span);
}

/** The middle of the chosen event if that is in sight, or else of the view. */
function focalTime() {
  const time = chosen ? (spanOf(chosen).start + spanOf(chosen).end) / 2 : -1;
  return view.start <= time && time <= view.start + view.span ? time : view.start + view.span / 2;
}

/** @param {number} pixels */
function pan(pixels) {
  show(view.start + (pixels / view.width) * view.span, view.span);
}

/** @param {Choice | undefined} choice */
function choose(choice) {
  chosen = choice;
  tell(choice);
  const { start, end } = choice ? spanOf(choice) : { start: view.start, end: view.start };
  const isOutside = end < view.start || start > view.start + view.span;
  show(isOutside ? start - view.span / 2 : view.start, view.span);
}

function zoomToChoice() {
  if (chosen) {
    const { start, end } = spanOf(chosen);
    const span = Math.max(3 * (end - start), SHORTEST_VIEW);
    show((start + end - span) / 2, span);
  }
}

/** @param {number} direction */
function stepRow(direction) {
  const row = rows[chosen ? rows.indexOf(chosen.row) + direction : 0];
  if (row) {
    choose(nearest(row, focalTime()));
  }
}

/**
 * Goes on in the next row where this one has no more that the search finds.
 * @param {number} direction
 */
function stepEvent(direction) {
  let number = chosen ? rows.indexOf(chosen.row) : 0;
  let index = chosen ? chosen.index + direction : 0;
  while (rows[number]) {
    const row = rows[number];
    if (index < 0 || index >= row.length) {
      number += direction;
      index = direction < 0 && rows[number] ? rows[number].length - 1 : 0;
    } else if (isFound[row.kinds[index]]) {
      return choose({ row, index });
    } else {
      index += direction;
    }
  }
}

/** @type {Map<string, () => void>} */
const KEYS = new Map([
  ["+", () => zoom(ZOOM_STEP)],
  ["=", () => zoom(ZOOM_STEP)],
  ["-", () => zoom(1 / ZOOM_STEP)],
  ["0", () => show(0, run.end)],
  ["ArrowLeft", () => pan(-view.width / 5)],
  ["ArrowRight", () => pan(view.width / 5)],
  ["ArrowUp", () => stepRow(-1)],
  ["ArrowDown", () => stepRow(1)],
  ["n", () => stepEvent(1)],
  ["p", () => stepEvent(-1)],
  ["Enter", zoomToChoice],
  ["Escape", () => choose(undefined)],
]);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = KEYS.get(event.key);
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    const row = chosen && chosen.row;
    action();
    if (chosen && chosen.row !== row) {
      scrollToRow(chosen.row);
    }
  }
}

/**
 * With many threads the timeline is higher than the window.
 * @param {Row} row
 */
function scrollToRow(row) {
  const offset = canvas.getBoundingClientRect().top + row.top - innerHeight / 2;
  if (Math.abs(offset) > innerHeight / 3) {
    scrollBy(0, offset);
  }
}

/** @param {WheelEvent} event */
function onWheel(event) {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
  if (!isSideways && !event.ctrlKey && !event.metaKey) {
    return;
  }
  event.preventDefault();
  if (isSideways) {
    pan(event.deltaX * unit);
  } else {
    zoom(ZOOM_STEP ** ((-event.deltaY * unit) / 200), timeOf(event.offsetX));
  }
}

/**
 * Where each pointer that is down was last seen.
 * @type {Map<number, number>}
 */
const pointers = new Map();
let travelled = 0;

/** @param {PointerEvent} event */
function onPointerDown(event) {
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, event.offsetX);
  canvas.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const [before, x] = [pointers.get(event.pointerId), event.offsetX];
  if (before === undefined) {
    return tell(under(event) || chosen);
  }
  const other = [...pointers].find(([id]) => id !== event.pointerId);
  pointers.set(event.pointerId, x);
  travelled += Math.abs(x - before);
  if (!other) {
    pan(before - x);
  } else if (Math.min(Math.abs(x - other[1]), Math.abs(before - other[1])) > SLACK) {
    zoom(Math.abs((x - other[1]) / (before - other[1])), timeOf(other[1]));
  }
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  if (pointers.delete(event.pointerId) && travelled < SLACK) {
    choose(under(event));
  }
}

/** @param {Event} event From the page's search, with its test of a text. */
function onFilter(event) {
  const matches = /** @type {CustomEvent<(text: string) => boolean>} */ (event).detail;
  isFound = run.kinds.map(({ name, detail }) => matches(`${name}\n${detail}`));
  drawSoon();
}

/** @param {MouseEvent} event On the page, perhaps on a kernel's name in a table. */
function onClick(event) {
  const link = /** @type {Element} */ (event.target).closest("a[data-kernel]");
  const launch = link instanceof HTMLElement && longestLaunch(link.dataset.kernel, link.dataset.shape);
  if (launch) {
    event.preventDefault();
    choose(launch);
    zoomToChoice();
    canvas.focus({ preventScroll: true });
    scrollToRow(launch.row);
  }
}

function onResize() {
  view.width = Math.max(1, canvas.clientWidth - 2 * PADDING);
  drawSoon();
}

canvas.addEventListener("keydown", onKey);
canvas.addEventListener("wheel", onWheel, { passive: false });
canvas.addEventListener("pointerdown", onPointerDown);
canvas.addEventListener("pointermove", onPointerMove);
canvas.addEventListener("pointerup", onPointerUp);
canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("pointerleave", () => tell(chosen));
canvas.addEventListener("dblclick", zoomToChoice);
element("#zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
element("#zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));
element("#zoom-all").addEventListener("click", () => show(0, run.end));
document.addEventListener("click", onClick);
document.addEventListener("filter", onFilter);
document.addEventListener("theme", () => {
  colours = readColours();
  drawSoon();
});

element("#timeline .chart").hidden = true;
element("#timeline .live").hidden = false;
document.querySelectorAll("#keys, #longest").forEach((hint) => hint.removeAttribute("hidden"));
canvas.style.height = `${height}px`;
new ResizeObserver(onResize).observe(canvas);
onResize();
choose(undefined);
