// The main paths, which hold in every browser, and with or without a server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, HARD, isStatic, LOCKS, withEditor } from "./harness.js";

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
    await editor.page.fill("#text", HARD);
    await editor.says("Searching…");
    await editor.click([2, 23]);
    await editor.page.waitForFunction(() => document.getElementById("text").value.includes("S.#."));
    await editor.type(drawn("S.G"));
    await editor.says("Par 2");
  }));

test("in Chinese no English is left, and the theme is remembered", () =>
  withEditor(["--lang", "zh"], async (_, site) => {
    const editor = await site.open(isStatic ? `${site.url()}?lang=zh` : site.url());
    const { page } = editor;
    const english = async () => {
      const texts = await page
        .locator("header .buttons, #modes, #bar, footer, #left h2, #kit, #ready-tiles, #remote, #checks")
        .allTextContents();
      const names = await page.locator(":is(#bar, footer, #kit, #remote, #checks) code").allTextContents();
      return names.reduce((text, name) => text.replace(name, ""), texts.join()).match(/[a-z]{3,}/g);
    };
    for (const text of [drawn("S?G"), drawn("S.."), drawn("S#G"), LOCKS.replaceAll("keys", "n")]) {
      await editor.type(text);
      assert.equal(await english(), null);
    }
    await page.click("#mode-play");
    await editor.press("a", "a");
    await editor.says("不能向西走", "#play-note");
    assert.equal(await english(), null);
    await page.click("#theme");
    const theme = await page.getAttribute("html", "data-theme");
    await page.reload();
    await editor.settled();
    assert.deepEqual([await page.getAttribute("html", "data-theme")], theme.match(/dark|light/g));
  }));
