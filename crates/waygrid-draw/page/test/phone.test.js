// The replay page on a narrow screen, by touch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { example, level, withPage } from "./harness.js";

const phone = (width) => ({ viewport: { width, height: 700 }, hasTouch: true });

test("nothing reaches past the screen, and the slider has its width", async () => {
  const name = "x".repeat(40);
  const wordy = level(`
    map = "Sk^G\\n.D.."
    tiles = { k.key = "${name}", D.door = "${name}", "^".hazard = { until = 100000000000000001 } }
    moves.wait = 1e-3`);
  for (const width of [320, 390]) {
    for (const args of [[example("guarded-vault.toml")], [wordy, "--title", name + name, "--route", "DR"]]) {
      const checks = async (page) => {
        await page.keyboard.press("End");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        assert.ok((await page.locator("#time").boundingBox()).width > width * 0.85);
        await page.locator("#board").scrollIntoViewIfNeeded();
        const board = await page.locator("#board").boundingBox();
        let tips = 0;
        for (const across of [0.2, 0.4, 0.49, 0.51, 0.7, 0.9]) {
          for (const down of [0.45, 0.6]) {
            await page.touchscreen.tap(width * across, board.y + board.height * down);
            const tip = await page.locator("#tip").boundingBox();
            if (!tip) continue;
            tips++;
            assert.ok(tip.x >= 0 && tip.x + tip.width <= width, JSON.stringify(tip));
            assert.ok(tip.y >= board.y && tip.y + tip.height <= board.y + board.height, JSON.stringify(tip));
          }
        }
        assert.ok(tips >= 8, `${tips} tips`);
      };
      await withPage(args, checks, phone(width));
    }
  }
});

test("a swipe scrolls the moves, and a tap picks one", async () => {
  const checks = async (page) => {
    await page.locator("#moves").scrollIntoViewIfNeeded();
    const { x, y, height } = await page.locator("#moves").boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x: x + 150, y: y + height - 20 }]);
    for (let by = 20; by <= 120; by += 20) await touch("touchMove", [{ x: x + 150, y: y + height - 20 - by }]);
    // The finger rests before it lifts: else the list flings on, and a tap would only stop it.
    await page.waitForTimeout(300);
    await touch("touchEnd", []);
    await page.waitForFunction(() => document.getElementById("moves").scrollTop > 0);
    assert.equal(await page.textContent("#tick"), "tick 0");
    await page.tap('#moves tr[data-frame="9"]');
    await page.waitForSelector('#tick:text-is("tick 9")');
  };
  await withPage([example("guarded-vault.toml")], checks, phone(390));
});
