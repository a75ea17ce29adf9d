// The data of a run's page, as package report writes it. Rows of numbers are laid out in frames.go.

type Pen = CanvasRenderingContext2D;
type Point = number[];

interface Run {
  firstTick: number;
  ticks: number;
  tickRate: number;
  words: string[];
  bodies: Capsule[];
  level: { floor: number | null; shapes: Shapes; platforms?: Platform[]; pieces?: Piece[] };
  actors: Actor[];
  products: number[][][];
  frames: Frame[];
  findings: number[];
}

interface Actor {
  name: string;
  team: string;
  summoner: string;
  resources: string[];
  lanes: Lane[];
  fullAt: number;
}

interface Capsule {
  character: string;
  radius: number;
  height: number;
  crouching: boolean;
}

interface Lane {
  kind: string;
  name: string;
  bars: [from: number, to: number, label: number, note: number][];
}

interface Frame {
  tick: number;
  actors: (number[] | null)[];
  hits?: number[][];
  projectiles?: number[][];
}

/** The coordinates of the corners of convex shapes, by kind. */
type Shapes = Record<string, number[][]>;

interface Platform {
  corners: number[];
  piece?: number;
  moves: number[][];
}

interface Piece {
  name: string;
  shapes: Shapes;
  maxHealth?: number;
  changes: number[][];
  stride?: number;
}

/** A convex part of the level, as script/model.js unpacks it. */
interface Shape {
  kind: string;
  corners: Point[];
  low: Point;
  high: Point;
  piece?: Piece;
  moves?: number[][];
}

/** A shape as a view has drawn it, in pixels. Aside, it is not level with the selected actor. */
interface Drawn {
  shape: Shape;
  points: Point[];
  aside: boolean;
}
