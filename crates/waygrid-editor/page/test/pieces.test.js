import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, withEditor } from "./harness.js";

test("cars are drawn, named, picked and slid, and a chaser catches the walker", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(`${drawn(".....", "S...G", ".....", ".....")}moves.reach = 3\n`);
    await page.click("#tool-piece");
    await editor.drag([0, 1], [1, 1]);
    await editor.settled();
    // Typed letter by letter, as each is also a tool's key.
    await page.locator("#piece-name").pressSequentially("red");
    await editor.drag([3, 0], [3, 1]);
    assert.match(await editor.text(), /at = \[\[0, 1\], \[1, 1\]\]\ngoal = \[3, 1\]\nsteps = .*\nname = "red"\n/);
    await editor.says("Par 2");

    await page.click("#mode-play");
    await editor.says("Can you match it?");
    await editor.press("Tab", "ArrowLeft");
    await editor.says("Cannot go west with walker 1", "#play-note");
    await editor.press("ArrowDown", "Shift+ArrowDown", "h");
    await editor.says("Hint: go 3 east with red.", "#play-note");
    await editor.drag([1, 1], [4, 1]);
    await editor.says("You made par!");

    await editor.type(drawn("...S..G"));
    await page.click("#tool-chaser");
    await editor.click([0, 0]);
    await page.fill("#chaser-speed", "2");
    await page.click("#mode-play");
    await editor.press("ArrowLeft");
    await editor.says("catches the walker");
    await page.click("#rewind");
    await editor.says("cannot be won");
  }));
