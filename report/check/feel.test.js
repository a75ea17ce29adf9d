import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { awkwardNames, file, headless, visit } from "./browser.js";

const feel = (name, ...args) => JSON.parse(headless(["feel", ...args, "--json", "--report", name]));

/** The width over the height of a section's first arc, on the screen. */
const drawnShape = (page, section) => page.locator(`${section} path[stroke="var(--c0)"]`).first().evaluate((path) => path.getBBox().width / path.getBBox().height);

for (const character of ["default", "brawler"]) {
  test(`the feel of ${character} is drawn to scale`, async () => {
    const { jumps: [jump], glide, cancels, combos, unusual } = feel(`feel-${character}.html`, "--character", character);
    await visit(`feel-${character}.html`, async (page) => {
      for (const [section, shape] of [["#jumps", jump.distance / jump.height], ["#glide", -glide.arc.at(-1).x / glide.arc.at(-1).y]]) {
        const drawn = await drawnShape(page, section);
        assert(Math.abs(drawn / shape - 1) < 0.01, `${section} is drawn ${drawn} to 1, not ${shape}`);
      }
      const windows = (await page.locator("#cancels text").allTextContents()).filter((text) => text.startsWith("window"));
      assert.deepEqual(windows, cancels.map(({ window: [{ from, to }] }) => `window ${from}–${to}`));
      assert.equal(await page.locator("#combos figure").count(), combos.length);
      assert.deepEqual(await page.locator("#unusual p").allTextContents(), (unusual ?? []).map((note) => `${note.subject}: ${note.text}`));
    });
  });
}

test("a character's names stay text", async () => {
  const [markup, quotes, script] = awkwardNames;
  writeFileSync(file("names.yaml"), JSON.stringify({ characters: { [markup]: { actions: {
    [markup]: { button: quotes, duration: "20t", cancel: [{ into: script, button: quotes, from: "5t" }] },
    [script]: { duration: "5t", launch: { up: 3 } },
  } } } }));
  feel("feel-names.html", "names.yaml", "--character", markup);
  await visit("feel-names.html", async (page) => {
    assert.equal(await page.textContent("h1 bdi"), `How ${markup} handles`);
    assert((await page.locator("#cancels td").allTextContents()).includes(`${markup} > ${script}`));
    assert((await page.locator("#cancels text").allTextContents()).some((text) => text.includes(script)));
    assert.equal(await page.locator("#made").count(), 0);
  });
});
