// A view of the world along one axis.

class View {
  centre = [0, 0, 0];
  /** In pixels a metre. */
  scale = 1;
  /** The shapes of named pieces that are in sight. @type {Drawn[]} */
  named = [];
  /** The middle and the half width of each label so far. @type {number[][]} */
  labels = [];

  /** @param {string} id @param {number} across the axis that runs to the right @param {number} upright the other that is seen */
  constructor(id, across, upright) {
    this.canvas = element(id, HTMLCanvasElement);
    this.pen = freshPen(this.canvas);
    this.across = across;
    this.upright = upright;
    this.isSide = upright === 1;
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  fit() {
    const { low, high } = playArea, margin = 5;
    this.centre = low.map((value, axis) => (value + high[axis]) / 2 + up[axis]);
    this.scale = Math.min(...[this.across, this.upright].map((axis, i) => this.size[i] / (1.1 * (high[axis] - low[axis]) + margin)));
  }

  /** @param {Point} point */
  project = (point) => [
    this.size[0] / 2 + (point[this.across] - this.centre[this.across]) * this.scale,
    this.size[1] / 2 + (point[this.upright] - this.centre[this.upright]) * this.scale * (this.isSide ? -1 : 1),
  ];

  /** Moves the picture by some pixels. @param {number} x @param {number} y */
  pan(x, y) {
    this.centre[this.across] -= x / this.scale;
    this.centre[this.upright] += (this.isSide ? y : -y) / this.scale;
  }

  /** @param {number} factor @param {Point} about the pixel that stays in place */
  zoom(factor, about = this.size.map((length) => length / 2)) {
    const x = about[0] - this.size[0] / 2, y = about[1] - this.size[1] / 2;
    this.pan(-x, -y);
    this.scale = clamp(this.scale * factor, 0.01, 1000);
    this.pan(x, y);
  }

  /** The index of the actor at a pixel, or -1. @param {Point} pixel */
  actorAt([x, y]) {
    const gaps = run.actors.map((_, index) => {
      const state = stateOf(currentFrame(), index);
      const at = state && this.project(moved(state.position, up, state.body.height / 2));
      return at ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
    });
    const least = Math.min(...gaps);
    return least < Math.max(20, this.scale) ? gaps.indexOf(least) : -1;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const pen = this.pen = freshPen(this.canvas);
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.drawGrid();
    this.drawLevel(frame);
    this.drawPath(10, 10, 1, 0.45);
    this.drawPath(1, 0, 2.5, 1);
    run.actors.forEach((_, index) => this.drawActor(frame, index));
    for (const { position, phase } of productsOf(frame)) {
      const look = productLooks[phase];
      if (!look) continue;
      marker(pen, this.project(position), clamp(0.15 * this.scale, 2.5, 8), look.sides);
      paint(pen, look);
    }
    for (const hit of frame.hits ?? []) this.drawHit(hit);
    for (const row of frame.projectiles ?? []) {
      marker(pen, this.project(row), Math.max(3, row[3] * this.scale));
      paint(pen, looks.projectile);
    }
    this.labels = [];
    this.drawLabels(frame);
    if (pieces.length) labelPieces(this);
  }

  drawGrid() {
    const step = roundStep(50 / this.scale), [width, height] = this.size;
    [this.across, this.upright].forEach((axis, i) => {
      const reach = this.size[i] / 2 / this.scale;
      for (let n = Math.ceil((this.centre[axis] - reach) / step); n * step < this.centre[axis] + reach; n++) {
        const at = this.project([n * step, n * step, n * step])[i], label = `${+(n * step).toFixed(2)} m`;
        line(this.pen, i ? [[0, at], [width, at]] : [[at, 0], [at, height]], "line");
        if (i ? at < height - 16 : at > 30) write(this.pen, label, i ? [3, at - 7] : [at + 3, height - 8], "left", "quiet");
      }
    });
  }

  /** From the side, what is not level with the selected actor is faint. @param {Frame} frame */
  drawLevel(frame) {
    const { pen } = this, depth = 2 - this.across, here = stateOf(frame, viewer.actor)?.position[depth];
    if (this.isSide && run.level.floor !== null) {
      pen.beginPath();
      pen.rect(-2, this.project([0, run.level.floor, 0])[1], this.size[0] + 4, 1e6);
      paint(pen, { ...looks.solid, fill: 0.15 });
    }
    this.named = [];
    for (const shape of shapes.map(placed)) {
      const ends = [this.project(shape.low), this.project(shape.high)];
      if (this.size.some((length, i) => ends.every((p) => p[i] < 0) || ends.every((p) => p[i] > length))) continue;
      const aside = this.isSide && here !== undefined && (here < shape.low[depth] - 0.5 || here > shape.high[depth] + 0.5);
      const points = outline(shape.corners.map(this.project));
      trace(pen, points);
      const look = shape.piece ? pieceLook(shape.piece, shape.kind) : looks[shape.kind];
      const isSpeck = Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1]) < 10; // a bold edge would hide its fill
      paint(pen, isSpeck && shape.piece ? { ...look, width: 0.5, dashes: [] } : look, (aside ? 0.15 : 1) * (shape.corners.length === 3 ? 0.5 : 1));
      if (shape.piece) this.named.push({ shape, points, aside });
    }
  }

  /** @param {number} behind seconds @param {number} ahead seconds @param {number} width @param {number} strength */
  drawPath(behind, ahead, width, strength) {
    const frames = run.frames.slice(frameIndex(Math.max(firstTick, viewer.tick - behind * run.tickRate)), frameIndex(viewer.tick + ahead * run.tickRate) + 1);
    const rows = frames.map((frame) => frame.actors[viewer.actor]).filter((row) => !!row);
    if (rows.length) line(this.pen, rows.map(this.project), teamLook(sideOf(run.actors[viewer.actor])).colour, width, strength);
  }

  /** @param {Capsule} body @param {Point} feet @param {number} sides */
  traceBody(body, feet, sides) {
    const radius = Math.max(4, body.radius * this.scale), height = Math.max(2 * radius, body.height * this.scale), [x, y] = this.project(feet);
    if (!this.isSide) return marker(this.pen, [x, y], radius, sides);
    this.pen.beginPath();
    this.pen.roundRect(x - radius, y - height, 2 * radius, height, sides ? (sides === 4 ? 1 : [radius, radius, 0, 0]) : radius);
  }

  /** @param {Frame} frame @param {number} index */
  drawActor(frame, index) {
    const actor = run.actors[index], state = stateOf(frame, index), look = teamLook(sideOf(actor));
    if (!state) return;
    this.traceBody(state.body, state.position, look.sides);
    paint(this.pen, { ...look, dashes: actor.summoner ? looks.summon.dashes : [], fill: state.mode === "ground" ? look.fill : 0.2, width: index === viewer.actor ? 3 : 1.5 }, state.health > 0 ? 1 : 0.35);
    const eyes = moved(state.position, up, state.body.height * 0.8);
    line(this.pen, [eyes, moved(eyes, state.facing, Math.max(state.body.radius * 1.6, 8 / this.scale))].map(this.project), "ink", 1.5);
    if (state.predicted) {
      this.traceBody(state.body, state.predicted, 0);
      paint(this.pen, looks.predicted);
    }
  }

  /** Names the actors, the selected one first, wherever there is room. In a crowd, that takes a close look. @param {Frame} frame */
  drawLabels(frame) {
    for (const index of new Set([viewer.actor, ...run.actors.keys()])) {
      const actor = run.actors[index], state = stateOf(frame, index);
      if (!state || (index !== viewer.actor && run.actors.length > 5 && this.scale < 20)) continue;
      const words = [actor.name, state.health <= 0 ? "dead" : state.mode === "ground" ? "" : state.mode, state.action,
        state.carrying ? `holds ${state.carrying}` : ""];
      const [x, head] = this.project(moved(state.position, this.isSide ? [0, state.body.height, 0] : [0, 0, -state.body.radius]));
      this.label([...new Set(words.filter(Boolean))].join(" · "), x, [head - 13, head - 27]);
    }
  }

  /** Writes a text at the first of some heights that is free. @param {string} text @param {number} x @param {number[]} heights */
  label(text, x, heights, ink = "ink") {
    const half = this.pen.measureText(text).width / 2;
    const middle = x < 0 || x > this.size[0] ? x : clamp(x, half + 2, this.size[0] - half - 2);
    const y = heights.find((y) => this.labels.every((t) => Math.abs(t[0] - middle) > t[2] + half || Math.abs(t[1] - y) > 13));
    if (y === undefined || !text) return;
    this.labels.push([middle, y, half]);
    this.pen.beginPath();
    this.pen.rect(middle - half - 1, y - 7, 2 * half + 2, 13);
    paint(this.pen, { colour: "panel", fill: 1 }, 0.75);
    write(this.pen, text, [middle, y], "center", ink);
  }

  /** @param {number[]} row */
  drawHit(row) {
    const [, , , x, z, width, height, length, shape, radius, angle] = row, forward = [x, 0, z], left = [z, 0, -x];
    /** @type {(ahead: number, aside: number, above: number) => Point} */
    const at = (ahead, aside, above) => this.project(moved(moved(moved(row, forward, ahead), left, aside), up, above));
    const [sphere, box, ray] = [0, 1, 4], halves = [-0.5, 0.5];
    if (shape === ray) {
      const ends = [row, moved(row, row.slice(11))].map(this.project);
      line(this.pen, ends, looks.hit.colour, 2 * radius * this.scale, radius ? looks.hit.fill : 0);
      return line(this.pen, ends, looks.hit.colour, 2);
    }
    if (shape === sphere) marker(this.pen, this.project(row), radius * this.scale);
    else if (shape === box) trace(this.pen, outline(halves.flatMap((a) => halves.flatMap((b) => halves.map((c) => at(a * length, b * width, c * height))))));
    else {
      const cap = Array.from({ length: 9 * 16 }, (_, i) => {
        const open = Math.floor(i / 16) / 8 * angle * Math.PI / 360, round = i * Math.PI / 8, ring = radius * Math.sin(open);
        return at(radius * Math.cos(open), ring * Math.cos(round), ring * Math.sin(round));
      });
      trace(this.pen, outline([at(0, 0, 0), ...cap]));
    }
    paint(this.pen, looks.hit);
  }
}
