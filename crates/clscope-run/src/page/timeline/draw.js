// Draws the part of the timeline that is in view.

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
  return { text, faint, line, accent, kinds, onFailure: isDark ? "black" : "white" };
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
 * Of the events within one pixel it draws the first, and any that matters more than those before.
 * @param {Row} row
 */
function drawRow(row) {
  const { length, starts, ends, kinds, counts, top } = row;
  const [edge, last] = [PADDING + view.width, view.start + view.span];
  const drawnTo = [0, 0, 0];
  for (let at = firstFrom(row, view.start); at < length && starts[at] <= last; at++) {
    const kind = kinds[at];
    const { name, failed } = run.kinds[kind];
    const left = Math.floor(Math.max(PADDING, xOf(starts[at])));
    const right = Math.max(left + (failed ? 3 : 1), Math.floor(Math.min(edge, xOf(ends[at]))));
    const rank = isFound[kind] ? 1 + Number(failed) : 0;
    const from = Math.max(left, drawnTo[rank]);
    if (from >= right) {
      continue;
    }
    drawnTo.fill(right, 0, rank + 1);
    pen.fillStyle = isFound[kind] ? colours.kinds[kind] : colours.line;
    pen.fillRect(from, top, right - from - (right - from > 3 ? 1 : 0), ROW - 1);
    const letters = Math.floor((right - from - 8) / 7);
    if (letters > 2) {
      const label = counts[at] > 1 ? `${counts[at]} events` : name;
      pen.fillStyle = [colours.faint, colours.text, colours.onFailure][rank];
      const shown = label.length > letters ? `${label.slice(0, letters - 1)}…` : label;
      pen.fillText(shown, from + 4, top + ROW / 2, right - from - 8);
    }
  }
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
    pen.fillText(line.name, PADDING + 4, tops[index] + LABEL / 2);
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
