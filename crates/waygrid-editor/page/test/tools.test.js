import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, withEditor } from "./harness.js";

test("each tool changes the text, one undo to a stroke", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("S....G", "......", "......"));
    await page.click("#tool-rectangle");
    await editor.drag([1, 2], [2, 0]);
    await editor.pick("Mud");
    await page.click("#tool-fill");
    await editor.click([4, 1]);
    const mud = '\n[tiles]\n"~" = { cost = 3 }\n';
    assert.equal(await editor.text(), drawn("S##~~G", ".##~~~", ".##~~~") + mud);
    await page.click("#tool-brush");
    await editor.click([1, 1], { button: "right" });
    await editor.drag([0, 0], [2, 1]);
    assert.equal(await editor.text(), drawn(".##~~G", "..S~~~", ".##~~~") + mud);
    await page.click("#tool-patrol");
    for (const cell of [
      [3, 2],
      [5, 2],
      [5, 2],
    ])
      await editor.click(cell);
    assert.match(await editor.text(), /waypoints = \[\[3, 2\], \[5, 2\]\]\nrepeat = "bounce"/);
    await page.click("#patrols button");
    assert.doesNotMatch(await editor.text(), /patrols/);
    await editor.press(...Array(6).fill("Control+z"));
    assert.equal(await editor.text(), drawn("S....G", "......", "......"));
    await page.click("#redo");
    assert.equal(await editor.text(), drawn("S##..G", ".##...", ".##..."));
  }));

test("hexes and floors are painted and played", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("S#.", "#.G"));
    await page.click("#settings");
    await page.fill("#set-floors", "2");
    await page.selectOption("#set-hex", "even-r");
    await page.click("#settings-form button");
    await editor.says("Par 2");
    await page.click("#tool-goal");
    await editor.click([2, 1, 1]);
    await editor.says("No route");
    await editor.pick("Stairs");
    for (const z of [0, 1]) await editor.click([1, 1, z]);
    await editor.says("Par 3");
    await editor.press("p");
    await editor.says("Can you match it?");
    await editor.press("c", "Enter", "d");
    await editor.says("You made par!");
  }));

test("a mistake is shown in its place, and can be painted away", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("S.?.#.G"));
    await editor.says(/Line 3:.*\?/, "#faults");
    assert.deepEqual(await page.locator("#coloured .error :is(mark, .number)").allTextContents(), ["?", "3"]);
    await editor.pick("Portal");
    await editor.click([2, 0]);
    await editor.says("no other end");
    await editor.click([5, 0]);
    await editor.says("Par 3");
    assert.equal(await page.locator("#faults button").count(), 0);
  }));

test("all can be done by keyboard", () =>
  withEditor([], async (editor) => {
    await editor.type(drawn("S...G", ".....", "....."));
    await editor.page.focus("#zoom-out");
    await editor.press("Shift+Tab", "ArrowRight", "ArrowRight", "Shift+ArrowDown");
    await editor.says("Par 8");
    await editor.press("ArrowRight", "r", " ", "ArrowRight", "ArrowDown", " ", "Delete", "g", "Enter");
    assert.equal(await editor.text(), drawn("S.#..", "..###", "...#G"));
    await editor.says("(4, 2)", "#cell");
    await editor.press("?");
    await editor.says("take stairs or a link", "#help-dialog[open]");
  }));

test("a tablet paints and plays by touch, in the dark", () =>
  withEditor(
    [],
    async (editor) => {
      const { page } = editor;
      const tap = async (...cell) => page.touchscreen.tap(...(await editor.point(...cell)));
      await editor.type(drawn("S.G", "..."));
      await tap(1, 0);
      await editor.says("Par 4");
      await page.tap("#mode-play");
      await editor.says("Can you match it?");
      await tap(0, 1);
      await page.tap("#pad [title=East]");
      for (const y of [1, 0]) await tap(2, y);
      await editor.says("You made par!");
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await paper(), "rgb(17, 20, 26)");
      await page.tap("#theme");
      assert.equal(await paper(), "rgb(255, 255, 255)");
      for (const width of [768, 320]) {
        await page.setViewportSize({ width, height: 900 });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      }
    },
    { viewport: { width: 768, height: 1024 }, hasTouch: true, colorScheme: "dark" },
  ));

test("a level's words stay text", () =>
  withEditor([], async (editor) => {
    const tag = "<img src=x onerror=alert(1)>";
    await editor.type(`title = "${tag}"\nmap = "S.DGk" # ${tag}\ntiles.k.key = "${tag}"\ntiles.D.door = "${tag}"\n`);
    await editor.says("<img", "#findings");
    await editor.says("<img", "#own-tiles");
    await editor.page.click("#mode-play");
    await editor.says("<img", "#legend");
    assert.equal(await editor.page.locator("img").count(), 1);
  }));

test("undo takes back a patrol's corner, and puts the caret where the text changed", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    const patrol = (x) => `\n# Guard ${x}.\n[[patrols]]\npath = [[${x}, 2]]\n`;
    const text = drawn("S...G", ".....", ".....") + patrol(0) + patrol(1);
    await editor.type(text);
    await page.click("#tool-patrol");
    for (const x of [1, 4]) await editor.click([x, 1]);
    await editor.press("Control+z");
    for (const x of [3, 3]) await editor.click([x, 1]);
    assert.equal(await editor.text(), `${text}\n[[patrols]]\nwaypoints = [[1, 1], [3, 1]]\nrepeat = "bounce"\n`);
    await page.dblclick("#patrols button", { delay: 100 });
    assert.deepEqual((await editor.text()).match(/Guard|patrols/g), ["Guard", "Guard", "patrols", "patrols"]);

    await page.focus("#text");
    await editor.press("Control+Home", "End");
    await page.keyboard.insertText(" A remark that is longer than the next line.");
    await editor.press("Control+z");
    await editor.settled();
    assert.equal(await page.$eval("#text", (area) => area.selectionStart), "# Mine.".length);
  }));

test("a rectangle follows the pointer past the edge, and a profile can be viewed", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(`${drawn("S..", "...", "G..")}profiles.slug.tiles."." = { cost = 5 }\n`);
    await page.click("#tool-rectangle");
    const { x, y, width, height } = await page.locator("#board").boundingBox();
    await page.mouse.move(...(await editor.point(1, 1)));
    await page.mouse.down();
    await page.mouse.move(x + width + 20, y + height + 20);
    await page.mouse.up();
    assert.ok((await editor.text()).startsWith(drawn("S..", ".##", "G##")));
    await page.selectOption("#profile", "slug");
    await editor.says("Par 6");
  }));
