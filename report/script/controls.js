// Mouse, keyboard and clock.

const travel = moved(playArea.high, playArea.low, -1);
const sideView = new View("side", travel[2] > travel[0] ? 2 : 0, 1), views = [new View("top", 0, 2), sideView];
const timeline = new Timeline();
const scrub = element("scrub", HTMLInputElement), follow = element("follow", HTMLInputElement);
const speed = element("speed", HTMLSelectElement), chooser = element("actor", HTMLSelectElement);

function render() {
  const frame = currentFrame(), followed = follow.checked && stateOf(frame, viewer.actor);
  for (const view of views) {
    if (followed) view.centre = moved(followed.position, up);
    view.draw(frame);
  }
  timeline.draw();
  if (pieces.length) showLevel();
  showReadout(frame);
  showCurves();
  scrub.value = `${viewer.tick}`;
  chooser.selectedIndex = viewer.actor;
  const texts = {
    clock: `tick ${viewer.tick} of ${lastTick} · ${(viewer.tick / run.tickRate).toFixed(2)} s`, play: viewer.playing ? "Pause" : "Play",
    whose: run.actors[viewer.actor]?.name ?? "nobody", axes: `${"XYZ"[sideView.across]} → height ↑`,
  };
  for (const [id, text] of Object.entries(texts)) {
    const target = element(id, HTMLElement);
    if (target.textContent !== text) target.textContent = text;
  }
}

/** Listens, and draws the page again after each event.
 * @template {keyof HTMLElementEventMap} K
 * @param {HTMLElement} target @param {K} type @param {(event: HTMLElementEventMap[K]) => void} handle */
const on = (target, type, handle) => target.addEventListener(type, (event) => { handle(event); render(); });

/** @param {number} tick */
function seek(tick) {
  viewer.tick = clamp(tick, firstTick, lastTick);
  viewer.playing = false;
}

let animation = 0;
function togglePlay() {
  cancelAnimationFrame(animation);
  viewer.playing = !viewer.playing;
  let exact = viewer.tick === lastTick ? firstTick : viewer.tick, before = performance.now();
  const advance = () => {
    if (!viewer.playing) return;
    const now = performance.now();
    exact += Math.min(now - before, 250) / 1000 * run.tickRate * Number(speed.value);
    before = now;
    viewer.tick = Math.min(lastTick, Math.floor(exact));
    viewer.playing = viewer.tick < lastTick;
    render();
    animation = requestAnimationFrame(advance);
  };
  advance();
}

/** @param {number} x @param {number} y */
function pan(x, y, which = views) {
  follow.checked = false;
  for (const view of which) view.pan(x, y);
}

/** By the id of the button. @type {Record<string, () => void>} */
const commands = {
  play: togglePlay, back: () => seek(viewer.tick - 1), forward: () => seek(viewer.tick + 1),
  closer: () => views.forEach((view) => view.zoom(1.5)), further: () => views.forEach((view) => view.zoom(1 / 1.5)),
  longer: () => timeline.zoom(2), shorter: () => timeline.zoom(0.5),
  turn: () => { sideView.across = 2 - sideView.across; },
  fit: () => { follow.checked = false; views.forEach((view) => view.fit()); },
};
/** @param {number} by */
const changeSpeed = (by) => { speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1); };
/** @type {Record<string, (event: KeyboardEvent) => void>} */
const keys = {
  " ": togglePlay, "+": commands.closer, "=": commands.closer, "-": commands.further, 0: commands.fit, v: commands.turn,
  "]": commands.longer, "[": commands.shorter, ",": () => changeSpeed(-1), ".": () => changeSpeed(1),
  arrowleft: (event) => seek(viewer.tick - (event.shiftKey ? 10 : 1)), arrowright: (event) => seek(viewer.tick + (event.shiftKey ? 10 : 1)),
  n: () => { viewer.actor = (viewer.actor + 1) % Math.max(1, run.actors.length); }, f: () => { follow.checked = !follow.checked; },
  w: () => pan(0, 40), a: () => pan(40, 0), s: () => pan(0, -40), d: () => pan(-40, 0),
};

for (const [id, command] of Object.entries(commands)) on(element(id, HTMLButtonElement), "click", command);
on(document.body, "keydown", (event) => {
  const command = keys[event.key.toLowerCase()];
  if (!command || event.metaKey || event.ctrlKey !== event.altKey || (event.altKey && event.key.length > 1)) return; // AltGr is both
  event.preventDefault();
  command(event);
});
on(scrub, "input", () => seek(scrub.valueAsNumber));
on(chooser, "change", () => { viewer.actor = chooser.selectedIndex; });
on(follow, "change", () => {});

for (const view of views) {
  let dragged = 0;
  on(view.canvas, "pointerdown", (event) => { dragged = 0; view.canvas.setPointerCapture(event.pointerId); });
  view.canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons || (dragged += Math.hypot(event.movementX, event.movementY)) < 4) return;
    pan(event.movementX, event.movementY, [view]);
    render();
  });
  on(view.canvas, "click", (event) => {
    const index = view.actorAt([event.offsetX, event.offsetY]);
    if (dragged < 4 && index >= 0) viewer.actor = index;
    if (dragged < 4 && pieces.length) clickPiece(view, [event.offsetX, event.offsetY]);
  });
  onZoom(view.canvas, (factor, pixel) => view.zoom(factor, pixel));
}
onZoom(timeline.canvas, (factor) => timeline.zoom(factor));

/** A plain wheel is left to scroll the page. @param {HTMLElement} target @param {(factor: number, pixel: Point) => void} zoom */
function onZoom(target, zoom) {
  on(target, "wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), [event.offsetX, event.offsetY]);
  });
}

for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
  timeline.canvas.addEventListener(type, (event) => {
    element("pointed", HTMLElement).textContent = timeline.describe([event.offsetX, event.offsetY]);
    if (!event.buttons || event.offsetX < Timeline.gutter) return;
    seek(timeline.tickAt(event.offsetX));
    render();
  });
}

for (const link of document.querySelectorAll("a")) on(link, "click", () => seek(Number(link.dataset.tick)));
function openAddress() {
  seek(Number(/^#tick=(\d+)$/.exec(location.hash)?.[1] ?? 0));
  render();
}
addEventListener("hashchange", openAddress);
addEventListener("resize", render);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => { knownColours.clear(); drawLegend(); render(); });

scrub.min = `${firstTick}`;
scrub.max = `${lastTick}`;
chooser.append(...run.actors.map((actor) => withText("option", actor.name)));
element("pointed", HTMLElement).textContent = "Point at a bar or a press for its ticks and how it ended.";
commands.fit();
// A few actors that go far would be specks: start close to the first.
const closeUp = 26;
if (run.actors.length <= 4 && !run.products.length && views.some((view) => view.scale < closeUp * 0.6)) {
  follow.checked = true;
  for (const view of views) view.scale = closeUp;
}
if (pieces.length) listenToLevel();
drawLegend();
openAddress();
