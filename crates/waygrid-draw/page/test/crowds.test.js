// Crowds on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inView, inspect, level, withPage } from "./harness.js";

const walker = (at, goal) => `[[walkers]]\nat = [${at}]\ngoal = [${goal}]\n`;
const CROWD = '[team]\nmoves = "at-once"\n';
const CORRIDOR = `map = '''\n.....\n##.##\n'''\n${CROWD}${walker([0, 0], [4, 0])}name = "<b>ann"\n${walker([4, 0], [0, 0])}`;

const followed = (page) => page.locator(".followed").locator(".who, dd").allTextContents();

test("a walker is followed by a click, from the list and by keyboard", () =>
  withPage([level(CORRIDOR), "--route", "0: R wait R R R, 1: L L D U L L"], async (page) => {
    const { x, y, side } = await inspect(page, "(0, 0)");
    await page.locator("#board").click({ position: { x: x + side / 2, y: y + side / 2 } });
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await followed(page), ["<b>ann", "(1, 0)", "(4, 0)", "tick 5", "5", "1"]);
    await page.keyboard.press("d");
    assert.deepEqual(await followed(page), ["walker 1", "(3, 0)", "(0, 0)", "tick 6", "6", "2"]);
    await page.keyboard.press("Escape");
    assert.deepEqual(await followed(page), []);
    await page.selectOption("#follow", { label: "<b>ann (delay 1)" });
    await page.keyboard.press("End");
    assert.equal((await followed(page))[1], "(4, 0)");
    assert.equal(await page.locator(".totals").textContent(), "11cost2 of 2 arrived");
  }));

test("a plan with a collision opens there", () =>
  withPage([level(CORRIDOR), "--route", "0: R R R R, 1: L L L L"], async (page) => {
    assert.equal(await page.locator("#tick").textContent(), "tick 2");
    assert.match((await inspect(page, "(2, 0)")).text, /collision/);
  }));

test("hundreds share their sprites, wrap round and leave, and the map is not drawn again as they move", async () => {
  const rows = [...Array(120).keys()];
  const ranks = level(
    `size = [4, 120]\nwrap = "x"\n${CROWD}leave = true\n${rows.map((y) => walker([0, y], [2, y])).join("")}`,
  );
  const seen = await inView([ranks, "--route", rows.map((y) => `${y}: L L`).join(", ")], (view) => {
    const { scene } = view;
    view.draw();
    scene.layers = () => {
      throw new Error("the map is drawn again");
    };
    const columns = [0, 1, 2, 3].map((time) => {
      view.update({ time });
      view.draw();
      const [x, y] = view.camera.toView(scene.grid.center([3, 0, 0]));
      const color = view.canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3).join();
      return [
        [...new Set(scene.pieceCells(view.selection).map((cell) => cell?.[0] ?? "gone"))].join(),
        color === "207,51,51",
      ];
    });
    return { columns, sprites: new Set(scene.data.pieces.map(({ sprite }) => sprite)).size };
  });
  assert.deepEqual(seen, {
    columns: [
      ["0", false],
      ["3", true],
      ["2", false],
      ["gone", false],
    ],
    sprites: 16,
  });
});
