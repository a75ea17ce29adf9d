// How each thing is drawn, in the views and in their legend. None differs by colour alone.

/** @typedef {{colour: string, fill: number, dashes?: number[], width?: number}} Look */

/** @type {Record<string, Look & {label: string}>} */
const looks = {
  solid: { label: "solid", colour: "solid", fill: 0.35 },
  climbable: { label: "climbable", colour: "c4", fill: 0.25, dashes: [2, 2], width: 2 },
  platform: { label: "moving platform", colour: "c5", fill: 0.4, width: 2.5 },
  water: { label: "water", colour: "c0", fill: 0.18, dashes: [8, 3] },
  checkout: { label: "checkout", colour: "c2", fill: 0.15, dashes: [4, 4], width: 2 },
  hit: { label: "live hit", colour: "bad", fill: 0.22, width: 1.5 },
  summon: { label: "summon, in its summoner's look", colour: "ink", fill: 0.15, dashes: [1.5, 2.5], width: 1.5 },
  projectile: { label: "projectile", colour: "bad", fill: 1 },
  predicted: { label: "where the client predicted", colour: "ink", fill: 0, dashes: [3, 2], width: 1.5 },
};

/** The products that can be seen, by phase. @type {Record<string, Look & {label: string, sides: number}>} */
const productLooks = {
  display: { label: "product on display", colour: "c4", fill: 0.7, sides: 4 },
  grabbed: { label: "grabbed", colour: "c3", fill: 1, sides: 3 },
  falling: { label: "spilled", colour: "bad", fill: 0, sides: 4, width: 2 },
};

const fewActors = run.actors.filter((actor) => !actor.summoner).length <= 5;
/** Where there are few actors, each that has no team gets a look of its own, which its summons share. @param {Actor} actor */
const sideOf = (actor) => actor.team ? `team ${actor.team}` : fewActors ? actor.summoner || actor.name : "actor with no team";
const teams = [...new Set(run.actors.map(sideOf))];
/** A team that is named after a colour gets it. */
const namedColours = new Map([["blue", 0], ["red", 1], ["orange", 1], ["green", 2], ["pink", 3], ["yellow", 4], ["purple", 5]].map(([name, number]) => [`team ${name}`, Number(number)]));
const freeColours = [0, 1, 2, 3, 4, 5].filter((number) => !teams.some((team) => namedColours.get(team) === number));

/** @param {string} team */
function teamLook(team) {
  const index = teams.indexOf(team);
  const number = namedColours.get(team) ?? freeColours[index % freeColours.length] ?? 0;
  return { colour: `c${number}`, fill: 0.6, width: 1.5, sides: [0, 4, 3, 5, 6][index % 5] };
}

/** Fills and outlines the current path. @param {Pen} pen @param {Look} look */
function paint(pen, look, strength = 1) {
  pen.fillStyle = pen.strokeStyle = palette(look.colour);
  pen.globalAlpha = look.fill * strength;
  if (look.fill) pen.fill();
  pen.globalAlpha = strength;
  pen.lineWidth = look.width ?? 1;
  pen.setLineDash(look.dashes ?? []);
  pen.stroke();
  pen.globalAlpha = 1;
}

/** Cleared when the theme changes. @type {Map<string, string>} */
const knownColours = new Map();
/** @param {string} name */
const palette = (name) => knownColours.get(name) ?? (knownColours.set(name, colour(name)), colour(name));

/** @param {Pen} pen @param {Point[]} points */
function trace(pen, points, closed = true) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  if (closed) pen.closePath();
}

/** @param {Pen} pen @param {Point[]} points @param {string} name of a colour */
function line(pen, points, name, width = 1, strength = 1) {
  trace(pen, points, false);
  paint(pen, { colour: name, fill: 0, width }, strength);
}

/** Traces a regular polygon or, with no sides, a circle. @param {Pen} pen @param {Point} centre @param {number} radius */
function marker(pen, [x, y], radius, sides = 0) {
  const count = sides || 32, reach = sides ? radius * 1.2 : radius;
  trace(pen, Array.from({ length: count }, (_, i) => {
    const angle = (2 * i + 1) * Math.PI / count;
    return [x + reach * Math.sin(angle), y + reach * Math.cos(angle)];
  }));
}

/** @param {Pen} pen @param {string} text @param {Point} at @param {CanvasTextAlign} align */
function write(pen, text, [x, y], align = "left", name = "ink") {
  pen.textAlign = align;
  pen.fillStyle = palette(name);
  pen.fillText(text, x, y);
}

/** Cuts a text to a width in pixels. @param {Pen} pen @param {string} text @param {number} room */
function fitted(pen, text, room) {
  const width = pen.measureText(text).width, letters = [...text], kept = Math.floor(letters.length * room / width) - 2;
  return width <= room ? text : kept < 2 ? "" : `${letters.slice(0, kept).join("")}…`;
}

/** The convex outline of points in a plane. @param {Point[]} points */
function outline(points) {
  if (points.length <= 3) return points;
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    /** @type {Point[]} */
    const chain = [];
    for (const c of run) {
      for (; chain.length > 1; chain.pop()) {
        const [a, b] = chain.slice(-2);
        if ((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])) break;
      }
      chain.push(c);
    }
    return chain.slice(0, -1);
  });
}

/** Lists what this run has. */
function drawLegend() {
  const legend = element("legend", HTMLElement);
  legend.replaceChildren();
  /** @param {string} label @param {Look} look @param {number} sides */
  const add = (label, look, sides, radius = 6) => {
    const entry = legend.appendChild(withText("span", label)), canvas = document.createElement("canvas");
    entry.prepend(canvas);
    const pen = freshPen(canvas);
    marker(pen, [10, 9], radius, sides);
    paint(pen, look);
  };
  for (const team of teams) add(team, teamLook(team), teamLook(team).sides);
  const levelLooks = new Set(shapes.flatMap(({ piece, kind }) => piece ? everyLook(piece, kind) : [looks[kind]]));
  for (const look of levelLooks) add(look.label, look, 4, 8);
  if (run.frames.some((frame) => frame.hits)) add(looks.hit.label, looks.hit, 0, 8);
  if (run.actors.some((actor) => actor.summoner)) add(looks.summon.label, looks.summon, 0);
  if (run.frames.some((frame) => frame.projectiles)) add(looks.projectile.label, looks.projectile, 0, 4);
  if (run.actors.some((_, i) => stateOf(run.frames[run.frames.length - 1], i)?.predicted)) add(looks.predicted.label, looks.predicted, 0);
  if (run.products.length) for (const look of Object.values(productLooks)) add(look.label, look, look.sides, 4);
  legend.append(withText("span", "The line is the selected actor's path, bold for the last second. A pale actor is not in ground mode."));
}
