// The run, and where the viewer is in it.

/** @type {Run} */
const run = JSON.parse(element("run", HTMLScriptElement).text);
const { firstTick } = run, lastTick = firstTick + run.ticks - 1;
const viewer = { tick: firstTick, actor: 0, playing: false };

/** The index of the last frame that is not after a tick. @param {number} tick */
function frameIndex(tick) {
  if (tick >= lastTick) return run.frames.length - 1;
  return Math.floor((tick - firstTick) / ((run.frames[1]?.tick ?? firstTick + 1) - firstTick));
}

const currentFrame = () => run.frames[frameIndex(viewer.tick)];

/** An actor in a frame, unless it is not in the world. @param {Frame} frame @param {number} index */
function stateOf(frame, index) {
  const row = frame.actors[index];
  if (!row) return undefined;
  const [health, score, carrying, mode, action, actionTicks, body, ...rest] = row.slice(8);
  const predicted = rest.splice(run.actors[index].resources.length);
  return {
    position: row.slice(0, 3), velocity: row.slice(3, 6), facing: [row[6], 0, row[7]],
    health, score, carrying, mode: run.words[mode], action: run.words[action], actionTicks,
    body: run.bodies[body], resources: rest, predicted: predicted.length ? predicted : undefined,
  };
}

/** Whether anybody has a score at any time. */
const scored = run.frames.some((frame) => frame.actors.some((row) => row?.[9]));

const productPhases = ["none", "display", "grabbed", "loaded", "falling", "paid"];

/** @param {Frame} frame */
function productsOf(frame) {
  const rows = run.products.map((history) => history.findLast((row) => row[4] <= frame.tick) ?? [0, 0, 0, 0]);
  return rows.map((row) => ({ position: row, phase: productPhases[row[3]] }));
}

/** @param {Point} point @param {Point} direction @param {number} distance */
const moved = (point, direction, distance = 1) => [0, 1, 2].map((axis) => point[axis] + direction[axis] * distance);
const up = [0, 1, 0];

/** The box around some points. @param {Iterable<Point>} points */
function boundsOf(points) {
  const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return low[0] > high[0] ? { low: [0, 0, 0], high: [0, 0, 0] } : { low, high };
}

/** The index of the last row whose first number is not above a value, or else 0. @param {number[][]} rows @param {number} value */
function rowAt(rows, value) {
  let low = 0;
  for (let high = rows.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (rows[middle][0] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** The named pieces and zones. A page that has none has neither pieces.js nor level_timeline.js. */
const pieces = run.level.pieces ?? [];

/** @param {string} kind @param {number[]} row @param {Piece} [piece] @param {number[][]} [moves] @returns {Shape} */
function newShape(kind, row, piece, moves) {
  const corners = Array.from({ length: row.length / 3 }, (_, i) => row.slice(3 * i, 3 * i + 3));
  return { kind, corners, piece, moves, ...boundsOf(corners) };
}
/** @param {Shapes} byKind @param {Piece} [piece] */
const unpack = (byKind, piece) => Object.entries(byKind).flatMap(([kind, rows]) => rows.map((row) => newShape(kind, row, piece)));

/** The level's shapes, lowest first. */
const shapes = [
  ...unpack(run.level.shapes), ...pieces.flatMap((piece) => unpack(piece.shapes, piece)),
  ...(run.level.platforms ?? []).map(({ corners, piece, moves }) => newShape("platform", corners, pieces[(piece ?? 0) - 1], moves)),
].sort((a, b) => a.high[1] - b.high[1]);

/** A shape where it is on the current frame. @param {Shape} shape @returns {Shape} */
function placed(shape) {
  if (!shape.moves) return shape;
  const index = frameIndex(viewer.tick), move = shape.moves[rowAt(shape.moves, index)], at = Math.min(1 + 4 * (index - move[0]), move.length - 4);
  const [dx, dy, dz, degrees] = move.slice(at, at + 4), sin = Math.sin(degrees * Math.PI / 180), cos = Math.cos(degrees * Math.PI / 180);
  const [cx, , cz] = moved(shape.low, shape.high).map((sum) => sum / 2);
  const corners = shape.corners.map(([x, y, z]) => [cx + dx + (x - cx) * cos + (z - cz) * sin, y + dy, cz + dz + (z - cz) * cos - (x - cx) * sin]);
  return { ...shape, corners, ...boundsOf(corners) };
}

const actorArea = boundsOf([...run.products.map((history) => history[0]), ...run.frames.flatMap((frame) => frame.actors.filter((row) => row !== null))]);
/** Whether all of a shape is within 20 m of where actors go. @param {Shape} shape */
const isNear = ({ low, high }) => low.every((value, axis) => value > actorArea.low[axis] - 20 && high[axis] < actorArea.high[axis] + 20);
/** The box in which things happen. */
const playArea = boundsOf([actorArea, ...shapes.filter((shape) => shape.piece && isNear(shape))].flatMap(({ low, high }) => [low, high]));
