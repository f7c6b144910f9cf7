import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, MARKUP, sploosh, withPage, writeScene } from "./support.js";

/** @param {number} duration */
function writeTile(duration) {
  const water = [{ model: "grid", edges: "wrap" }];
  const splashes = [{ x: 0.1, y: 0.1, speed: 3 }];
  writeFileSync(
    join(folder, "tile.json"),
    JSON.stringify({ size: [96, 96], duration, fps: 10, water, splashes }),
  );
}

test("the preview plays, scrubs, zooms and changes pass", async () => {
  writeScene("pond.json");
  sploosh(0, "render", "pond.json", "-o", MARKUP, "--preview", "--pass", "color,mask", "--frames", "0:28:2");
  await withPage(MARKUP, async (page) => {
    assert.equal(await page.innerText("#folder"), MARKUP);
    assert.equal(await page.isVisible("#tiling"), false);
    await page.click("text=Play");
    await page.waitForFunction(() => Number(document.querySelector("input")?.value) > 3);
    await page.fill(".scrubber", "12");
    await page.waitForSelector("[aria-label='frame_0024.png']");
    await page.selectOption("#pass", "mask");
    await page.waitForSelector("[aria-label='mask_0024.png']");
    await page.selectOption("#zoom", "2");
    assert.equal((await page.locator("canvas").boundingBox())?.width, 1600);
    await page.keyboard.press("-");
    assert.equal((await page.locator("canvas").boundingBox())?.width, 800);
  });
});

test("a watched tile is shown 3×3, and the page follows a save", { timeout: 60000 }, async (context) => {
  writeTile(1);
  const words = ["render", "tile.json", "-o", "tile", "--watch", "--preview", "--pass", "color,normal"];
  const watcher = spawn(process.env.SPLOOSH ?? "sploosh", words, { cwd: folder });
  context.after(() => watcher.kill());
  let said = "";
  watcher.stderr.on("data", (text) => (said += text));
  while (!said.includes("Watching")) await once(watcher.stderr, "data");
  assert.match(said, /Rendered 10 frames/);
  await withPage("tile", async (page) => {
    await page.selectOption("#pass", "normal");
    await page.fill(".scrubber", "7");
    await page.waitForSelector("canvas[width='288'][height='288'][aria-label='normal_0007.png']");
    writeTile(2);
    await page.waitForSelector("text=20 frames");
    await page.waitForSelector("[aria-label='normal_0007.png']");
  });
  watcher.kill("SIGINT");
  assert.deepEqual(await once(watcher, "exit"), [null, "SIGINT"]);
});
