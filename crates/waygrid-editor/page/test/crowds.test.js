import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, withEditor } from "./harness.js";

test("a crowd is placed by clicks, planned, blocked, followed and worked on", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("S...G", "###.#"));
    await page.click("#settings");
    await page.selectOption("#set-team", "at-once");
    await page.click("#settings-form .primary");
    await editor.says("Cost 4");
    await page.click("#tool-piece");
    // It starts on the first one's goal, and its goal is under the first.
    await editor.click([4, 0]);
    await editor.click([0, 0]);
    await editor.says(/Cost 11Proved the cheapest/);
    assert.match(await editor.text(), /^# Mine\.[^]*at = \[4, 0\]\ngoal = \[0, 0\]\n$/);
    await page.click("#mode-play", { force: true });
    await editor.says("not played by hand", "#notice");

    await page.click("#mode-replay");
    await editor.says("walker 1", ".followed");
    await editor.press("End", "n");
    await editor.says(/2 of 2 arrived.*walker 0/, "#tracks");
    await editor.press("Escape", "b");
    await editor.click([3, 1]);
    await editor.says(/No plan.*block each other/);
    await editor.says(/Walker 0 is blocked.*Walker 1 is blocked/, "#findings");

    await editor.type("size = [9, 9]\nteam.moves = 'at-once'\nwalkers = [{ at = [0, 0], goal = [8, 8] }]\n");
    await page.click("#tool-piece");
    await page.fill("#scatter-count", "50");
    await page.evaluate(() => (Math.random = () => 0.5));
    await page.click("#scatter");
    await editor.says("A crowd of 51", "#crowd-title");
    await editor.says("above the cheapest");
    assert.equal(await page.$eval("#longer", (button) => (button.click(), button.textContent)), "Stop");
    await editor.press("Control+z");
    await editor.says(/Cost 16Proved the cheapest/);
  }));
