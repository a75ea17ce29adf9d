// The read-out and the curves of the selected actor.

/** When an actor joins and leaves the world, as rows. It has a mode for as long as it is there. @param {Actor} [actor] */
function comingAndGoing(actor) {
  const bars = actor?.lanes.find((lane) => lane.kind === "mode")?.bars;
  if (!bars) return [];
  const from = bars[0][0], to = bars[bars.length - 1][1];
  return [["First tick", from > firstTick ? `${from}` : ""], ["Last tick", to < lastTick && !actor?.fullAt ? `${to}` : ""]];
}

/** @param {Frame} frame */
function showReadout(frame) {
  const actor = run.actors[viewer.actor], state = stateOf(frame, viewer.actor);
  /** @param {number[]} values */
  const list = (values) => values.map((value) => value.toFixed(2).replace("-0.00", "0.00")).join(", ");
  const rows = frame.tick === viewer.tick ? [] : [["As on tick", `${frame.tick}`]];
  if (!state) rows.push(["State", "not in the world"], ...comingAndGoing(actor));
  else {
    rows.push(["Character", state.body.character], ["Team", actor.team], ["Summoned by", actor.summoner],
      ["Mode", state.mode], ["Posture", state.body.crouching ? "crouching" : ""],
      ["Action", state.action ? `${state.action}, ${state.actionTicks - 1}t in` : "none"],
      ["Position", list(state.position)], ["Velocity", list(state.velocity)], ["Health", `${state.health}`],
      ...actor.resources.map((name, i) => [name, state.resources[i] < 0 ? "" : `${+state.resources[i].toFixed(1)}`]));
    if (state.predicted) rows.push(["Predicted", list(state.predicted)], ["Off by", `${Math.hypot(...moved(state.predicted, state.position, -1)).toFixed(2)} m`]);
    if (run.products.length) rows.push(["Carrying", `${state.carrying}`]);
    if (run.products.length || scored) rows.push(["Score", `${state.score}`]);
  }
  element("readout", HTMLElement).replaceChildren(...rows.filter(([, value]) => value).flatMap(([name, value]) => [withText("dt", name), withText("dd", value)]));
}

/** Shows the selected actor's curves, each with a line at the tick. */
function showCurves() {
  const groups = [...element("curves", HTMLElement).children];
  groups.forEach((group, index) => group.toggleAttribute("hidden", index !== viewer.actor));
  for (const figure of groups[viewer.actor]?.querySelectorAll("figure") ?? []) {
    const svg = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
    const cursor = svg.querySelector(":scope > rect") ?? svg.appendChild(document.createElementNS(svg.namespaceURI, "rect"));
    const left = Number(figure.dataset.left), x = left + (Number(figure.dataset.right) - left) * (viewer.tick - firstTick) / Math.max(1, lastTick - firstTick);
    for (const [name, value] of Object.entries({ x, width: 1, height: "78%" })) cursor.setAttribute(name, `${value}`);
  }
}
