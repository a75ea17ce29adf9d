import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { awkwardNames, file, headless, picture, readout, tickOf, visit } from "./browser.js";

const lines = (name) => readFileSync(file(name), "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** Selects a trace line's actor and tick, and compares what the page shows. */
async function compare(page, line) {
  await page.selectOption("#actor", { label: line.actor });
  await page.fill("#scrub", `${line.tick}`);
  const shown = await readout(page), where = `${line.actor} on tick ${line.tick}`;
  for (const [name, vector] of [["Position", line.position], ["Velocity", line.velocity]]) {
    const values = shown.get(name).split(", ");
    vector.forEach((value, axis) => assert(Math.abs(values[axis] - value) < 0.006, `${where}: ${name} is ${values}, not ${vector}`));
  }
  assert.equal(shown.get("Mode"), line.mode, where);
  assert.equal(shown.get("Action").replace(/, \d+t in$/, ""), line.action || "none", where);
  assert(Math.abs(shown.get("Health") - line.health) < 0.001, where);
  assert.equal(Number(shown.get("Score") ?? 0), line.score, where);
}

for (const [name, tick] of [["air-combo", 40], ["course", 300], ["duel", 120], ["shop", 400], ["laggy", 190]]) {
  test(`${name} shows what its trace has`, async () => {
    headless(["run", name, "--report", `${name}.html`, "--trace", "trace.jsonl"]);
    const trace = lines("trace.jsonl");
    await visit(`${name}.html`, async (page) => {
      assert.match(await page.textContent(".verdict"), /Passed/);
      for (let i = 0; i <= 7; i++) await compare(page, trace[Math.floor(i * (trace.length - 1) / 7)]);
      await compare(page, trace.find((line) => line.tick === tick) ?? trace[0]);
      assert.equal((await readout(page)).has("Predicted"), name === "laggy");
      assert(await page.locator("#curves svg:visible").count() >= 2);
    });
  });
}

// The hit lands on tick 41, and the client learns of it a round trip of 18 ticks later.
test("a client that is hit is shown where it believed it was, until it is corrected", async () => {
  const hits = [{ from: "1t", to: "3t", offset: [0, 1, 1], radius: 1, damage: 10, stun: "30t", knockback: [0, 0, 8] }];
  writeFileSync(file("hit.yaml"), JSON.stringify({
    duration: "2s", network: { latency: "150ms" }, characters: { default: { actions: { poke: { button: "poke", duration: "20t", hits } } } },
    actors: [{ name: "a", team: "red", script: [{ at: "40t", press: "poke" }] }, { name: "b", position: [0, 0, 1.5], script: [{ at: "0t", move: [0, 0] }] }],
  }));
  headless(["run", "hit.yaml", "--report", "hit.html", "--trace", "trace.jsonl"]);
  const trace = lines("trace.jsonl").filter((line) => line.actor === "b");
  assert(trace[59].position[2] > 3);
  await visit("hit.html", async (page) => {
    for (const tick of [41, 42, 60, 59]) {
      await compare(page, trace[tick]);
      const shown = await readout(page), z = trace[tick].position[2], believed = tick <= 41 + 18 ? 1.5 : z;
      assert.equal(shown.get("Predicted"), `0.00, 0.00, ${believed.toFixed(2)}`, `tick ${tick}`);
      assert.equal(shown.get("Off by"), `${(z - believed).toFixed(2)} m`, `tick ${tick}`);
    }
    assert.match(await page.locator("#curves figcaption:visible").last().textContent(), /^Gap between/);
  });
});

test("the player answers to mouse and keyboard", async () => {
  writeFileSync(file("pair.yaml"), JSON.stringify({ duration: "5s", actors: [
    { name: "left", position: [-3, 0, 0], script: [{ at: "10t", press: "jump" }, { at: "20t", press: "dash" }] }, { name: "middle" }, { name: "right", position: [3, 0, 0] },
  ] }));
  headless(["run", "pair.yaml", "--report", "pair.html"]);
  await visit("pair.html", async (page) => {
    await page.click("#play");
    await page.waitForFunction(() => document.getElementById("scrub").value > 5);
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), "Play");
    await page.fill("#scrub", "20");
    for (const key of ["Shift+ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.equal(await tickOf(page), 29);
    for (const [key, id] of [["+", "#top"], ["f", "#top"], ["d", "#side"], ["v", "#side"], ["0", "#top"], ["]", "#timeline"], ["[", "#timeline"]]) {
      const before = await picture(page, id);
      await page.keyboard.press(key);
      assert(await picture(page, id) !== before, `${key} changed nothing`);
    }
    // The second lane is the dash's presses, and 240 ticks lie between the titles and the margin.
    const { width } = await page.locator("#timeline").boundingBox();
    await page.click("#timeline", { position: { x: 140 + (width - 148) * 25.5 / 240, y: 55 } });
    assert.equal(await tickOf(page), 25);
    assert.equal(await page.textContent("#pointed"), "dash pressed on tick 20: dropped (expired: no action in this mode) on tick 30");
    await page.click("#top");
    assert.equal(await page.textContent("#whose"), "middle");
    await page.keyboard.press("n");
    assert.equal(await page.textContent("#whose"), "right");
  });
});

test("names stay text, and a failure leads to its tick", async () => {
  const [markup, quotes] = awkwardNames;
  writeFileSync(file("names.yaml"), JSON.stringify({
    name: markup, duration: "1s", metrics: { [quotes]: "1" }, expect: [{ at: "33t", that: `'${markup}' == ''` }],
    characters: { [markup]: { resources: { [markup]: { max: 9 } }, actions: { [markup]: { button: quotes, duration: "1s", cost: { [markup]: 3 } } } } },
    actors: awkwardNames.map((name) => ({ name, team: name, character: markup, script: [{ at: "5t", press: quotes }] })),
  }));
  headless(["run", "names.yaml", "--report", "names.html", "--trace", "trace.jsonl"], 1);
  await visit("names.html", async (page) => {
    assert.equal(await page.textContent("h1"), `${markup} ✗ Failed`);
    assert.deepEqual(await page.locator("#actor option").allTextContents(), awkwardNames);
    await page.click(".findings a");
    assert.equal(await tickOf(page), 33);
    for (const line of lines("trace.jsonl").filter((line) => line.tick === 33)) await compare(page, line);
    assert.equal(await page.locator("#curves figcaption:visible").last().textContent(), markup);
    assert.equal(await page.locator("#made").count(), 0);
  });
});

test("a replay shows the changed match", async () => {
  headless(["run", "air-combo", "--record", "combo.rec"]);
  headless(["replay", "combo.rec", "--set", "characters.default.movement.gravity=-20", "--report", "replay.html", "--trace", "trace.jsonl"]);
  await visit("replay.html", async (page) => {
    assert.match(await page.textContent(".verdict"), /changed/);
    await compare(page, lines("trace.jsonl")[30]);
  });
});

test("a large, long run is thinned, and says so", async () => {
  const actors = [..."abcde"].map((name) => ({ name, count: 100, character: "brawler", bot: "wander", area: { min: [-90, 0, -90], max: [90, 0, 90] } }));
  writeFileSync(file("large.yaml"), JSON.stringify({ duration: "300s", actors }));
  headless(["run", "large.yaml", "--report", "large.html"]);
  assert(statSync(file("large.html")).size < 20e6);
  await visit("large.html", async (page) => {
    assert.match(await page.textContent("#omissions"), /a: 12 of 100 shown.* one tick in 32/);
    await page.fill("#scrub", "1000");
    assert.equal((await readout(page)).get("As on tick"), "992");
  });
});

test("a summon, a crouch, a ray and a change of character are shown", async () => {
  writeFileSync(file("reactions.yaml"), readFileSync(new URL("../testdata/reactions.yaml", import.meta.url)));
  headless(["run", "reactions.yaml", "--report", "reactions.html", "--trace", "trace.jsonl"]);
  const [bear, guard, cub] = lines("trace.jsonl").filter((line) => line.tick === 120);
  assert.match(cub.actor, /^p1\/cub\[/);
  await visit("reactions.html", async (page) => {
    await page.fill("#scrub", "99");
    assert.equal((await readout(page)).get("Character"), "knight");
    assert(!(await readout(page)).has("fur"));
    for (const [line, name, value] of [[cub, "Summoned by", "p1"], [guard, "Posture", "crouching"], [bear, "Character", "bear"], [bear, "fur", "5"]]) {
      await compare(page, line);
      assert.equal((await readout(page)).get(name), value);
    }
    await page.fill("#scrub", "121");
    const withoutRay = await picture(page, "#side");
    await page.fill("#scrub", "120");
    assert(await picture(page, "#side") !== withoutRay);
  });
});
