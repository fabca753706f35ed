import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, isFirefox, withEditor } from "./harness.js";

const OPEN = drawn("S...", "....", "...G");
const entry = (sides, cells) =>
  `\n[[cells]]\nfences = [${sides.map((side) => `"${side}"`).join(", ")}]\nat = [${cells}]\n`;

/** The point that is equally far from some cells: on the side between two, or on the corner between more. */
async function between(editor, ...cells) {
  const points = [];
  for (const cell of cells) points.push(await editor.point(...cell));
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

const corner = (editor, x, y) => between(editor, [x - 1, y - 1], [x, y]);

async function drag({ page }, first, ...points) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of points) await page.mouse.move(...point);
  await page.mouse.up();
}

test("a click sets or clears a fence, and a drag is one undo", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(OPEN);
    await page.click("#tool-fence");
    const side = await between(editor, [0, 0], [1, 0]);
    await page.mouse.click(side[0] + 9, side[1] + 22);
    assert.equal(await editor.text(), OPEN + entry(["east"], "[0, 0]"));
    await page.mouse.click(...side);
    assert.equal(await editor.text(), OPEN);

    // An unsteady hand, which begins above the map's top edge.
    const [from, turn, to] = [await corner(editor, 2, 1), await corner(editor, 2, 2), await corner(editor, 3, 2)];
    const top = [from[0], 2 * from[1] - turn[1] - 8];
    await drag(editor, top, [from[0] + 25, from[1] - 20], [turn[0] - 20, turn[1] + 15], to);
    const fenced = OPEN + entry(["east"], "[1, 0], [1, 1]") + entry(["south"], "[2, 1]");
    assert.equal(await editor.text(), fenced);
    await drag(editor, turn, to);
    assert.equal(await editor.text(), OPEN + entry(["east"], "[1, 0], [1, 1]"));
    await editor.press("Control+z");
    assert.equal(await editor.text(), fenced);
    await editor.press("Control+z");
    assert.equal(await editor.text(), OPEN);
  }));

test("a drag follows the sides of hexes", () =>
  withEditor([], async (editor) => {
    const text = `hex = "odd-r"\n${OPEN}`;
    await editor.type(text);
    await editor.page.click("#tool-fence");
    const ends = [await between(editor, [0, 0], [1, 0], [0, 1]), await between(editor, [2, 0], [3, 0], [2, 1])];
    await drag(editor, ...ends);
    assert.equal(await editor.text(), text + entry(["southeast", "southwest"], "[1, 0], [2, 0]"));
  }));

test("the keys paint fences, which stay under a new tile and stop the player", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(OPEN);
    await page.focus("#board");
    await editor.press("e", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "e");
    await editor.says("(0, 0) · start · costs 1 · east side", "#cell");
    await editor.press("Shift+ArrowDown", "ArrowDown", "Space");
    await editor.says("No route");
    await editor.press("Delete");
    assert.equal(await editor.text(), OPEN + entry(["east"], "[0, 0], [0, 1]"));
    await editor.pick("Mud");
    await editor.click([0, 1]);
    await editor.says("Par 7");
    await editor.says("fenced to the east", "#cell");
    await page.click("#mode-play");
    await page.waitForSelector("#pad button");
    await editor.press("ArrowRight");
    await editor.says(/Cannot go east: .*fence/, "#play-note");
  }));

test("a finger paints fences on a phone", { skip: isFirefox }, () =>
  withEditor(
    [],
    async (editor) => {
      const { page } = editor;
      await editor.type(OPEN);
      await page.tap("#tool-fence");
      await page.locator("#board").scrollIntoViewIfNeeded();
      await page.touchscreen.tap(...(await between(editor, [0, 0], [1, 0])));
      assert.equal(await editor.text(), OPEN + entry(["east"], "[0, 0]"));
      const [from, to] = [await corner(editor, 1, 2), await corner(editor, 3, 2)];
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...points) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
      await editor.says("Par 5");
      assert.equal(await editor.text(), OPEN + entry(["east"], "[0, 0]") + entry(["south"], "[1, 1], [2, 1]"));
    },
    { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
  ),
);

test("the settings switch on mean prices and a paid start", () =>
  withEditor([], async (editor) => {
    await editor.type(`${drawn("S.4")}goal.at = [2, 0]\n`);
    await editor.page.click("#settings");
    await editor.page.check("#set-average");
    await editor.page.check("#set-pay_start");
    await editor.page.click("#settings-form button");
    await editor.says("Par 4.5");
  }));
