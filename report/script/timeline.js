// The selected actor's frame data.

/** The kinds of lane, from the top, with their titles and colours. @type {Record<string, [string, string]>} */
const laneKinds = {
  hold: ["Hold", "solid"], press: ["Press", "ink"], action: ["Action", "c0"], active: ["Hit window", "bad"], cancel: ["Cancel window", "c2"],
  defence: ["Defence window", "c5"], guard: ["Protected", "c5"], dealt: ["Damage dealt", "c1"], taken: ["Damage taken", "bad"],
  defended: ["Defended", "c2"], status: ["", "c3"], effect: ["Effect", "c5"], summon: ["Summons", "c1"],
  zone: ["In zone", "c2"], piece: ["Hit a piece", "c1"], switch: ["Set off", "c3"],
  product: ["Products", "c4"], cooldown: ["Cooldown", "c4"], character: ["Became", "c0"], crouch: ["Crouch", "solid"], mode: ["Mode", "solid"],
};
const laneOrder = Object.keys(laneKinds);

/** @param {Lane} lane */
const laneTitle = (lane) => `${laneKinds[lane.kind][0]} ${lane.name}`.trim();

/** @param {Lane} lane @param {Lane["bars"][0]} bar */
function describeBar(lane, [from, to, label, note]) {
  const [what, how] = [run.words[label], run.words[note]];
  if (lane.kind === "press") {
    const fate = how === "started" ? `started ${what}` : how === "dropped" ? `dropped (${what})` : what;
    return `${lane.name} pressed on tick ${from}: ${fate} on tick ${to}`;
  }
  const ticks = from === to ? `tick ${from}` : `ticks ${from} to ${to} (${to - from + 1})`;
  return `${laneTitle(lane)}: ${what && `${what}, `}${ticks}${how && `, ${how}`}`;
}

class Timeline {
  static gutter = 140;
  static row = 22;
  canvas = element("timeline", HTMLCanvasElement);
  /** The ticks in sight. */
  first = firstTick;
  span = Math.min(run.ticks, 4 * run.tickRate);
  /** Pixels a tick. */
  scale = 1;

  lanes = () => (run.actors[viewer.actor]?.lanes ?? []).filter((lane) => lane.bars)
    .sort((a, b) => laneOrder.indexOf(a.kind) - laneOrder.indexOf(b.kind));
  /** @param {number} tick */
  x = (tick) => Timeline.gutter + (tick - this.first) * this.scale;
  /** @param {number} index of a lane */
  y = (index) => (index + 1.5) * Timeline.row;
  /** @param {number} x */
  tickAt = (x) => Math.floor(this.first + (x - Timeline.gutter) / this.scale);

  /** @param {number} factor */
  zoom(factor) {
    const span = clamp(this.span / factor, Math.min(20, run.ticks), run.ticks);
    this.first = viewer.tick - (viewer.tick - this.first) * span / this.span;
    this.span = span;
  }

  /** Says what is at a pixel. @param {Point} pixel */
  describe([x, y]) {
    const lane = this.lanes()[Math.floor(y / Timeline.row) - 1];
    const bars = lane?.bars.filter(([from, to]) => x >= this.x(from) - 4 && x <= this.x(to + 1) + 4) ?? [];
    return bars.slice(0, 3).map((bar) => describeBar(lane, bar)).join(" · ");
  }

  draw() {
    const lanes = this.lanes(), { gutter, row } = Timeline, height = (lanes.length + 1) * row;
    this.canvas.style.height = `${height}px`;
    const pen = freshPen(this.canvas), width = this.canvas.clientWidth;
    if (viewer.tick < this.first || viewer.tick > this.first + this.span) this.first = viewer.tick - this.span / 2;
    const kept = clamp(this.first, viewer.tick - this.span * 0.9, viewer.tick - this.span * 0.1);
    this.first = clamp(kept, firstTick, lastTick + 1 - this.span);
    this.scale = (width - gutter - 8) / this.span;
    write(pen, "Tick", [0, row / 2], "left", "quiet");
    lanes.forEach((lane, i) => {
      write(pen, fitted(pen, laneTitle(lane), gutter - 12), [0, this.y(i)]);
      line(pen, [[0, (i + 1) * row], [width, (i + 1) * row]], "line");
    });
    pen.beginPath();
    pen.rect(gutter - 5, 0, width, height);
    pen.clip();
    const step = Math.max(1, roundStep(50 / this.scale)), fine = this.scale >= 8 ? 1 : step;
    for (let tick = Math.ceil(this.first / fine) * fine; tick < this.first + this.span; tick += fine) {
      line(pen, [[this.x(tick), tick % step ? row : 4], [this.x(tick), height]], "line");
      if (tick % step === 0) write(pen, `${tick}`, [this.x(tick) + 3, row / 2], "left", "quiet");
    }
    const actionY = this.y(lanes.findIndex((lane) => lane.kind === "action"));
    lanes.forEach((lane, i) => lane.bars.forEach((bar, n) => {
      if (bar[1] < this.first - 1 || bar[0] > this.first + this.span) return;
      const next = Math.min(width, this.x(lane.bars[n + 1]?.[0] ?? Infinity));
      if (lane.kind === "press") this.drawPress(pen, bar, this.y(i), actionY, next);
      else this.drawBar(pen, lane, bar, this.y(i), next);
    }));
    const fullAt = run.actors[viewer.actor]?.fullAt;
    if (fullAt) write(pen, `No room for more after tick ${fullAt - 1}`, [Math.max(gutter, this.x(fullAt)) + 8, this.y(0)], "left", "bad");
    for (const tick of run.findings.filter((tick) => tick >= 0)) {
      trace(pen, [[this.x(tick + 0.5), 0], [this.x(tick + 0.5), height]], false);
      paint(pen, { colour: "bad", fill: 0, dashes: [4, 3], width: 2 });
    }
    pen.beginPath();
    pen.rect(this.x(viewer.tick), 0, this.scale, height);
    paint(pen, { colour: "ink", fill: 0.25 }, 0.5);
  }

  /** @param {Pen} pen @param {Lane} lane @param {Lane["bars"][0]} bar @param {number} y @param {number} next where the next bar starts */
  drawBar(pen, lane, [from, to, label, note], y, next) {
    const left = this.x(from), right = this.x(to + 1), start = Math.max(left, Timeline.gutter), text = run.words[label];
    pen.beginPath();
    pen.rect(left, y - 8, Math.max(1, right - left - 1), 16);
    const spare = lane.kind === "cancel" && run.words[note] !== "";
    paint(pen, { colour: laneKinds[lane.kind][1], fill: spare || text === "ground" ? 0.08 : 0.28, dashes: spare ? [3, 2] : [] });
    const inside = [`${text && `${text} · `}${to - from + 1}t`, text].find((text) => from < to && pen.measureText(text).width < right - start - 7);
    if (inside) write(pen, inside, [start + 4, y]);
    else if (next - right > right - start) write(pen, fitted(pen, text, next - right - 6), [right + 3, y]);
    else write(pen, fitted(pen, text, right - start - 6), [start + 4, y]);
  }

  /** @param {Pen} pen @param {Lane["bars"][0]} bar @param {number} y @param {number} actionY @param {number} next */
  drawPress(pen, [from, to, label, note], y, actionY, next) {
    const start = this.x(from + 0.5), end = this.x(to + 0.5), fate = run.words[note], ink = fate === "dropped" ? "bad" : "ink";
    line(pen, [[start, y], [end, y], ...(fate === "started" ? [[end, actionY - 8]] : [])], ink, 1.2);
    marker(pen, [start, y], 3);
    paint(pen, { colour: ink, fill: 1 });
    if (fate === "dropped") for (const lean of [-5, 5]) line(pen, [[end - 5, y - lean], [end + 5, y + lean]], ink, 2);
    const text = fate !== "started" ? run.words[label] : to > from ? `waited ${to - from}t` : "";
    write(pen, fitted(pen, text, next - end - 14), [end + 8, y], "left", fate === "dropped" ? ink : "quiet");
  }
}
