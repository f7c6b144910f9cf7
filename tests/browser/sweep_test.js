import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, sploosh, withPage, writeScene } from "./support.js";

const scene = `${MARKUP}.json`;
writeScene(scene);

test("the sweep page plays runs in step, names failures and copies commands", async () => {
  sploosh(1, "sweep", scene, "-o", "drawn", "--vary", "fps=15,30", "--vary", "bodies.rock.mass=10,30,-1");
  await withPage("drawn", async (page) => {
    assert.equal(await page.innerText("#scene"), scene);
    assert.match(await page.innerText("#summary"), /6 runs, 2 failed/);
    assert.match(await page.innerText("#run_0005 .failure"), /mass/);
    await page.click("text=Play");
    await page.waitForFunction(() => Number(document.querySelector("input")?.value) > 3);
    await page.fill(".scrubber", "24");
    await page.waitForSelector("#run_0000 img[src$='frame_0012.png']");
    assert.equal(await page.locator("img[src$='frame_0024.png']").count(), 2);

    await page.selectOption("#parameter", "bodies.rock.mass");
    assert.equal(await page.locator(".dot").count(), 4);
    assert.equal(await page.locator("polyline").count(), 2);
    await page.click("#run_0001 button");
    await page.waitForSelector("text=Copied");
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /sploosh render .*bodies\.rock\.mass=30/,
    );
  });
});

test("the sweep page leafs through a thousand runs without pictures", async () => {
  sploosh(
    0,
    "sweep",
    scene,
    "-o",
    "many",
    "--sim-only",
    "--sample",
    "1000",
    "--vary",
    "bodies.rock.mass=10:90",
  );
  await withPage("many", async (page) => {
    assert.ok(await page.isHidden("#player"));
    assert.equal(await page.locator(".dot").count(), 1000);
    await page.click("#later");
    assert.equal(await page.innerText("#range"), "25–48 of 1,000");
    await page.selectOption("#order", "By peak height");
    const peaks = (await page.locator(".run .faint div:first-child dd").allInnerTexts()).map(Number);
    assert.equal(peaks.length, 24);
    assert.deepEqual(
      peaks,
      [...peaks].sort((a, b) => b - a),
    );
    await page.locator(".dot").last().click({ force: true });
    await page.waitForSelector(".run.chosen");
  });
});

test("the sweep page plays the stills of an animation", async () => {
  sploosh(0, "sweep", scene, "-o", "gathered", "--format", "y4m", "--size", "200x120", "--vary", "seed=1,2");
  await withPage("gathered", async (page) => {
    await page.keyboard.press("End");
    const image = await page.waitForSelector("#run_0001 img[src='stills/run_0001/frame_0029.png']");
    assert.equal(await image.evaluate((shown) => /** @type {HTMLImageElement} */ (shown).naturalWidth), 200);
  });
});

test("values that look like markup stay text", async () => {
  const value = "</script><u>x</u>";
  sploosh(0, "sweep", scene, "-o", "words", "--sim-only", "--vary", `description=${value},plain`);
  await withPage("words", async (page) => {
    assert.ok((await page.innerText("#run_0000 .values")).includes(value));
  });
});
