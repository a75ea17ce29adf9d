// What the checks of every kind of page share: the command, a folder for its files, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "riposte-report-"));
/** The path of a file in the folder where the command runs. */
export const file = (name) => join(folder, name);

/** Builds a package of this repository into that folder. */
export const build = (name, path) => execFileSync("go", ["build", "-o", file(name), path], { cwd: fileURLToPath(new URL("../..", import.meta.url)) });

let browser;
before(async () => {
  build("headless", "./cmd/headless");
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  assert(executablePath, "put chromium on PATH, or its path in CHROMIUM");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs the command, which must end with that status. */
export function headless(args, status = 0, program = "headless") {
  const result = spawnSync(file(program), args, { cwd: folder, encoding: "utf8" });
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

/**
 * Opens a report at laptop size and gives its page to a check. Any console error, dialog or request fails it.
 * With SCREENSHOTS set to a folder, it leaves there a picture of the page in each theme.
 */
export async function visit(name, check) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
  const address = pathToFileURL(file(name)).href, trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("dialog", (dialog) => { trouble.push(`a dialog: ${dialog.message()}`); dialog.dismiss(); });
  page.on("request", (request) => request.url() !== address && trouble.push(`a request for ${request.url()}`));
  try {
    await page.goto(address);
    assert.deepEqual(trouble, []);
    await check(page);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is wider than its window");
    for (const colorScheme of process.env.SCREENSHOTS ? ["light", "dark"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`), fullPage: true });
    }
    assert.deepEqual(trouble, []);
  } finally {
    await page.close();
  }
}

/** Names that must stay text. Markup that got through would make an element with the id "made". */
export const awkwardNames = ['</script><img id="made" src="x">', `<!-- "a" 'b' & style="c"`, "勇者 محارب 🎮", "__proto__"];

// What the player of a run shows.
export const tickOf = async (page) => Number(await page.inputValue("#scrub"));
export const picture = (page, id) => page.$eval(id, (canvas) => canvas.toDataURL());
export const readout = (page) => page.$$eval("#readout dt", (names) => names.map((dt) => [dt.textContent, dt.nextElementSibling.textContent])).then((rows) => new Map(rows));
