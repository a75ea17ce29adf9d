// Named pieces and zones: their state on a tick, and how the views show it.

/** The piece that was clicked, and the one under the pointer. @type {{chosen?: Piece, pointed?: Piece}} */
const focused = {};

/** @type {Record<string, Look & {label: string}>} */
const pieceLooks = {
  named: { label: "named piece", colour: "c3", fill: 0.35, width: 2 },
  breakable: { label: "piece with health", colour: "c4", fill: 0.35, width: 2 },
  waiting: { label: "waiting platform", colour: "c5", fill: 0.12, width: 2.5, dashes: [7, 3] },
  zone: { label: "empty zone", colour: "c2", fill: 0.07, width: 1.5, dashes: [7, 2, 2, 2] },
  occupied: { label: "occupied zone", colour: "c2", fill: 0.35, width: 2.5 },
  disabled: { label: "disabled or broken", colour: "solid", fill: 0, dashes: [2, 3] },
};

/** Each piece's shapes. @type {Map<Piece, Shape[]>} */
const shapesOf = new Map(pieces.map((piece) => [piece, []]));
for (const shape of shapes) if (shape.piece) shapesOf.get(shape.piece)?.push(shape);
const [zones, platforms] = ["zone", "platform"].map((kind) => new Set(shapes.filter((shape) => shape.kind === kind).map((shape) => shape.piece)));

/** One of a piece's changes, as pieces.go packs it. @param {Piece} piece @param {number} index */
function changeOf(piece, index) {
  const [tick, flags = 0, count = 0, health = 0, event = 0, by = 0] = piece.changes[index];
  const enabled = (flags & 1) !== 0;
  return {
    tick, enabled, moving: (flags & 2) !== 0, count, health, broken: !enabled && !!piece.maxHealth && health <= 0,
    event: ["", "hit", "switched", "broken"][event], by: run.words[by - 1] ?? "",
  };
}
/** @typedef {ReturnType<typeof changeOf>} Change */

/** @param {Piece} piece */
const pieceNow = (piece) => changeOf(piece, rowAt(piece.changes, viewer.tick));

/** The look of one kind of a piece's shapes. @param {Piece} piece @param {string} kind */
function pieceLook(piece, kind, state = pieceNow(piece)) {
  if (!state.enabled) return pieceLooks.disabled;
  if (kind === "zone") return state.count ? pieceLooks.occupied : pieceLooks.zone;
  if (kind === "platform") return state.moving ? looks.platform : pieceLooks.waiting;
  return kind === "climbable" ? looks.climbable : piece.maxHealth ? pieceLooks.breakable : pieceLooks.named;
}

/** The looks that a shape has at any time. @param {Piece} piece @param {string} kind */
const everyLook = (piece, kind) => [...new Set(piece.changes.map((_, index) => pieceLook(piece, kind, changeOf(piece, index))))];

/** A piece's name, and whatever of its state is not the usual. @param {Piece} piece */
function pieceLabel(piece) {
  const { enabled, broken, health, count, moving } = pieceNow(piece);
  const words = !enabled ? [broken ? "broken" : "disabled"]
    : [piece.maxHealth && `${health}/${piece.maxHealth}`, count && `${count} inside`, platforms.has(piece) && !moving && "waiting"];
  return [piece.name, ...words].filter(Boolean).join(" · ");
}

/** A piece's name, and all of its state. @param {Piece} piece */
function describePiece(piece) {
  const { enabled, broken, health, count, moving } = pieceNow(piece);
  const words = [
    enabled ? "enabled" : broken ? "broken" : "disabled", piece.maxHealth && `health ${health} of ${piece.maxHealth}`,
    zones.has(piece) && enabled && (count ? `${count} inside` : "empty"), platforms.has(piece) && (moving ? "running" : "waiting"),
    piece.stride && `thinned to the last change of every ${piece.stride} ticks`,
  ];
  return `${zones.has(piece) ? "Zone" : platforms.has(piece) ? "Platform" : "Piece"} ${piece.name}: ${words.filter(Boolean).join(", ")}`;
}

/** The rectangle around some pixels. @param {Point[]} points */
function rectangleOf(points) {
  const { low: [left, top], high: [right, bottom] } = boundsOf(points.map(([x, y]) => [x, y, 0]));
  return { left, top, right, bottom };
}

/** Whether a pixel is in a convex outline, or so near that a thin wall is easy to point at. @param {Point[]} points @param {Point} pixel */
function touches(points, [x, y]) {
  const reach = 3, { left, top, right, bottom } = rectangleOf(points);
  if (x < left - reach || x > right + reach || y < top - reach || y > bottom + reach) return false;
  const gaps = points.map(([ax, ay], i) => {
    const [bx, by] = points[(i + 1) % points.length];
    return ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (Math.hypot(bx - ax, by - ay) || 1);
  });
  return gaps.every((gap) => gap >= -reach) || gaps.every((gap) => gap <= reach);
}

/** The smallest piece at a pixel, with those that the view fades last. @param {View} view @param {Point} pixel */
function pieceAt(view, pixel) {
  /** @param {Drawn} drawn */
  const size = ({ points }) => { const r = rectangleOf(points); return r.right - r.left + r.bottom - r.top; };
  return view.named.filter(({ points }) => touches(points, pixel)).sort((a, b) => +a.aside - +b.aside || size(a) - size(b))[0]?.shape.piece;
}

/** Outlines the pieces in focus, and gives names and health bars to those that have room. @param {View} view */
function labelPieces(view) {
  const { pen, size: [width, height] } = view, leastSize = 16, mostLabels = 60;
  /** @param {Piece | undefined} piece */
  const inFocus = (piece) => piece === focused.chosen || piece === focused.pointed;
  /** What gets a label: each box, and all of a piece's triangles together. @type {Map<object, {piece: Piece, points: Point[]}>} */
  const parts = new Map();
  for (const { shape: { piece, corners }, points, aside } of view.named) {
    if (!piece || (aside && !inFocus(piece))) continue;
    const key = corners.length === 3 ? piece : points;
    if (!parts.has(key)) parts.set(key, { piece, points: [] });
    parts.get(key)?.points.push(...points);
  }
  const isCrowded = parts.size > 16;
  for (const { piece, points } of [...parts.values()].sort((a, b) => +inFocus(b.piece) - +inFocus(a.piece))) {
    const { left, top, right, bottom } = rectangleOf(points), { enabled, health } = pieceNow(piece);
    if (inFocus(piece)) {
      trace(pen, outline(points));
      paint(pen, { colour: "ink", fill: 0, width: 2, dashes: enabled ? [] : [2, 3] });
    } else if (isCrowded && Math.max(right - left, bottom - top) < leastSize) continue;
    else if (Math.min(right, bottom, width - left, height - top) < leastSize) continue; // barely in sight
    const x = (Math.max(left, 0) + Math.min(right, width)) / 2, above = Math.max(top, 26);
    if (piece.maxHealth && enabled) drawHealth(pen, [x, above - 7], clamp(right - left, 20, 60), health / piece.maxHealth);
    if (view.labels.length > mostLabels && !inFocus(piece)) continue;
    // A label that is on its piece cannot be taken for a neighbour's, but would hide a small one.
    const foot = Math.min(bottom, height - 14), below = Math.min(bottom + 10, height - 22), inside = foot - top > 44 ? [foot - 10] : [];
    const isBrief = isCrowded && !inFocus(piece), heights = [...inside, below, ...(isBrief ? [] : [above - 17, below + 14])];
    view.label(fitted(pen, isBrief ? piece.name : pieceLabel(piece), width / 2), x, heights, enabled ? "ink" : "quiet");
  }
}

/** @param {Pen} pen @param {Point} top the middle of its upper edge @param {number} length @param {number} share */
function drawHealth(pen, [x, y], length, share) {
  for (const [part, fill] of [[1, 0], [share, 1]]) {
    pen.beginPath();
    pen.rect(x - length / 2, y, length * part, 4);
    paint(pen, { colour: pieceLooks.breakable.colour, fill });
  }
}
