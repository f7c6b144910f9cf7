import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, folder, sploosh, withPage, writeScene } from "./support.js";

writeScene("pond.json");
sploosh(0, "render", "pond.json", "-o", "old");
sploosh(0, "render", "pond.json", "-o", MARKUP, "--set", "water.pond.tension=0.01");

test("the diff page scrubs, plays, plots and shows each view", async () => {
  sploosh(1, "diff", "old", MARKUP, "-o", "changed");
  await withPage("changed", async (page) => {
    assert.match(await page.innerText("#verdict"), /^Different: \d+ of 30 frames$/);
    assert.match(await page.innerText("#reasons"), /tension/);
    assert.ok((await page.innerText("#operands")).includes(MARKUP));
    await page.waitForSelector("#status:text-is('different')");
    await page.keyboard.press("ArrowLeft");
    await page.waitForSelector("#status:text-is('same')");
    await page.keyboard.press("n");
    await page.waitForSelector("#status:text-is('different')");

    await page.fill(".scrubber", "3");
    await page.waitForSelector("#file:text-is('frame_0003.png')");
    await page.click("text=Play");
    await page.waitForFunction(() => Number(document.querySelector("input")?.value) > 5);
    await page.locator(".dot").nth(27).click({ force: true });
    await page.waitForSelector("#file:text-is('frame_0027.png')");
    assert.equal(await page.locator("#stage figure").count(), 2);

    await page.keyboard.press("4");
    await page.waitForSelector("img[alt='Heat map']");
    await page.click("button[value=flicker]");
    await page.waitForSelector("[data-view=flicker]");
    assert.equal(await page.locator(".layer + .layer").evaluate((layer) => layer.getAnimations().length), 1);
    await page.click("button[value=wipe]");
    await page.fill("#wipe", "45");
    assert.match(
      await page.locator(".layer + .layer").evaluate((layer) => getComputedStyle(layer).clipPath),
      /45%/,
    );
    await page.selectOption("#zoom", "4");
    await page.waitForSelector(".enlarged");
    assert.equal((await page.locator("img[alt=Actual]").boundingBox())?.width, 4 * 800);
  });
});

test("the diff page shows lone files, whatever their names", async () => {
  for (const side of ["old", MARKUP]) rmSync(join(folder, side, "manifest.json"));
  copyFileSync(join(folder, "old/frame_0000.png"), join(folder, "old", `${MARKUP}.png`));
  sploosh(1, "diff", "old", MARKUP, "-o", "lone");
  await withPage("lone", async (page) => {
    await page.locator(".dot", { hasText: "missing" }).click({ force: true });
    await page.waitForSelector("#status:text-is('missing')");
    assert.equal(await page.innerText("#file"), `${MARKUP}.png`);
    assert.match(await page.innerText(".note"), /no such file/);
  });
});
