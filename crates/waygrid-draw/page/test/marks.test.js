// What can be seen on the board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { example, inView, inspect, legend, level, withPage } from "./harness.js";

/** The entries of the legend without which no frame would look much different. */
function unseen(view, searching) {
  const { scene, canvas } = view;
  const { data } = scene;
  const searchStage = searching ? data.order.kinds.length - 2 : 0;
  const pixels = (shownScene, time) => {
    view.setScene(shownScene);
    view.update({ time, searchStage, route: Math.max(0, scene.routes.length - 1) });
    view.draw();
    return new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  };
  const clear =
    data.colors.push([
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ]) - 1;
  const entries = searching ? data.searchLegend : data.legend;
  const isUnseen = ([swatch, meaning]) => {
    const without = structuredClone(data);
    for (const sprite of without.sprites.filter(({ meanings }) => meanings.includes(meaning))) {
      Object.assign(sprite, { ground: clear, far: clear, under: [], over: [] });
    }
    // A line is known by its colour and whether it has dashes.
    const { pen } = [...data.sprites[swatch].under, ...data.sprites[swatch].over][0] ?? {};
    const lines = [
      ...without.tracks.flatMap(({ trails }) => trails).flatMap(({ pens }) => pens.map(([, line]) => line)),
      ...without.lines.map((it) => it.pen),
    ];
    if (pen && !data.sprites.some(({ meanings }) => meanings.includes(meaning))) {
      lines
        .filter((line) => line.color === pen.color && line.dash.length === pen.dash.length)
        .forEach((line) => (line.color = clear));
    }
    const other = new scene.constructor(without);
    const frames = [scene.lastFrame, ...scene.ticks.keys()];
    return !frames.some((frame) => {
      const [shown, hidden] = [pixels(scene, frame), pixels(other, frame)];
      // A ring that shows round a walker is not enough, so the middle of a figure must differ.
      const marks = data.pins.filter(({ sprite }) => data.sprites[sprite].meanings.includes(meaning));
      const side = Math.max(view.camera.side * scene.grid.spriteSize, data.style.leastFigure);
      const middles = marks.map(({ cell, shift }) => {
        const [x, y] = view.camera
          .toView(scene.grid.center(cell))
          .map((at, axis) => Math.round(at + shift[axis] * side));
        return y * canvas.width + x;
      });
      const reach = Math.round(side * 0.14);
      const nearby = [-reach, 0, reach].flatMap((dy) => [-reach, 0, reach].map((dx) => dy * canvas.width + dx));
      const differs = (at) => shown[at] !== hidden[at];
      if (middles.length > 0) return middles.some((at) => nearby.some((by) => differs(at + by)));
      return shown.reduce((count, _, at) => count + differs(at), 0) > 8;
    });
  };
  return entries.filter(isUnseen).map(([, meaning]) => meaning);
}

test("each mark of the legend can be seen at some tick", async () => {
  const spell = 'map = "S.%"\nabilities.dig = {}\ntiles."%" = { needs = "dig", goal = true }';
  const large = "size = [200, 200]\nstart = [0, 0]\ngoal = { at = [199, 199], within = 150 }\n";
  const cases = [
    [example("runaway-cart.toml"), "--softlock"],
    [example("meteor.txt"), "--format", "meteor"],
    [example("guarded-vault.toml")],
    [example("burning-building.toml"), "--field"],
    [level('map = "S.G\\n..#"'), "--route", "DR"],
    [level('map = "S.G\\n..#"'), "--route", "DRR"],
    [level('map = "S.G"'), "--to", "0,0"],
    [level(spell)],
    [
      level(
        'map = "SkD$o.G."\nvars.n = 0\n[tiles]\nk = { do = "n += 1", becomes = "." }\nD.if = "n"\n"$".crate = true\no.plate = "p"',
      ),
    ],
    [level('floors = ["S.<", "G.<"]\ntiles."<".stairs = true')],
    [
      level(
        'map = "S.G\\n..."\nhazards = [{ at = [0, 1], from = 50 }]\npatrols = [{ path = [[1, 1], [2, 1]], from = 9 }]',
      ),
    ],
    [level(large), "--route", "R*60"],
  ];
  for (const args of cases) assert.deepEqual(await inView(args, unseen, false), [], args.join(" "));
  assert.deepEqual(await inView([example("burning-building.toml")], unseen, true), []);
});

test("overlays leave deadly cells looking deadly, and the legend explains cells that are not reached", async () => {
  const file = level('map = "S..G#.\\n....#."\nhazards = [{ at = [1, 1], from = 3 }]');
  const isRed = ({ color: [red, green] }) => red > 200 && green < 130;
  const checks = async (page, unreached) => {
    assert.ok(isRed(await inspect(page, "(1, 1)", [0.95, 0.5])), "a cell that will be deadly has a rim");
    assert.ok(!isRed(await inspect(page, "(1, 1)", [0.82, 0.5])));
    await page.keyboard.press("End");
    assert.ok(isRed(await inspect(page, "(1, 1)", [0.82, 0.5])), "a deadly cell is filled");
    assert.match((await inspect(page, "(1, 1)")).text, /deadly from tick 3 on/);
    assert.match((await inspect(page, "(5, 0)")).text, new RegExp(unreached));
    for (const entry of ["deadly now", unreached]) assert.ok((await legend(page)).includes(entry), entry);
  };
  await withPage([file, "--field"], (page) => checks(page, "not reached"));
  await withPage([file], async (page) => {
    await page.check("#order");
    await checks(page, "not searched");
  });
});

test("a route hides none of a field's numbers", async () => {
  const hidden = await inView([level('map = "S..\\n##.\\nG.."'), "--field"], (view) => {
    const { scene, canvas } = view;
    const ink = (data) => {
      view.setScene(new scene.constructor(data));
      view.update({ time: scene.lastFrame });
      view.draw();
      // The last cell has the walker on it.
      return [
        [0, 0],
        [1, 0],
        [2, 0],
        [2, 1],
        [2, 2],
        [1, 2],
      ].map((cell) => {
        const [[x, y], { side }] = [view.camera.toView(scene.grid.center([...cell, 0])), view.camera];
        const bytes = canvas
          .getContext("2d")
          .getImageData(x - side * 0.45, y - side * 0.45, side * 0.9, side * 0.9).data;
        return new Uint32Array(bytes.buffer).filter((pixel) => pixel === 0xff30251f).length;
      });
    };
    return [ink(scene.data), ink({ ...scene.data, tracks: [], pins: [] })];
  });
  assert.ok(
    hidden[1].every((count) => count > 5),
    `${hidden[1]}`,
  );
  assert.deepEqual(hidden[0], hidden[1]);
});

const LARGE = "size = [900, 700]\nstart = [20, 350]\ngoal.at = [880, 350]";

test("on a large map, the way still to go stands out", async () => {
  const strong = await inView([level(LARGE)], (view) => {
    view.draw();
    const [x, y] = view.camera.toView(view.scene.grid.center([450, 350, 0]));
    const bytes = view.canvas.getContext("2d").getImageData(x, y - 8, 1, 16).data;
    return bytes.filter((red, at) => at % 4 === 0 && bytes[at + 3] === 255 && red < 150).length;
  });
  assert.ok(strong >= 2, `${strong} pixels across`);
});

test("zooming keeps the walker in view, and one that is panned away is pointed at and can be found", async () => {
  const walkerPixels = (page) =>
    page.evaluate(async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const board = document.getElementById("board");
      const bytes = board.getContext("2d").getImageData(0, 0, board.width, board.height).data;
      return new Uint32Array(bytes.buffer).filter((pixel) => pixel === 0xffd66115).length;
    });
  await withPage([level(LARGE)], async (page) => {
    for (let press = 0; press < 12; press++) await page.keyboard.press("+");
    assert.ok(await inspect(page, "(20, 350)"));
    for (let press = 0; press < 12; press++) await page.keyboard.press("Shift+ArrowDown");
    assert.equal(await inspect(page, "(20, 350)"), null);
    assert.ok((await walkerPixels(page)) > 150);
    await page.click("#walker");
    assert.ok(await inspect(page, "(20, 350)"));
  });
});
