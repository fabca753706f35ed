// The main paths of the replay page, held to what `solve --json` says.

import assert from "node:assert/strict";
import { test } from "node:test";

import { WALKER, example, inspect, level, shown, waygrid, withPage } from "./harness.js";

test("stepping and scrubbing show the walker and cost of the solver's route", async () => {
  const file = example("wizards-tower.toml");
  const route = JSON.parse(waygrid("solve", file, "--json"));
  let cost = 0;
  const expected = route.actions.map(({ tick, to, cost: price }) => [
    `tick ${tick}`,
    `${(cost += price)}`,
    `(${to.join(", ")})`,
  ]);
  await withPage([file], async (page) => {
    assert.deepEqual(await shown(page), ["tick 0", "0", `(${route.start.join(", ")})`]);
    for (const step of expected.slice(0, 7)) {
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await shown(page), step);
    }
    await page.click("#back");
    assert.deepEqual(await shown(page), expected[5]);

    const last = expected.length - 1;
    assert.notDeepEqual((await inspect(page, expected[last][2])).color, WALKER);
    for (const index of [last, 2, last - 4]) {
      await page.locator("#time").fill(String(route.actions[index].tick));
      assert.deepEqual(await shown(page), expected[index]);
      assert.deepEqual((await inspect(page, expected[index][2])).color, WALKER);
    }

    await page.click("#play");
    await page.waitForFunction((end) => document.getElementById("tick").textContent === end, expected[last][0]);
    assert.deepEqual(await shown(page), expected[last]);
    assert.equal(cost, route.cost);
  });
});

test("prices, belongings, rules, dangers and the search's order are all there, and names stay text", async () => {
  const name = "</script><img src=x onerror=alert(1)>";
  const file = level(`
    map = "Sk%D..G\\n......^"
    abilities.dig = { cost = 4, charges = 2 }
    [tiles]
    k = { key = "${name}" }
    D = { door = "${name}" }
    "%" = { needs = "dig", cost = 2 }
    "^" = { hazard = { from = 1, until = 2, every = 3 } }
    [[cells]]
    at = [[2, 1], [3, 1]]
    wall = true`);
  await withPage([file, "--title", `${name}{{data}}`], async (page) => {
    assert.equal(await page.textContent("h1"), `${name}{{data}}`);
    const hot = [];
    for (const tick of [0, 1, 2, 3, 4, 5]) {
      await page.locator("#time").fill(String(tick));
      if ((await inspect(page, "(6, 1)", [0.9, 0.9])).color[1] < 120) hot.push(tick);
    }
    assert.deepEqual(hot, [1, 4]);

    await page.locator("#time").fill("2");
    assert.equal(await page.textContent(".parts"), "pays tile 2 + dig 4");
    assert.deepEqual(await page.locator(".carrying li").allTextContents(), [`key ${name}`, "dig 1 of 2"]);
    assert.equal((await inspect(page, "(3, 0)")).text, `(3, 0)\ncosts 1\ndoor for the key ${name}`);
    assert.match((await inspect(page, "(6, 1)")).text, /deadly at tick 1, again every 3/);
    assert.equal(await page.locator("img").count(), 0);

    const plain = await inspect(page, "(0, 0)", [0.1, 0.9]);
    await page.check("#order");
    const searched = await inspect(page, "(0, 0)", [0.1, 0.9]);
    assert.match(searched.text, /number 1 of \d+ in the search/);
    assert.notDeepEqual(searched.color, plain.color);
  });
});

test("the board pans, zooms and turns dark", async () => {
  await withPage([example("meteor.txt"), "--format", "meteor"], async (page) => {
    const [cell, above] = [await inspect(page, "(7, 4)"), await inspect(page, "(7, 5)")];
    assert.equal(above.y, cell.y - cell.side, "y grows upwards");
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(340, 300);
    await page.mouse.up();
    assert.equal((await inspect(page, "(7, 4)")).x, cell.x + 40);
    await page.keyboard.press("+");
    assert.ok((await inspect(page, "(7, 4)")).side > cell.side);
    await page.keyboard.press("t");
    assert.notDeepEqual((await inspect(page, "(7, 4)")).color, cell.color);
  });
});

test("a wait of 10^17 ticks, a level with no route, and a user's route all replay", async () => {
  const gate = level(`map = "S^G"\ntiles."^".hazard = { until = 100000000000000001 }\nmoves.wait = 0`);
  await withPage([gate], async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await shown(page), ["tick 100000000000000002", "2", "(2, 0)"]);
  });
  await withPage([level('map = "S.#G"')], async (page) => {
    assert.match(await page.textContent("#captions"), /^No route/);
    assert.match((await inspect(page, "(1, 0)")).text, /can be reached/);
  });
  await withPage([level('map = "S.G\\n..#"'), "--route", "DRR"], async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".place").allTextContents(), ["(2, 0)", "(1, 1)"]);
    assert.match(await page.textContent("#captions"), /breaks a rule at move 3/);
  });
});
