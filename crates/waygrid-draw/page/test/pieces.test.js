// Teams and chasers on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inView, inspect, level, moveRows, withPage } from "./harness.js";

const CAR_PARK = `wrap = "x"
map = '''
a.b.a
..b..
.....
'''
[moves]
reach = 3
[team]
moves = "in-turn"
leave = true
[[walkers]]
at = [[4, 0], [0, 0]]
name = "green"
goal = [1, 0]
steps = ["east"]
[[walkers]]
at = "b"
steps = ["south"]
[tiles]
a = {}
`;

test("a body is found on each of its cells, slides across an edge, and is gone once it leaves", async () => {
  const seen = await inView([level(CAR_PARK)], (view) =>
    [0, 1.375, 2].map((time) => {
      view.update({ time });
      view.draw();
      const [x, y] = view.camera.toView(view.scene.grid.center([1, 0, 0]));
      const color = view.canvas.getContext("2d").getImageData(x - view.camera.side / 3, y - view.camera.side / 8, 1, 1);
      const row = [0, 1, 2, 3, 4].map((column) => view.scene.pieceAt([column, 0, 0], view.selection) ?? "-");
      return [row.join(""), color.data.slice(0, 3).join() === "43,138,62"];
    }),
  );
  assert.deepEqual(seen, [
    ["0-1-0", false],
    ["0---0", true],
    ["-----", false],
  ]);
});

test("the last row of the table is the capture, and shows it", () => {
  const maze = level('map = "GS...M"\n[[chasers]]\nat = "M"\n');
  return withPage([maze, "--route", "R R"], async (page) => {
    assert.deepEqual(
      (await moveRows(page)).map((row) => row[2]),
      ["start", "east: the chaser goes to (4, 0)", "east: the chaser catches the walker at (3, 0)"],
    );
    await page.locator("#moves .illegal").click();
    assert.match((await inspect(page, "(3, 0)")).text, /chaser.*shortest way.*caught/s);
  });
});
