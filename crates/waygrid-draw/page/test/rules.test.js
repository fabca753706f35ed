// Boards that change, and other shapes, in the replay page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { WALKER, inView, inspect, level, moveRows, shown, withPage } from "./harness.js";

const DUNGEON = `
  map = "SkD$.o.G\\nB......."
  vars = { keys = 0 }
  [tiles]
  k = { do = "keys += 1", becomes = "." }
  D = { if = "keys > 0", do = "keys -= 1", becomes = "." }
  B = { if = "dock" }
  "$" = { crate = true }
  o = { plate = "dock" }`;

test("tiles, crates, plates and variables are as at each tick, forwards and back", async () => {
  await withPage([level(DUNGEON)], async (page) => {
    assert.match((await moveRows(page))[2][2], /spends a key: keys 1 → 0/);
    const tip = async (place) => (await inspect(page, place)).text;
    const seek = async (tick) => {
      await page.locator("#time").fill(String(tick));
      return page.locator(".carrying li").allTextContents();
    };
    for (const tick of [4, 0, 4]) {
      assert.deepEqual(await seek(tick), ["keys 0", `dock ${tick ? 1 : 0} of 1 covered`]);
      assert.equal(/keys \+= 1/.test(await tip("(1, 0)")), tick === 0);
      assert.equal(/crate on a plate/.test(await tip("(5, 0)")), tick === 4);
      assert.match(await tip("(0, 1)"), tick ? /now true/ : /now false/);
    }
    const gate = () => inspect(page, "(2, 0)", [0.31, 0.25]);
    await seek(0);
    const shut = await gate();
    assert.deepEqual(await seek(1), ["keys 1", "dock 0 of 1 covered"]);
    assert.notDeepEqual((await gate()).color, shut.color);
  });
});

test("the board is the one that the chosen route leaves", async () => {
  await withPage([level(DUNGEON), "--route", "R D"], async (page) => {
    await page.keyboard.press("End");
    assert.match((await inspect(page, "(3, 0)")).text, /crate/);
    await page.keyboard.press("r");
    assert.doesNotMatch((await inspect(page, "(3, 0)")).text, /crate/);
  });
});

test("on hexes and floors, the route runs through the middles of the cells that are pointed at", async () => {
  const map = "'''\nS....\n.##..\n...#<\n..#..'''";
  for (const shape of ["odd-r", "even-r", "odd-q", "even-q"].map((hex) => `hex = "${hex}"`).concat('wrap = "both"')) {
    const file = level(`${shape}\nfloors = [${map}, ${map.replace("S", "G")}]\ntiles."<".stairs = true`);
    const strays = await inView([file], (view) => {
      const [route] = view.scene.routes;
      const context = view.canvas.getContext("2d");
      const isRight = (frame) => {
        view.update({ time: frame });
        view.draw();
        const cell = route.cellAt(frame);
        const [x, y] = view.camera.toView(view.scene.grid.center(cell));
        const { side } = view.camera;
        // The walker is drawn where the binary says that its line ends. Its eyes are left and right of its middle.
        const [red, , blue] = context.getImageData(x, y + side * 0.1, 1, 1).data;
        const round = [0, 1, 2, 3, 4, 5].map((turn) => [
          x + Math.cos(turn) * side * 0.47,
          y + Math.sin(turn) * side * 0.47,
        ]);
        return blue > red + 150 && round.every((point) => `${view.cellAt(point)}` === `${cell}`);
      };
      return [view.scene.lastFrame > 4, ...[...view.scene.ticks.keys()].filter((frame) => !isRight(frame))];
    });
    assert.deepEqual(strays, [true], shape);
  }
});

test("the cursor goes from floor to floor, and a link says where it leads", async () => {
  const file = level('floors = ["S.", ".G"]\nlinks = [{ from = [1, 0, 0], to = [0, 0, 1], cost = 4, both = false }]');
  await withPage([file], async (page) => {
    for (const key of ["i", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(
      await page.innerText("#tip"),
      "(1, 0, 0)\nlink to the same letter\ncosts 1\nlink to (0, 0, 1) (costs 4)",
    );
    for (const key of ["PageUp", "ArrowLeft"]) await page.keyboard.press(key);
    assert.match(await page.innerText("#tip"), /^\(0, 0, 1\)[^]*one-way link from \(1, 0, 0\)/);
    await page.keyboard.press("End");
    assert.deepEqual(await shown(page), ["tick 3", "6", "(1, 0, 1)"]);
  });
});

test("a wide walker's body covers its cells, on both sides of an edge that wraps", async () => {
  await withPage([level('map = "S...G\\n.....\\n....."\nwrap = "x"\nmoves.size = 2')], async (page) => {
    await page.keyboard.press("End");
    const red = async (place) => (await inspect(page, place, [0.5, 0.5])).color[0];
    const [near, far, left, never] = [
      await red("(4, 1)"),
      await red("(0, 1)"),
      await red("(1, 1)"),
      await red("(2, 1)"),
    ];
    assert.ok(near === far && far < left && left < never, `${[near, far, left, never]}`);
    assert.deepEqual((await inspect(page, "(4, 0)")).color, WALKER);
  });
});
