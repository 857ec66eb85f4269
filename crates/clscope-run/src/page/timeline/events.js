// The timeline's events, which charts.rs writes: where each lies, and what to say of it. Times are
// in nanoseconds, and lengths in CSS pixels. The files of this folder are joined into one module.

/**
 * @typedef {{track: number, start: number, length: number}} Longest
 * @typedef {{name: string, detail: string, failed: boolean, longest: Longest}} Kind
 * @typedef {{track: number, name: string, usage: string, role: string, end: number}} Track
 * @typedef {Track & {rows: number[][], samples: number[][]}} Line
 * @typedef {{line: Line, top: number} & ReturnType<typeof unpack>} Row
 * @typedef {{row: Row, index: number}} Choice
 */

const RULER = 26;
const LABEL = 20;
const ROW = 20;
const MEMORY = 48;
const GAP = 8;
const PADDING = 12;
/** A pointer that moves less than this has clicked, and hits what is this near. */
const SLACK = 4;

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("#timeline canvas"));

/** @type {{end: number, kinds: Kind[], lines: Line[]}} */
const run = JSON.parse(element("#timeline").dataset.events || "");
const { rows, tops, height } = layOut();

const view = { start: 0, span: run.end, width: 1 };
/** @type {Choice | undefined} */
let chosen;
/** For each kind, whether the search finds it. */
let isFound = run.kinds.map(() => true);

/**
 * Typed arrays keep half a million events quick to draw.
 * @param {number[]} numbers
 */
function unpack(numbers) {
  const length = numbers.length / 6;
  const [starts, ends, kinds, counts, idles, links] = [0, 1, 2, 3, 4, 5].map((field) =>
    new Float64Array(length).map((_, index) => numbers[6 * index + field]),
  );
  // They come as gaps and lengths.
  for (let index = 0; index < length; index++) {
    starts[index] += index ? ends[index - 1] : 0;
    ends[index] += starts[index];
  }
  return { length, starts, ends, kinds, counts, idles, links };
}

function layOut() {
  /** @type {Row[]} */
  const rows = [];
  const tops = [];
  let y = RULER;
  for (const line of run.lines) {
    tops.push(y);
    y += LABEL;
    // A call stands above those that it encloses.
    for (const numbers of [...line.rows].reverse()) {
      rows.push({ line, top: y, ...unpack(numbers) });
      y += ROW;
    }
    y += GAP + (line.role === "memory" ? MEMORY : 0);
  }
  return { rows, tops, height: y };
}

// Words

/** @param {number} time */
function unitOf(time) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(time, 1)) / 3));
  return { size: 1000 ** power, name: ["ns", "us", "ms", "s"][power] };
}

/** @param {number} time */
function duration(time) {
  const { size, name } = unitOf(time);
  return `${Number((time / size).toPrecision(3))} ${name}`;
}

/**
 * A moment, with the digits that tell it from one that is `step` away.
 * @param {number} time
 * @param {number} step
 */
function moment(time, step) {
  const { size, name } = unitOf(Math.max(time, step));
  return `${(time / size).toFixed(Math.max(0, Math.ceil(Math.log10(size / step))))} ${name}`;
}

/** @param {Choice} choice */
function describe(choice) {
  const { row, index } = choice;
  const [{ start, end }, count] = [spanOf(choice), row.counts[index]];
  const { name, detail } = run.kinds[row.kinds[index]];
  const what = count > 1 ? `${count} events, among them ${name}` : name;
  const when = `${duration(end - start)} at ${moment(start, Math.max(1, (end - start) / 10))}`;
  const call = row.line.role === "queue" ? partnerOf(choice) : undefined;
  const wait = call && `${duration(Math.max(0, start - spanOf(call).start))} after its call`;
  return [what, detail, when, wait, row.line.name].filter(Boolean).join(" · ");
}

/** @param {Choice | undefined} choice */
function tell(choice) {
  element("#selection").textContent = choice ? describe(choice) : "No event is chosen.";
}

// Finding events

/** @param {Choice} choice */
const spanOf = ({ row, index }) => ({ start: row.starts[index], end: row.ends[index] });
/** @param {number} time */
const xOf = (time) => PADDING + ((time - view.start) / view.span) * view.width;
/** @param {number} x */
const timeOf = (x) => view.start + ((x - PADDING) / view.width) * view.span;

/**
 * The index of the first event that ends no earlier than `time`.
 * @param {Row} row
 * @param {number} time
 */
function firstFrom({ ends }, time) {
  let [low, high] = [0, ends.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = ends[middle] < time ? [middle + 1, high] : [low, middle];
  }
  return low;
}

/**
 * @param {Row} row
 * @param {number} time
 * @returns {Choice}
 */
function nearest(row, time) {
  const index = firstFrom(row, time);
  const isBefore =
    index === row.length || (index > 0 && time - row.ends[index - 1] < row.starts[index] - time);
  return { row, index: isBefore ? index - 1 : index };
}

/**
 * A kernel's longest launch, with any sizes or with these.
 * @param {string | undefined} kernel
 * @param {string | undefined} shape
 */
function longestLaunch(kernel, shape) {
  const kinds = run.kinds.filter(({ name }) => name === kernel);
  const ofShape = kinds.filter(({ detail }) => detail === shape);
  const all = (ofShape.length > 0 ? ofShape : kinds).map(({ longest }) => longest);
  const [launch] = all.sort((a, b) => b.length - a.length);
  const row = launch && rows.find(({ line }) => line.track === launch.track);
  return row && nearest(row, launch.start + launch.length / 2);
}

/** @param {MouseEvent} event */
function under({ offsetX: x, offsetY: y }) {
  const row = rows.find(({ top }) => top <= y && y < top + ROW);
  const choice = row && nearest(row, timeOf(x));
  const span = choice && spanOf(choice);
  return span && xOf(span.start) - SLACK <= x && x <= xOf(span.end) + SLACK ? choice : undefined;
}

/**
 * The command that a call enqueued, or the other way round.
 * @param {Choice} choice
 * @returns {Choice | undefined}
 */
function partnerOf(choice) {
  const link = choice.row.links[choice.index];
  for (const row of rows.filter(({ line }) => link && line.role !== choice.row.line.role)) {
    const index = row.links.indexOf(link);
    if (index >= 0) {
      return { row, index };
    }
  }
  return undefined;
}
