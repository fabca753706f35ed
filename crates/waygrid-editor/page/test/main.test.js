// The main paths, which hold in every browser, and with or without a server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, LOCKS, withEditor } from "./harness.js";

test("the route follows painting and typing, and the work survives a reload", () =>
  withEditor([], async (editor) => {
    await editor.says("Par 60");
    await editor.type(drawn("S...G", ".....", "....."));
    await editor.says("Par 4");
    await editor.drag([2, 0], [2, 1]);
    await editor.says("Par 8");
    await editor.click([2, 2]);
    await editor.says("No route");
    await editor.press("Control+z");
    assert.equal(await editor.text(), drawn("S.#.G", "..#..", "....."));
    await editor.page.reload();
    await editor.says("Par 8");
  }));

test("a game tells of the moves that lose par and the goal, and a softlock can be watched", () =>
  withEditor([], async (editor) => {
    await editor.type(LOCKS);
    await editor.says("Softlock at (1, 0)", "#findings");
    await editor.page.click("#mode-play");
    await editor.says("Can you match it?");
    await editor.press("ArrowLeft");
    await editor.says(/Par is out of reach.*That move did it. The best is now 5/);
    await editor.press("ArrowLeft");
    await editor.says(/Cannot go west.*keys > 0/, "#play-note");
    await editor.press("u", "d", "a", "a", "a", "a");
    await editor.says(/The goal is out of reach.*Move 4 did it/);
    await editor.page.click("#rewind");
    await editor.says("Move 2 did it");
    await editor.press("r", "h");
    await editor.says("Hint: go east", "#play-note");
    await editor.press("d", "d", "d");
    await editor.says("You made par!");

    await editor.page.click("#findings button");
    await editor.says(/Softlock.*spends a key/);
    await editor.press("End");
    await editor.says("(1, 0)", "#tracks");
    await editor.press("Escape", "v", "ArrowRight");
    await editor.says("keys 0 → 1", "#tracks");
  }));

test("a hard level leaves the page free, and the next change ends its search", () =>
  withEditor([], async (editor) => {
    const rows = Array.from({ length: 24 }, (_, y) => (y % 2 ? "." : ".$._").repeat(24).slice(0, 24));
    rows[23] = `S${rows[23].slice(1)}`;
    const rules = "tiles.'$'.crate = true\ntiles._.plate = 'all'\nmoves.turn = 0.5\ngoal.if = 'all'\n";
    await editor.page.fill("#text", drawn(...rows) + rules);
    await editor.says("Searching…");
    await editor.click([2, 23]);
    await editor.page.waitForFunction(() => document.getElementById("text").value.includes("S.#."));
    await editor.type(drawn("S.G"));
    await editor.says("Par 2");
  }));
