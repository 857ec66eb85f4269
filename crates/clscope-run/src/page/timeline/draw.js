// Draws the part of the timeline that is in view.

/** A narrower event only adds to the shade of its pixels. */
const NARROWEST = 3;
/** The line that shows where a row has any event, however short. */
const UNDERLINE = 2;

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let colours = readColours();
let isDrawPending = false;

/** @param {string} name */
function isCall(name) {
  return /^cl[A-Z]/.test(name);
}

/** Spreads the hues by the golden ratio, kernels first. Red is kept for failures. */
function huesOfNames() {
  const names = [...new Set(run.kinds.map(({ name }) => name))];
  names.sort((a, b) => Number(isCall(a)) - Number(isCall(b)));
  return new Map(names.map((name, index) => [name, 65 + 260 * ((0.7 + 0.618 * index) % 1)]));
}

/** A canvas knows nothing of the stylesheet's variables. */
function readColours() {
  const [text, faint, line, accent, bad] = ["text", "faint", "line", "accent", "bad"].map((name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  });
  const isDark = document.documentElement.dataset.theme === "dark";
  const hues = huesOfNames();
  const kinds = run.kinds.map(({ name, failed }) => {
    const chroma = isCall(name) ? 0.05 : 0.11;
    return failed ? bad : `oklch(${isDark ? 0.5 : 0.8} ${chroma} ${hues.get(name)})`;
  });
  return { text, faint, line, accent, bad, kinds, onFailure: isDark ? "black" : "white" };
}

function drawRuler() {
  const least = Math.max(1, (110 * view.span) / view.width);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= least) || 10);
  for (let tick = Math.ceil(view.start / step); tick * step <= view.start + view.span; tick++) {
    const x = Math.round(xOf(tick * step));
    pen.fillStyle = colours.line;
    pen.fillRect(x, 0, 1, height);
    pen.fillStyle = colours.faint;
    pen.fillText(tick ? moment(tick * step, step) : "0", x + 4, RULER / 2);
  }
}

/**
 * What the search rejects matters least, and a failure most.
 * @param {number} kind
 */
function rankOf(kind) {
  return isFound[kind] ? 1 + Number(run.kinds[kind].failed) : 0;
}

/** @param {number} kind */
function colourOf(kind) {
  return isFound[kind] ? colours.kinds[kind] : colours.line;
}

/**
 * @param {Row} row
 * @param {number} at The event's index.
 * @param {number} left
 * @param {number} width
 * @param {number} density The share of its time that is not between merged events.
 */
function drawBox({ kinds, counts, top }, at, left, width, density) {
  pen.fillStyle = colourOf(kinds[at]);
  drawShade(left, top, width - 1, density);
  const letters = Math.floor((width - 8) / 7);
  if (letters > 2) {
    const label = counts[at] > 1 ? `${counts[at]} events` : run.kinds[kinds[at]].name;
    pen.fillStyle = [colours.faint, colours.text, colours.onFailure][rankOf(kinds[at])];
    const shown = label.length > letters ? `${label.slice(0, letters - 1)}…` : label;
    pen.fillText(shown, left + 4, top + ROW / 2, width - 8);
  }
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} used
 */
function drawShade(left, top, width, used) {
  if (used < 1) {
    pen.fillRect(left, top + ROW - 1 - UNDERLINE, width, UNDERLINE);
  }
  pen.globalAlpha = Math.min(used, 1);
  pen.fillRect(left, top, width, ROW - 1);
  pen.globalAlpha = 1;
}

/**
 * Each pixel's shade is the share of its time that narrow events fill. Its colour is that of the one
 * that matters most, or else of the longest. A failure is always drawn in full.
 * @param {Row} row
 */
function drawRow(row) {
  const { length, starts, ends, kinds, idles, top } = row;
  const [edge, last] = [PADDING + view.width, view.start + view.span];
  const [used, weights, owners] = [0, 0, -1].map((it) => new Float64Array(Math.ceil(edge) + 1).fill(it));
  const failures = new Set();
  for (let at = firstFrom(row, view.start); at < length && starts[at] <= last; at++) {
    const [left, right] = [Math.max(PADDING, xOf(starts[at])), Math.min(edge, xOf(ends[at]))];
    const rank = rankOf(kinds[at]);
    const density = rank === 2 ? 1 : 1 - idles[at] / Math.max(1, ends[at] - starts[at]);
    if (right - left >= NARROWEST) {
      drawBox(row, at, Math.round(left), Math.round(right) - Math.round(left), density);
    } else if (rank === 2) {
      failures.add(Math.floor(left));
    } else {
      for (let x = Math.floor(left); x <= right; x++) {
        const covered = (Math.min(right, x + 1) - Math.max(left, x)) * density;
        used[x] += covered;
        if (rank + covered >= weights[x]) {
          [weights[x], owners[x]] = [rank + covered, kinds[at]];
        }
      }
    }
  }
  owners.forEach((kind, x) => {
    if (kind >= 0) {
      pen.fillStyle = colourOf(kind);
      drawShade(x, top, 1, used[x]);
    }
  });
  pen.fillStyle = colours.bad;
  failures.forEach((x) => pen.fillRect(x, top, NARROWEST, ROW - 1));
}

/**
 * @param {Line} line
 * @param {number} top
 */
function drawMemory({ samples, end }, top) {
  const peak = samples.reduce((most, [, bytes]) => Math.max(most, bytes), 1);
  /** @param {number} time */
  const within = (time) => Math.min(Math.max(PADDING, xOf(time)), PADDING + view.width);
  pen.beginPath();
  let y = top + MEMORY;
  for (const [time, bytes] of [...samples, [end, 0]]) {
    pen.lineTo(within(time), y);
    y = top + MEMORY * (1 - bytes / peak);
    pen.lineTo(within(time), y);
  }
  pen.fillStyle = colours.accent;
  pen.globalAlpha = 0.4;
  pen.fill();
  pen.globalAlpha = 1;
}

/**
 * Frames an event and its partner, and joins the two.
 * @param {Choice} choice
 */
function drawChoice(choice) {
  const partner = partnerOf(choice);
  pen.strokeStyle = colours.text;
  pen.beginPath();
  for (const each of partner ? [choice, partner] : [choice]) {
    const { start, end } = spanOf(each);
    const [left, right] = [Math.max(xOf(start), -2), Math.min(xOf(end), canvas.clientWidth + 2)];
    pen.lineWidth = each === choice ? 2 : 1;
    if (left <= right) {
      pen.strokeRect(left - 1, each.row.top - 1, right - left + 2, ROW + 1);
    }
    pen.lineTo(xOf(start), each.row.top + ROW / 2);
  }
  pen.stroke();
}

function draw() {
  isDrawPending = false;
  // Browsers refuse a canvas that is much higher than this.
  const scale = Math.min(devicePixelRatio, 16000 / height);
  canvas.width = Math.round(canvas.clientWidth * scale);
  canvas.height = Math.round(height * scale);
  pen.scale(scale, scale);
  pen.font = `12px ${getComputedStyle(canvas).fontFamily}`;
  pen.textBaseline = "middle";
  drawRuler();
  run.lines.forEach((line, index) => {
    pen.fillStyle = colours.text;
    pen.fillText(line.name + line.usage, PADDING + 4, tops[index] + LABEL / 2);
    if (line.role === "memory") {
      drawMemory(line, tops[index] + LABEL);
    }
  });
  rows.forEach(drawRow);
  if (chosen) {
    drawChoice(chosen);
  }
}

function drawSoon() {
  if (!isDrawPending) {
    isDrawPending = true;
    requestAnimationFrame(draw);
  }
}
