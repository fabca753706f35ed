import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { drawn, example, isStatic, level, scratch, withEditor } from "./harness.js";

async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "latin1") };
}

test("saving asks first if the file has changed, even after a reload", { skip: isStatic }, () => {
  const path = join(scratch, level(drawn("S..G")));
  return withEditor([path], async (editor) => {
    const { page } = editor;
    await editor.click([1, 0]);
    await editor.press("Control+s");
    await editor.says("Saved", "#notice");
    assert.equal(readFileSync(path, "utf8"), drawn("S#.G"));
    assert.ok(await page.isHidden("#unsaved"));

    await editor.click([2, 0]);
    await editor.settled();
    writeFileSync(path, drawn("SG"));
    await page.reload();
    assert.equal(await editor.text(), drawn("S##G"));
    const answer = async (choice) => (await page.click("#save"), page.click(`#answers [value="${choice}"]`));
    await answer("Cancel");
    assert.equal(readFileSync(path, "utf8"), drawn("SG"));
    await answer("Overwrite it");
    await editor.says("Saved", "#notice");
    assert.equal(readFileSync(path, "utf8"), drawn("S##G"));
    writeFileSync(path, drawn("S.G"));
    await answer("Load that version");
    await editor.says("Par 2");
  });
});

test("other formats and examples are opened, and pictures exported", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await page.setInputFiles("#picker", [example("foundry-tiles.png"), example("foundry.tmx")]);
    await editor.says("foundry.toml", "#name");
    await editor.says(/Par \d/);
    const grid = { name: "grid.js", mimeType: "text/plain", buffer: Buffer.from("[[0, 1, 0], [0, 0, 0]]") };
    await page.setInputFiles("#picker", grid);
    await editor.says("--wall", "#import-note");
    await page.fill("#import-wall", "1");
    await page.click("#import-form button");
    await editor.says("grid.toml", "#name");
    assert.match(await editor.text(), /\.#\.\n\.\.\./);

    await page.click("#examples");
    await page.click("#gallery :text('The wrong lock')");
    await editor.says("the player can get stuck");
    const file = await downloaded(page, () => page.click("#save"));
    assert.deepEqual(file, { name: "wrong-lock.toml", text: await editor.text() });
    for (const [kind, start] of [
      ["SVG", /<svg/],
      ["PNG", /^.PNG/],
      ["Replay page", /^<!doctype/],
    ]) {
      await page.click("#export");
      assert.match((await downloaded(page, () => page.click(`#answers [value="${kind}"]`))).text, start);
    }
  }));

test("a link holds the whole level", { skip: !isStatic }, () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    const text = `${drawn("S..G")}title = "迷宫 + / ="\n`;
    await editor.type(text);
    await page.click("#share");
    const link = await page.inputValue("#question-body input");
    for (const [address, check] of [
      [link, async () => assert.equal(await editor.text(), text)],
      [link.slice(0, -9), () => editor.says("damaged", "#notice")],
    ]) {
      await page.goto("about:blank");
      await page.goto(address);
      await check();
    }
  }),
);
