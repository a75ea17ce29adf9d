import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { awkwardNames, file, headless, visit } from "./browser.js";

/** Whether a text is a rate in percent, to one decimal. */
const spells = (text, rate) => Math.abs(parseFloat(text) - 100 * rate) < 0.0501;
const sweep = (name, ...args) => JSON.parse(headless(["sweep", ...args, "--json", "--report", name]));
const chartTexts = (page) => page.locator(".metric figure").first().locator("text").allTextContents();
const buffer = "characters.default.input.buffer";

for (const [name, crossing, isPast] of [
  ["combo-buffer", "Rises past 90% between buffer", (rate) => rate >= 0.9], ["even-duel", "Falls past 50% between cooldown", (rate) => rate < 0.5],
]) {
  test(`${name} shows what its summary has`, async () => {
    const { cells } = sweep(`${name}.html`, name), rates = cells.map((cell) => cell.metrics[0].mean);
    const [lastBefore] = cells[rates.findIndex(isPast) - 1].values;
    await visit(`${name}.html`, async (page) => {
      assert.match(await page.textContent("#answer"), new RegExp(`${crossing} = ${lastBefore} `));
      const column = await page.locator(".metric table:has(thead) td:nth-child(5)").allTextContents();
      rates.forEach((rate, i) => assert(spells(column[i], rate), `${column[i]} is not ${rate}`));
      assert.deepEqual((await chartTexts(page)).slice(-rates.length), column);
      const commands = await page.locator(".command").allTextContents();
      const outcome = (command) => Object.values(JSON.parse(headless([...command.split(" ").slice(1), "--json"])).metrics)[0];
      assert.deepEqual([commands[0], commands[2]].map(outcome), [false, true]);
    });
  });
}

test("a heat map has each number under its column and beside its row", async () => {
  const { cells } = sweep("map.html", "combo-buffer", "--vary", `${buffer}=2t,8t,5t`, "--vary", "actors.0.timing_error=20ms..100ms:20ms",
    "--set", "metrics.height=p1.position.y", "--set", "metrics.mode=p1.mode", "--set", "duration=1s");
  await visit("map.html", async (page) => {
    const texts = await page.locator(".metric:has(h2:has-text('landed')) figure").first().locator("text").evaluateAll((all) => all.map((text) => {
      const box = text.getBoundingClientRect();
      return { words: text.textContent.trim(), x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }));
    const place = (words) => texts.find((text) => text.words === words);
    for (const { values: [row, column], metrics } of cells) {
      const shown = texts.find((text) => Math.abs(text.x - place(column).x) < 10 && Math.abs(text.y - place(row).y) < 10);
      assert(spells(shown?.words, metrics.find((metric) => metric.name === "landed").mean), `${row} and ${column} show ${shown?.words}`);
    }
  });
});

test("no varied value, three, and thousands of cells", async () => {
  const ranges = [`${buffer}=0t..49t:1t`, "actors.0.timing_error=1ms..60ms:1ms"];
  sweep("none.html", "combo-buffer", "--set", `${buffer}=5t`, "--set", "metrics.height=p1.position.y", "--set", "duration=1s");
  sweep("three.html", "combo-buffer", "--vary", `${buffer}=2t,5t,8t`, "--vary", "actors.0.timing_error=20ms,80ms", "--vary", "actors.0.facing=[0,1],[1,0]");
  headless(["sweep", "combo-buffer", "--runs", "2", "--report", "many.html", ...ranges.flatMap((range) => ["--vary", range])]);
  assert(statSync(file("many.html")).size < 20e6);
  await visit("none.html", async (page) => assert.match(await page.textContent("#answer"), /Nothing was varied/));
  await visit("three.html", async (page) => assert.equal(await page.locator(".metric figure:has-text('Averaged')").count(), 3));
  await visit("many.html", async (page) => {
    assert.match(await page.locator("figcaption").first().textContent(), /Shows 40 of the/);
    assert.equal(await page.locator(".metric table:has(thead) tbody tr").count(), 3000);
  });
});

test("a sweep's names stay text", async () => {
  const [markup, , script] = awkwardNames;
  writeFileSync(file("names.yaml"), JSON.stringify({
    name: markup, duration: "2t", actors: [{ name: "p1" }], metrics: { [markup]: "p1.health", [script]: `'${markup}'` },
    sweep: { runs: 2, vary: { "actors.0.team": awkwardNames } },
  }));
  sweep("sweep-names.html", "names.yaml");
  await visit("sweep-names.html", async (page) => {
    assert.equal(await page.textContent("h1 bdi"), markup);
    assert((await chartTexts(page)).some((text) => text.includes(script)));
    assert.equal(await page.locator("#made").count(), 0);
  });
});
