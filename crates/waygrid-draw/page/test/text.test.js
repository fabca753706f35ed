// What the replay page says: rules, moves, prices and captions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { example, inspect, level, moveRows, shown, withPage } from "./harness.js";

test("the rules of moves, the goal and abilities are listed, and are in the tips of their cells", async () => {
  const file = level(`
    map = "Sk%.G"
    abilities.dig = { cost = 4, charges = 2, cooldown = 3 }
    moves = { wait = 2, turn = 5, reverse = false, max_run = 7, max_climb = 6 }
    goal = { keys = ["jewel"], by = 9, safe = true }
    tiles = { k = { key = "jewel" }, "%" = { needs = "dig" } }`);
  await withPage([file], async (page) => {
    const [subjects, rules] = await Promise.all(
      ["dt", "dd"].map((tag) => page.locator(`#rules ${tag}`).allTextContents()),
    );
    assert.deepEqual(subjects, ["moves", "goal", "dig"]);
    assert.deepEqual(rules[0].split("\n"), [
      "four ways",
      "waiting costs 2",
      "a quarter turn costs 5",
      "no turning back",
      "at most 7 steps in a line",
      "climbs at most 6",
    ]);
    assert.equal(rules[1], "at (4, 0)\nwith the key jewel\nwhere it stays safe\nby tick 9");
    assert.equal(rules[2], "costs 4 more\n2 charges\ncooldown of 3 ticks");
    assert.match(
      (await inspect(page, "(4, 0)")).text,
      /the goal counts only with the key jewel, where it stays safe, by tick 9/,
    );
    assert.match((await inspect(page, "(2, 0)")).text, /needs dig: costs 4 more, 2 charges, cooldown of 3 ticks/);
  });
});

test("a softlock's page says why the walker is stuck", async () => {
  await withPage([example("runaway-cart.toml"), "--softlock"], async (page) => {
    assert.match(await page.textContent("#captions"), /but for min_run \(at least 3 steps in a line\)/);
  });
  await withPage([level('map = "#.S.G"\nmoves.reverse = false'), "--softlock"], async (page) => {
    assert.match(
      await page.textContent("#captions"),
      /No move is allowed from there: north.*east.*south.*west, .*wall/,
    );
  });
  await withPage([level('map = "..>SG"\ntiles.">".exits = ["west"]'), "--softlock"], async (page) => {
    assert.match(await page.textContent("#captions"), /From there, there would be a route but for the one-way tiles/);
  });
});

test("so does that of a board that has changed", async () => {
  const file = level(`
    map = "..DSkDG"
    vars.keys = 0
    tiles.k = { do = "keys += 1", becomes = "." }
    tiles.D = { if = "keys > 0", do = "keys -= 1", becomes = "." }`);
  await withPage([file, "--softlock"], async (page) => {
    assert.match(await page.textContent("#captions"), /^Softlock at \(2, 0\).*From there, /);
  });
});

test("a user's moves are listed by the numbers that the captions use, apart from the solver's", async () => {
  await withPage([level('map = "S.G\\n..#"\nmoves.wait = 1'), "--route", "down wait*2 right right"], async (page) => {
    assert.match(await page.textContent("#captions"), /breaks a rule at move 5/);
    assert.equal(await page.textContent('#routes [aria-pressed="true"]'), "Your route");
    const rows = await moveRows(page);
    assert.deepEqual(
      rows.map(([move, , text]) => `${move} ${text.split(/[ :]/)[0]}`),
      [" start", "1 south", "2 wait", "3 wait", "4 east", "5 east"],
    );
    assert.match(rows[5][2], /wall/);
    assert.match((await inspect(page, "(1, 1)")).text, /breaks a rule/, "the marks show on opening");
    assert.match((await inspect(page, "(0, 0)")).text, /starts to lose/);
    await page.click("#routes .solver");
    assert.deepEqual((await moveRows(page)).slice(1), [
      ["1", "1", "east", "+1"],
      ["2", "2", "east", "+1"],
    ]);
  });
});

test("every move of a long route can be looked up", async () => {
  await withPage([level("size = [600, 1]\nstart = [0, 0]\ngoal.at = [599, 0]")], async (page) => {
    await page.click("text=later moves");
    await page.click('#moves tr:has(td:text-is("499"))');
    assert.deepEqual(await shown(page), ["tick 499", "499", "(499, 0)"]);
  });
});

test("an action of several ticks is paid for once", async () => {
  const file = level(`
    map = "S^==G"
    tiles = { "^".hazard = { until = 3 }, "=".ice = true }
    moves = { wait = 3, timed_hops = true }`);
  await withPage([file], async (page) => {
    const rows = (await moveRows(page)).slice(1);
    assert.deepEqual(
      rows.map(([move, , , price]) => [move, price]),
      [
        ["1", "+3"],
        ["2", "+3"],
        ["3", "+1"],
        ["4", "+3"],
        ["", ""],
        ["", ""],
      ],
    );
    const parts = [];
    for (let tick = 1; tick <= 6; tick++) {
      await page.keyboard.press("ArrowRight");
      parts.push(await page.textContent(".parts"));
    }
    assert.deepEqual(parts, ["pays wait 3", "pays wait 3", "pays tile 1", "pays tile 1 + hops 2", "", ""]);
  });
});

test("names in backticks are set as code", async () => {
  await withPage([level('map = "SDkG"\ntiles = { D.door = "b", k.key = "b" }'), "--route", "R"], async (page) => {
    await page.keyboard.press("End");
    assert.doesNotMatch(await page.innerText("body"), /`/);
    assert.equal(await page.locator("#captions code").first().textContent(), "b");
  });
});

test("so are expressions in the legend, the rules and the tips", async () => {
  await withPage([level('map = "SkG"\nvars.n = 0\ngoal.if = "n > 0"\ntiles.k.do = "n += 1"')], async (page) => {
    assert.match((await inspect(page, "(1, 0)")).text, /does n \+= 1/);
    assert.deepEqual(await page.locator("#legend code, #rules code").allTextContents(), ["n += 1", "n > 0"]);
  });
});

test("a contest problem has one word for time", async () => {
  for (const [problem, word] of [
    ["meteor", "second"],
    ["springs", "second"],
    ["chess", "step"],
  ]) {
    for (const flags of [[], ["--route", "RRDD"]]) {
      await withPage([example(`${problem}.txt`), "--format", problem, ...flags], async (page) => {
        const text = [await page.innerText("body"), (await inspect(page, "(2, 1)")).text].join("\n");
        assert.deepEqual(text.match(/.*\b(ticks?|time)\b.*/gi), null);
        assert.equal(await page.textContent("#tick"), `${word} 0`);
      });
    }
  }
});

test("a page in Chinese has no English but the names of keys", async () => {
  await withPage([level('map = "S.G"'), "--lang", "zh", "--title", "关"], async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.check("#order");
    const text = await page.evaluate(() => {
      document.querySelectorAll("kbd, script, noscript").forEach((element) => element.remove());
      return [
        document.body.textContent,
        ...[...document.querySelectorAll("[aria-label]")].map((it) => it.ariaLabel),
      ].join();
    });
    assert.equal(text.match(/[a-z]{2,}/gi), null);
  });
});
