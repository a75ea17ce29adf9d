// The data of a run's page, as package report writes it. Rows of numbers are laid out in frames.go.

type Pen = CanvasRenderingContext2D;
type Point = number[];

interface Run {
  firstTick: number;
  ticks: number;
  tickRate: number;
  words: string[];
  bodies: Capsule[];
  level: { floor: number | null; pieces: Record<string, number[][]> };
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
  platforms?: number[][];
}
