import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, HARD, isStatic, LOCKS, withEditor } from "./harness.js";

/** For what is the same with either engine. */
const ONCE = { skip: isStatic };
/** As a keyboard of another layout sends it. */
const pressAt = (page, code, key) => page.dispatchEvent("#board", "keydown", { code, key });

test("keys go by their place, leaps have digits, and a game outlasts the other modes", ONCE, () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("G..", "..S"));
    await page.click("#mode-play");
    await editor.says("Can you match it?");
    await pressAt(page, "KeyW", "z");
    await pressAt(page, "KeyA", "ф");
    await editor.says("(1, 0)", "#standing");
    await pressAt(page, "KeyU", "г");
    await editor.says("(2, 0)", "#standing");
    for (const mode of ["play", "replay", "edit", "play"]) await page.click(`#mode-${mode}`);
    await editor.press("a", "a");
    await editor.says("Cost 3 in 3 moves");

    await editor.type(`${drawn("S....", ".....", "....G")}moves.steps = "knight"\n`);
    await page.click("#mode-play");
    await page.click("#pad [title='2 east, 1 south']");
    await pressAt(page, "Digit3", '"');
    await editor.says("You made par!");
  }),
);

test("stairs are taken onwards, and asked about where that is not clear", ONCE, () =>
  withEditor([], async (editor) => {
    await editor.type("floors = ['S/', './', 'G/']\ntiles.'/'.stairs = true\n");
    await editor.page.click("#mode-play");
    await editor.press("d");
    await editor.page.waitForSelector("#other-moves [title=Upstairs]");
    await editor.click([1, 0, 0]);
    await editor.says("(1, 0, 1)", "#standing");
    await editor.press("Enter");
    await editor.says("(1, 0, 2)", "#standing");
    await editor.press("PageDown", "a", "d", "Enter");
    await editor.says("Which way?", "#play-note");
    await editor.press("PageUp", "a");
    await editor.says("You won");
  }),
);

test("the replay has the replay page's keys, and a cell's description follows the tick and the brush", ONCE, () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(`${drawn("S...G", ".....", ".....")}patrols = [{ path = [[0, 2], [1, 2]], repeat = "once" }]\n`);
    await editor.click([3, 1]);
    await editor.says("(3, 1) · wall", "#cell");
    await editor.press("v");
    await page.mouse.move(...(await editor.point(0, 2)));
    await editor.says(/^\(0, 2\) · patrol ·/, "#cell");
    await editor.press("PageDown", "]");
    await editor.says(/^\(0, 2\) · costs/, "#cell");
    assert.deepEqual([await page.textContent("#tick"), await page.inputValue("#speed")], ["tick 4", "2"]);
    await editor.press("i", "ArrowDown", "ArrowLeft");
    await editor.says(/\(3, 1\)\swall/, "#tip");
  }),
);

test("a search that is running or has given up is not taken for no route", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await page.fill("#text", HARD);
    await page.click("#mode-replay");
    await editor.says("Still searching", "#notice");
    // Its variable passes the limit of 2^31.
    await editor.type("map = 'Sa.aG'\nvars.n = 2\ntiles.a.do = 'n = n * 60000'\ngoal.if = 'n > 0'\n");
    await page.click("#mode-replay");
    await editor.says("The search gave up", "#notice");
    await editor.press("p", "h");
    await editor.says("the search gave up", "#play-note");
  }));

for (const [width, height] of [
  [320, 568],
  [390, 720],
  [667, 375],
  [844, 390],
  [744, 1133],
  [820, 1180],
]) {
  test(
    `at ${width} x ${height} the board and all that plays it are in view, and a tap may slide`,
    { skip: isStatic },
    () =>
      withEditor(
        [],
        async (editor) => {
          const { page } = editor;
          await editor.type(LOCKS);
          await page.tap("#mode-play");
          await editor.says("Can you match it?");
          const [x, y] = await editor.point(2, 0);
          const touch = await page.context().newCDPSession(page);
          for (const [type, ...touchPoints] of [["Start", { x, y }], ["Move", { x: x + 7, y }], ["End"]]) {
            await touch.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
          }
          await editor.says("(2, 0)", "#standing");
          await page.tap("#pad [title=West]", { force: true });
          await editor.says("Cannot go west", "#play-note");
          const faults = await page.$$eval("header button, #name, #remote button, #play-note, #board", (parts) => {
            const isAmiss = (part) => {
              const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
              const [across, down] = { board: [300, 130], name: [40, 10] }[part.id] ?? [30, 30];
              const isOutside = left < 0 || top + scrollY < 0 || right > innerWidth || bottom + scrollY > innerHeight;
              return isOutside || width < across || height < down || part.scrollHeight > part.clientHeight + 1;
            };
            return parts.filter((part) => !part.hidden && isAmiss(part)).map((part) => part.id || part.title);
          });
          assert.deepEqual(faults, []);
        },
        { viewport: { width, height }, hasTouch: true },
      ),
  );
}

test("with no server, quick moves start few workers and need no network", { skip: !isStatic }, () =>
  withEditor([], async (editor, site) => {
    const { page } = editor;
    await page.evaluate(() => navigator.serviceWorker.ready);
    await site.stop();
    await page.fill("#text", HARD);
    await editor.says("Searching…");
    await editor.type(drawn(`S${".".repeat(59)}G`));
    let workers = 0;
    page.on("worker", () => workers++);
    await page.click("#mode-play");
    await editor.press(...Array(60).fill("d"));
    await editor.says("You made par!");
    assert.ok(workers < 10, `${workers} workers`);
    await page.reload();
    await editor.says("Par 60");
    await editor.says("unsaved", "#unsaved:visible");
  }),
);
