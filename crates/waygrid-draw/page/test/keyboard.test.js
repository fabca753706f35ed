// The replay page without a mouse, and after one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { level, withPage } from "./harness.js";

const CORRIDOR = `map = "S${".".repeat(38)}G\\n.k${"#".repeat(38)}"\ntiles.k.key = "brass"`;

async function tabTo(page, id) {
  for (let press = 0; press < 30; press++) {
    await page.keyboard.press("Tab");
    if ((await page.evaluate(() => document.activeElement.id)) === id) return;
  }
  assert.fail(`Tab never reaches #${id}`);
}

test("a cell's rules can be read by keyboard", async () => {
  await withPage([level(CORRIDOR)], async (page) => {
    for (const open of [() => tabTo(page, "board"), () => page.keyboard.press("i")]) {
      await open();
      for (const key of ["ArrowRight", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
      assert.equal(await page.innerText("#tip"), "(1, 1)\ncosts 1\ngives the key brass");
      assert.equal(await page.textContent("#tick"), "tick 0");
      await page.keyboard.press("Escape");
      assert.ok(await page.isHidden("#tip"));
    }
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#tick"), "tick 1");
  });
});

test("the arrows and the space bar drive the replay after any control has been used", async () => {
  await withPage([level(CORRIDOR), "--route", "R"], async (page) => {
    const uses = {
      speed: async () => {
        await page.focus("#speed");
        await page.selectOption("#speed", "0.25");
      },
      ...Object.fromEntries(
        ["#order", "#order-stage", "#time", "#fit", "#theme", "#routes .solver", "#board"].map((it) => [
          it,
          () => page.click(it),
        ]),
      ),
      "speed by Tab": () => tabTo(page, "speed"),
    };
    const settings = () =>
      Promise.all([page.inputValue("#speed"), page.isChecked("#order"), page.inputValue("#order-stage")]);
    for (const [control, use] of Object.entries(uses)) {
      for (const keys of [["Home", "ArrowRight", "ArrowRight", "ArrowLeft"], ["Space"]]) {
        if (control === "#order" && (await page.isChecked("#order"))) await page.keyboard.press("o");
        await use();
        const before = await settings();
        for (const key of keys) await page.keyboard.press(key);
        if (keys.length > 1) assert.equal(await page.textContent("#tick"), "tick 1", control);
        else assert.equal(await page.textContent("#play"), "Pause", control);
        assert.deepEqual(await settings(), before, control);
        await page.keyboard.press("Home");
      }
    }
  });
});

test("a control that was reached by Tab keeps the keys that work it", async () => {
  await withPage([level(CORRIDOR)], async (page) => {
    await tabTo(page, "order");
    await page.keyboard.press("Space");
    assert.deepEqual([await page.isChecked("#order"), await page.textContent("#play")], [true, "Play"]);
    await page.keyboard.press("ArrowRight");
    await tabTo(page, "order-stage");
    await page.keyboard.press("Home");
    assert.deepEqual([await page.inputValue("#order-stage"), await page.textContent("#tick")], ["1", "tick 1"]);
  });
});

test("the help names every key that the page takes", async () => {
  await withPage([level(CORRIDOR), "--route", "R"], async (page) => {
    const taken = await page.evaluate(() => {
      const keys = [
        ..." abcdefghijklmnopqrstuvwxyz0123456789+-[],./?",
        "Home",
        "End",
        "PageUp",
        "PageDown",
        "ArrowLeft",
        "Escape",
      ];
      return keys.filter(
        (key) => !document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })),
      );
    });
    const names = { " ": "space", "-": "−", PageUp: "pgup", PageDown: "pgdn", ArrowLeft: "←", Escape: "esc" };
    const help = (await page.locator("#shortcuts kbd").allTextContents()).map((key) => key.toLowerCase());
    assert.ok(taken.length >= 16, `${taken}`);
    assert.deepEqual(
      taken.filter((key) => !help.includes(names[key] ?? key.toLowerCase())),
      [],
    );
  });
});
