// When each piece and zone changed, over the whole run.

/** What happened in one of a piece's changes, in a few words. @param {Piece} piece @param {number} index from 1 */
function happened(piece, index) {
  const before = changeOf(piece, index - 1), now = changeOf(piece, index), by = now.by && ` by ${now.by}`, words = [];
  const switched = now.enabled ? "enabled" : "disabled";
  if (now.event === "broken") words.push(`broken${by}${now.enabled ? ", and enabled again" : ""}`);
  else if (now.event === "switched") words.push(`${switched}${by}`);
  else if (now.enabled !== before.enabled) words.push(now.broken ? "broken" : switched);
  else if (now.event === "hit" || now.health !== before.health) words.push(`hit${by}, ${now.health} left`);
  if (now.moving !== before.moving) words.push(now.moving ? "started" : "stopped");
  if (now.count !== before.count) words.push(now.count ? `${now.count} inside` : "empty");
  return words.join(", ") || "changed";
}

class LevelTimeline {
  static mostRows = 8;
  canvas = element("level-timeline", HTMLCanvasElement);
  scroller = element("level-rows", HTMLElement);
  /** The pieces that change. Those that are switched or broken come first, and then the earliest. */
  rows = pieces.filter((piece) => piece.changes.length > 1)
    .map((piece) => ({ piece, switches: piece.changes.some((_, i) => ["switched", "broken"].includes(changeOf(piece, i).event)) }))
    .sort((a, b) => +b.switches - +a.switches || a.piece.changes[1][0] - b.piece.changes[1][0]).map(({ piece }) => piece);

  constructor() {
    // Only the rows in sight are drawn, on a canvas that stays put while an empty block scrolls.
    const height = (Math.min(this.rows.length, LevelTimeline.mostRows) + 1) * Timeline.row;
    this.canvas.style.height = this.scroller.style.height = `${height}px`;
    element("level-extent", HTMLElement).style.height = `${(this.rows.length + 1) * Timeline.row}px`;
    this.scroller.hidden = !this.rows.length;
  }

  /** Pixels a tick. */
  scale = () => (this.canvas.clientWidth - Timeline.gutter - 8) / run.ticks;
  /** @param {number} tick */
  x = (tick, scale = this.scale()) => Timeline.gutter + (Math.max(tick, firstTick) - firstTick) * scale;
  topRow = () => Math.round(this.scroller.scrollTop / Timeline.row);

  /** The piece, the tick and any change at a pixel. A change that is near takes the tick to its own. @param {Point} pixel */
  at([x, y]) {
    const piece = y < Timeline.row ? undefined : this.rows[this.topRow() + Math.floor(y / Timeline.row) - 1];
    const tick = Math.floor(firstTick + (x - Timeline.gutter) / this.scale()), reach = 7;
    if (!piece) return { tick };
    /** @param {number} index */
    const gap = (index) => Math.abs(this.x(piece.changes[index][0] + 0.5) - x);
    const before = rowAt(piece.changes, tick);
    const [index] = [before, before + 1].filter((i) => i > 0 && i < piece.changes.length && gap(i) <= reach).sort((a, b) => gap(a) - gap(b));
    return { piece, index, tick: index ? piece.changes[index][0] : tick };
  }

  /** Scrolls a piece's row into sight, if it has one. @param {Piece} piece */
  reveal(piece) {
    const row = this.rows.indexOf(piece), top = this.topRow();
    if (row >= 0 && (row < top || row >= top + LevelTimeline.mostRows)) this.scroller.scrollTop = row * Timeline.row;
  }

  draw() {
    if (!this.rows.length) return;
    const pen = freshPen(this.canvas), { gutter, row } = Timeline, width = this.canvas.clientWidth, height = this.canvas.clientHeight;
    write(pen, "Tick", [0, row / 2], "left", "quiet");
    const step = Math.max(1, roundStep(60 / this.scale())), top = this.topRow();
    for (let tick = Math.ceil(firstTick / step) * step; tick <= lastTick; tick += step) {
      line(pen, [[this.x(tick), 4], [this.x(tick), height]], "line");
      write(pen, `${tick}`, [this.x(tick) + 3, row / 2], "left", "quiet");
    }
    this.rows.slice(top, top + LevelTimeline.mostRows).forEach((piece, i) => {
      const y = (i + 1.5) * row;
      line(pen, [[0, y - row / 2], [width, y - row / 2]], "line");
      write(pen, fitted(pen, `${piece === focused.chosen ? "▸ " : ""}${piece.name}`, gutter - 12), [0, y]);
      this.drawRow(pen, piece, y);
    });
    pen.beginPath();
    pen.rect(this.x(viewer.tick), 0, this.scale(), height);
    paint(pen, { colour: "ink", fill: 0.25 }, 0.5);
  }

  /** Draws a bar for each state in the look that the views give it, and then the marks. @param {Pen} pen @param {Piece} piece @param {number} y */
  drawRow(pen, piece, y) {
    const kind = zones.has(piece) ? "zone" : platforms.has(piece) ? "platform" : "solid", scale = this.scale();
    const starts = [];
    for (let index = 0; index < piece.changes.length; index++) {
      const x = this.x(piece.changes[index][0], scale), last = starts.length - 1;
      if (last > 0 && x - starts[last].x < 2) starts[last].index = index; // a busy row has a bar for every 2 pixels
      else starts.push({ x, index });
    }
    starts.forEach(({ x, index }, n, all) => {
      const state = changeOf(piece, index), right = all[n + 1]?.x ?? this.x(lastTick + 1, scale);
      const look = pieceLook(piece, kind, state), start = x + (state.event ? 12 : 4);
      pen.beginPath();
      pen.rect(x, y - 8, right - x, 16);
      if (right > x) paint(pen, { ...look, width: 1, fill: look.fill * 0.7 });
      const text = !state.enabled ? (state.broken ? "broken" : "disabled") : kind === "zone" ? (state.count ? `${state.count} inside` : "empty")
        : kind === "platform" ? (state.moving ? "running" : "waiting") : piece.maxHealth ? `${state.health}/${piece.maxHealth}` : "enabled";
      if (right - start > 20) write(pen, fitted(pen, text, right - start - 6), [start, y], "left", state.enabled ? "ink" : "quiet");
    });
    let free = -Infinity;
    piece.changes.forEach((_, index) => {
      const { tick, event, enabled } = changeOf(piece, index), x = this.x(tick + 0.5, scale);
      if (!event || x < free) return;
      if (event !== "hit") free = x + 2;
      if (event === "broken") for (const lean of [-5, 5]) line(pen, [[x - 5, y - lean], [x + 5, y + lean]], "bad", 2);
      else if (event === "switched") {
        marker(pen, [x, y], 4);
        paint(pen, { colour: "ink", fill: enabled ? 1 : 0, width: 1.5 });
      }
    });
  }
}

const levelTimeline = new LevelTimeline(), pieceChooser = element("piece", HTMLSelectElement);

function showLevel() {
  const piece = focused.pointed ?? focused.chosen;
  levelTimeline.draw();
  pieceChooser.selectedIndex = focused.chosen ? pieces.indexOf(focused.chosen) + 1 : 0;
  Object.assign(element("piece-state", HTMLElement), {
    className: piece ? "" : "quiet", textContent: piece ? describePiece(piece) : "Point at a piece or a zone for its state, or click to keep it here.",
  });
}

/** Goes to the nearest change, of the chosen piece or else of any. @param {number} direction 1 or -1 */
function seekChange(direction) {
  const ticks = (focused.chosen ? [focused.chosen] : levelTimeline.rows).flatMap(({ changes }) => {
    const index = direction > 0 ? rowAt(changes, viewer.tick) + 1 : rowAt(changes, viewer.tick - 1);
    return index > 0 && index < changes.length ? [changes[index][0] * direction] : [];
  });
  if (ticks.length) seek(Math.min(...ticks) * direction);
}

/** Chooses a piece, and brings it into the views if it is out of sight or too small to make out. @param {Piece | undefined} piece */
function goToPiece(piece) {
  focused.chosen = piece;
  if (!piece) return;
  levelTimeline.reveal(piece);
  const { low, high } = boundsOf(shapesOf.get(piece)?.flatMap((shape) => placed(shape).corners) ?? []);
  const size = Math.hypot(...moved(high, low, -1)); // m
  if (!size) return;
  for (const view of views) {
    if (size * view.scale < 12) view.zoom(40 / (size * view.scale));
    else if (view.named.some(({ shape }) => shape.piece === piece)) continue;
    follow.checked = false;
    view.centre = moved(low, high).map((sum) => sum / 2);
  }
}

function listenToLevel() {
  const { canvas, scroller, rows } = levelTimeline, said = element("level-pointed", HTMLElement);
  said.textContent = rows.length ? `${rows.length} of ${pieces.length} named pieces and zones change in this run.` : "No piece or zone changes in this run.";
  if (rows.length > LevelTimeline.mostRows) said.textContent += " Scroll for more rows.";
  const summary = said.textContent;
  pieceChooser.append(...pieces.map((piece) => withText("option", piece.name)));
  on(pieceChooser, "change", () => goToPiece(pieces[pieceChooser.selectedIndex - 1]));
  on(element("earlier-change", HTMLButtonElement), "click", () => seekChange(-1));
  on(element("later-change", HTMLButtonElement), "click", () => seekChange(1));
  scroller.addEventListener("scroll", () => levelTimeline.draw());
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    canvas.addEventListener(type, (event) => {
      const { piece, index, tick } = levelTimeline.at([event.offsetX, event.offsetY]);
      said.textContent = piece && index ? `${piece.name} on tick ${tick}: ${happened(piece, index)}` : summary;
      if (!event.buttons) return;
      if (event.offsetX >= Timeline.gutter - 4) seek(tick);
      if (type === "pointerdown" && piece) goToPiece(piece);
      render();
    });
  }
  /** @param {Piece | undefined} piece */
  const pointAt = (piece) => {
    if (piece === focused.pointed) return;
    focused.pointed = piece;
    render();
  };
  for (const view of views) {
    view.canvas.addEventListener("pointermove", (event) => pointAt(event.buttons ? undefined : pieceAt(view, [event.offsetX, event.offsetY])));
    view.canvas.addEventListener("pointerleave", () => pointAt(undefined));
  }
}

/** Chooses the piece at a pixel, or none. @param {View} view @param {Point} pixel */
function clickPiece(view, pixel) {
  focused.chosen = pieceAt(view, pixel);
  if (focused.chosen) levelTimeline.reveal(focused.chosen);
}
