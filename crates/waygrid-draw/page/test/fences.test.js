import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect, inView, legend, level, moveRows, waygrid, withPage } from "./harness.js";

const PEN = `map = """
S%.
..G
"""
tiles."%" = { becomes = "." }
cells = [{ at = [1, 1], fences = ["north", "west"] }]
`;
const isDark = (color) => color.every((part) => part < 70);

test("a fence is a line that stays through a replay, and both its cells tell of it", () =>
  withPage([level(PEN)], async (page) => {
    assert.deepEqual(
      (await legend(page)).filter((entry) => entry.includes("fence")),
      ["fence"],
    );
    for (const key of ["Home", "End"]) {
      await page.keyboard.press(key);
      const [south, north] = [await inspect(page, "(1, 0)", [0.5, 0.99]), await inspect(page, "(1, 0)", [0.5, 0.02])];
      assert.deepEqual([isDark(south.color), isDark(north.color)], [true, false]);
      assert.match(south.text, /fenced to the south/);
    }
    assert.match((await inspect(page, "(1, 1)")).text, /fenced to the north, west/);
  }));

test("in the dark theme a fence is light, but dark on a heat map", async () => {
  for (const flags of [[], ["--field"]]) {
    await withPage([level(PEN), "--theme", "dark", ...flags], async (page) => {
      assert.equal(isDark((await inspect(page, "(1, 0)", [0.5, 0.99])).color), flags.length > 0);
    });
  }
});

test("fences tint cells that are too small for lines", async () => {
  const cells = Array.from({ length: 400 }, (_, x) => `[${x}, 200]`);
  const text = `size = [400, 400]\nstart = [0, 0]\ngoal.at = [1, 0]\ncells = [{ at = [${cells}], fences = ["south", "east"] }]`;
  const [fenced, open] = await inView([level(text), "--whole"], (view) => {
    view.fit("whole");
    view.draw();
    const darkest = (row) => {
      const [x, y] = view.camera.toView([200, row]);
      return Math.min(...view.canvas.getContext("2d").getImageData(x, y - 3, 1, 6).data);
    };
    return [darkest(200), darkest(300)];
  });
  assert.ok(fenced < open - 20, `${fenced} and ${open}`);
});

test("the moves begin with the price of the start", () =>
  withPage([level('map = "S4G"\nmoves = { average = true, pay_start = true }')], async (page) => {
    assert.deepEqual(
      (await moveRows(page)).map((row) => row.at(-1)),
      ["+1", "+2.5", "+2.5"],
    );
  }));

test("in ASCII a fence is not like a route", () => {
  const lines = waygrid("show", level(PEN), "--ascii").split("\n");
  assert.deepEqual(lines.slice(2, 6), ["  0   S=======+", "        ##### |", "  1   . # .   G", "        #"]);
});
