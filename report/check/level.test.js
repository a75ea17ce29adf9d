import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { awkwardNames, build, file, headless, picture, readout, tickOf, visit } from "./browser.js";

const scenario = fileURLToPath(new URL("../testdata/level.yaml", import.meta.url));

/** What the page says of a piece on a tick. */
async function stateOf(page, label, tick) {
  await page.selectOption("#piece", { label });
  await page.fill("#scrub", `${tick}`);
  return page.textContent("#piece-state");
}

/** The pixel of a point in the view from above, while that follows an actor at the close-up's 26 pixels a metre. */
async function pixelOf(page, x, z) {
  const [fromX, , fromZ] = (await readout(page)).get("Position").split(", ");
  const [width, height] = await page.$eval("#top", (canvas) => [canvas.clientWidth, canvas.clientHeight]);
  return { x: width / 2 + (x - fromX) * 26, y: height / 2 + (z - fromZ) * 26 };
}

/** How opaque the view from above is at a point, from 0 to 1. */
async function inkAt(page, x, z) {
  return page.$eval("#top", (canvas, at) => canvas.getContext("2d").getImageData(at.x, at.y, 1, 1).data[3] / 255, await pixelOf(page, x, z));
}

/** The pixel of a tick in a row of a timeline that spans some ticks. */
async function inTimeline(page, id, row, tick, ticks) {
  const width = await page.$eval(id, (canvas) => canvas.clientWidth);
  return { position: { x: 140 + (width - 148) * (tick + 0.5) / ticks, y: 22 * (row + 1.5) } };
}

for (const command of ["run", "replay"]) {
  test(`a ${command} shows pieces and zones as they are on each tick`, async () => {
    headless(["run", scenario, "--record", "level.rec", "--report", "level-run.html"]);
    headless(["replay", "level.rec", "--report", "level-replay.html"]);
    await visit(`level-${command}.html`, async (page) => {
      for (const [tick, gateIsThere, plateIsOccupied] of [[8, true, false], [9, false, true], [88, false, false], [89, true, false]]) {
        await page.fill("#scrub", `${tick}`);
        assert.equal(await inkAt(page, 5.5, -1.5) > 0.2, gateIsThere, `the gate on tick ${tick}`);
        assert.equal(await inkAt(page, 2.6, -0.4) > 0.2, plateIsOccupied, `the plate on tick ${tick}`);
      }
      // The beam is 6 m long about (1, 5). By tick 89 it has turned by 45 degrees, so that its +X end is toward -Z.
      assert(await inkAt(page, 2.7, 3.3) > 0.2);
      await page.fill("#scrub", "29");
      assert(await inkAt(page, 2.7, 3.3) < 0.2);
      for (const [name, tick, state] of [
        ["gate", 8, "Piece gate: enabled"], ["gate", 9, "Piece gate: disabled"], ["hatch", 9, "Piece hatch: disabled"],
        ["plate", 28, "Zone plate: enabled, 1 inside"], ["plate", 29, "Zone plate: enabled, empty"], ["medkit", 206, "Zone medkit: disabled"],
        ["crate", 141, "Piece crate: enabled, health 5 of 25"], ["crate", 142, "Piece crate: broken, health 0 of 25"],
        ["lift", 141, "Platform lift: enabled, waiting"], ["lift", 170, "Platform lift: enabled, running"],
      ]) assert.equal(await stateOf(page, name, tick), state);
    });
  });
}

test("pieces and the level's timeline answer to the mouse", async () => {
  headless(["run", scenario, "--report", "level.html"]);
  await visit("level.html", async (page) => {
    const said = () => page.textContent("#piece-state");
    await page.fill("#scrub", "50");
    await page.hover("#top", { position: await pixelOf(page, 5.5, -1.5) });
    assert.equal(await said(), "Piece gate: disabled");
    await page.hover("#top", { position: await pixelOf(page, 7.5, -3) });
    assert.match(await said(), /^Point at/);
    await page.click("#top", { position: await pixelOf(page, 9.5, 0) });
    await page.hover("h1");
    assert.equal(await said(), "Piece crate: enabled, health 25 of 25");
    for (const [button, tick] of [["later", 102], ["later", 122], ["earlier", 102]]) {
      await page.click(`#${button}-change`);
      assert.equal(await tickOf(page), tick);
    }
    // A click that is a tick off still finds the change.
    for (const [row, clicked, tick, text] of [[2, 143, 142, "crate on tick 142: broken by hero"], [0, 88, 89, "gate on tick 89: enabled"]]) {
      await page.click("#level-timeline", await inTimeline(page, "#level-timeline", row, clicked, 300));
      assert.equal(await tickOf(page), tick);
      assert.equal(await page.textContent("#level-pointed"), text);
    }
    await page.click("#level-timeline", await inTimeline(page, "#level-timeline", 0, 40, 300));
    assert.equal(await tickOf(page), 40);
    for (const [row, tick, text] of [
      [3, 20, "In zone: plate, ticks 9 to 28 (20)"], [5, 122, "Hit a piece: 10 to crate, tick 122, smash"], [6, 142, "Set off: broke crate, tick 142"],
    ]) {
      await page.hover("#timeline", await inTimeline(page, "#timeline", row, tick, 240));
      assert.equal(await page.textContent("#pointed"), text);
    }
  });
});

test("the names of pieces stay text", async () => {
  const zones = awkwardNames.map((name, i) => ({ name, min: [-1, 0, -1], max: [1 + i, 1, 1], reactions: [{ event: "inside", every: "20t", disable: name }] }));
  writeFileSync(file("zones.yaml"), JSON.stringify({ duration: "1s", level: { floor: 0, zones }, actors: [{ name: awkwardNames[0] }] }));
  headless(["run", "zones.yaml", "--report", "zones.html"]);
  await visit("zones.html", async (page) => {
    for (const name of awkwardNames) assert.equal(await stateOf(page, name, 5), `Zone ${name}: enabled, 1 inside`);
    await page.click("#level-timeline", await inTimeline(page, "#level-timeline", 0, 20, 60));
    assert.equal(await page.textContent("#level-pointed"), `${awkwardNames[0]} on tick 20: disabled by ${awkwardNames[0]}, empty`);
    assert.equal(await page.locator("#made").count(), 0);
  });
});

test("1,000 zones and 1,000 pieces keep their ticks in a thinned run", async () => {
  const cells = Array.from({ length: 1000 }, (_, i) => [i % 40 * 6, Math.floor(i / 40) * 6]);
  const boxes = cells.map(([x, z], i) => ({ name: `gate${i}`, min: [x + 3, 0, z], max: [x + 4, 2, z + 2] }));
  const zones = cells.map(([x, z], i) => ({ name: `plate${i}`, min: [x, 0, z], max: [x + 2, 1, z + 2], reactions: [{ event: "occupied", disable: `gate${i}`, for: "101t" }] }));
  const crowds = [..."abcd"].map((name) => ({ name, count: 50, bot: "wander", area: { min: [30, 0, 30], max: [240, 0, 150] } }));
  writeFileSync(file("many.yaml"), JSON.stringify({ duration: "120s", level: { floor: 0, boxes, zones }, actors: [{ name: "still", position: [1, 0, 1] }, ...crowds] }));
  headless(["run", "many.yaml", "--report", "many.html"]);
  assert(statSync(file("many.html")).size < 8e6);
  await visit("many.html", async (page) => {
    assert.match(await page.textContent("#omissions"), /one tick in 16/);
    assert.equal(await stateOf(page, "gate0", 100), "Piece gate0: disabled");
    assert.equal(await stateOf(page, "gate0", 101), "Piece gate0: enabled");
    const before = await picture(page, "#level-timeline");
    await page.$eval("#level-rows", (rows) => rows.scrollTo(0, rows.scrollHeight));
    await page.waitForFunction((before) => document.getElementById("level-timeline").toDataURL() !== before, before);
    await page.click("#level-timeline", { position: { x: 20, y: 22 * 8.5 } });
    assert.match(await page.textContent("#piece-state"), /^Zone plate/);
  });
});

test("a wave that a game's system spawns is shown only while it is in the world", async () => {
  build("waves", "./report/testdata/waves");
  const level = { floor: 0, zones: [{ name: "camp", min: [4.5, 0, -6], max: [14.5, 1, 6] }] };
  writeFileSync(file("waves.yaml"), JSON.stringify({ duration: "300t", level, characters: { grunt: {} }, actors: [{ name: "hero" }] }));
  headless(["run", "waves.yaml", "--report", "waves.html"], 0, "waves");
  await visit("waves.html", async (page) => {
    assert.match(await page.textContent("#omissions"), /grunt: 37 of 600 shown/);
    const pictures = [];
    for (const tick of [129, 130, 190]) {
      await page.fill("#scrub", `${tick}`);
      pictures.push(await picture(page, "#top"));
    }
    assert(pictures[0] !== pictures[1] && pictures[0] === pictures[2]);
    await page.selectOption("#actor", { index: 1 + 16 });
    assert.match(await page.textContent("#whose"), /^grunt\[/);
    assert.deepEqual([...await readout(page)], [["State", "not in the world"], ["First tick", "130"], ["Last tick", "189"]]);
    assert.equal(await stateOf(page, "camp", 150), "Zone camp: enabled, 100 inside");
    assert.equal((await readout(page)).get("Position"), "5.00, 0.00, -5.00");
    assert.equal(await page.locator("#curves svg:visible").count(), 2);
  });
});
