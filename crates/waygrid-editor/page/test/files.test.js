import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { downloaded, drawn, example, isStatic, level, scratch, withEditor } from "./harness.js";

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
    const answer = async (choice) => (await page.click("#save"), editor.answer(choice));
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
    await editor.says("Walls: 1", "#import-note");
    await page.fill("#import-wall", "1");
    await page.click("#import-form .primary");
    await editor.says("grid.toml", "#name");
    assert.match(await editor.text(), /\.#\.\n\.\.\./);

    await page.click("#examples");
    await page.click("#gallery :text('The wrong lock')");
    await editor.says("the player can get stuck");
    const file = await downloaded(page, async () => (await page.click("#save"), isStatic || editor.answer("Download")));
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

test("a level from elsewhere is saved only under a name that is given", { skip: isStatic }, () => {
  const [name, taken] = [level(drawn("S..G")), level("# Another.")];
  const read = (name) => readFileSync(join(scratch, name), "utf8");
  return withEditor([name], async (editor) => {
    const { page } = editor;
    await editor.click([1, 0]);
    await editor.load(taken, drawn("SG"));
    await editor.says(`Your work on ${name} is under Drafts`, "#notice");
    await editor.press("Control+z", "Control+s");
    await page.press("#save-name", "Enter");
    await editor.says("exists already", "#question");
    await editor.answer("Cancel");
    await page.click("#save");
    await page.fill("#save-name", "fresh");
    await editor.answer("Save");
    await editor.says("fresh.toml", "#name");
    assert.deepEqual([name, taken, "fresh.toml"].map(read), [drawn("S..G"), "# Another.", drawn("SG")]);

    await page.click("#drafts");
    await page.click("#draft-rows :text('Open')");
    await editor.says(name, "#name");
    assert.equal(await editor.text(), drawn("S#.G"));
    await editor.press("Control+z");
    assert.equal(await editor.text(), drawn("S..G"));
  });
});

test("a saved level whose file has gone is unsaved work again", { skip: isStatic }, () => {
  const name = level(drawn("S..G"));
  return withEditor([name], async (editor) => {
    const { page } = editor;
    rmSync(join(scratch, name));
    await page.click("#save");
    await editor.says("unsaved", "#unsaved:visible");
    assert.doesNotMatch(await page.textContent("#answers"), /Load/);
    await editor.answer("Save as…");
    await page.fill("#save-name", "moved");
    await editor.answer("Save");
    await editor.says("Saved", "#notice");
    rmSync(join(scratch, "moved.toml"));
    await page.reload();
    await editor.says("moved.toml has changed on disk", "#warning");
    assert.deepEqual([await editor.text(), await page.isVisible("#unsaved")], [drawn("S..G"), true]);
  });
});

test("a file that turns unreadable leaves the work to download or save", { skip: isStatic }, () => {
  const path = join(scratch, level(drawn("S..G")));
  return withEditor([path], async (editor) => {
    const { page } = editor;
    await editor.click([1, 0]);
    await editor.settled();
    writeFileSync(path, Buffer.from([0x23, 0xe9]));
    await page.reload();
    await editor.says("UTF-8", "#warning");
    await page.click("#save");
    assert.equal((await downloaded(page, () => editor.answer("Download"))).text, drawn("S#.G"));
    await page.click("#save");
    await editor.answer("Overwrite it");
    await editor.says("Saved", "#notice");
    assert.equal(readFileSync(path, "utf8"), drawn("S#.G"));
  });
});

test(
  "a map that has changed is shown as it is now, with its notes, and its draft is offered",
  { skip: isStatic },
  () => {
    writeFileSync(join(scratch, "maze.txt"), "2 4\n....\n..#.\n1 1 1 4\n");
    return withEditor(["maze.txt", "--from", "0,0", "--to", "3,0"], async (editor, site) => {
      await editor.says(/never written.*suggest these ends/, "#findings");
      await editor.click([1, 1]);
      const work = await editor.text();
      writeFileSync(join(scratch, "maze.txt"), "2 4\n.#..\n....\n1 1 1 4\n");
      await site.restart();
      const later = await site.open();
      await later.says("Par 5");
      await later.page.click("#warning :text('Open the draft')");
      await later.says("has changed on disk since", "#warning");
      assert.equal(await later.text(), work);
    });
  },
);

test("a ragged file shows no other level's board, and an empty one starts blank", () =>
  withEditor([], async (editor) => {
    await editor.load("ragged.toml", drawn("S..", ".G"));
    await editor.says("Mistake");
    assert.deepEqual(await Promise.all(["#board", "#no-board"].map((id) => editor.page.isVisible(id))), [false, true]);
    await editor.load("empty.toml", "");
    await editor.says("Par 11");
    assert.ok(await editor.page.isVisible("#board"));
  }));

test("a link holds the whole level, and the address only a level that is in view", { skip: !isStatic }, () =>
  withEditor([], async (sender, site) => {
    const text = `${drawn("S..G")}title = "迷宫 + / ="\n`;
    await sender.type(text);
    await sender.page.click("#share");
    const link = await sender.page.inputValue("#question-body input");
    const reader = await site.open(link);
    assert.equal(await reader.text(), text);
    await reader.click([1, 0]);
    await reader.settled();
    assert.equal(reader.page.url(), site.url());
    await reader.page.click("#examples");
    await reader.page.click("#gallery :text('Frozen lake')");
    await reader.says("rink.toml", "#name");
    await reader.page.goto(link);
    await reader.says("shared.toml", "#name");
    assert.deepEqual([await reader.text(), await (await site.open(link)).text()], [text, text]);

    const damaged = await site.open(link.slice(0, -9));
    await damaged.says("damaged", "#warning");
    assert.deepEqual([damaged.page.url(), await damaged.page.textContent("#name")], [site.url(), "blank.toml"]);
  }),
);

test("a doubtful file is opened by a button, and rasters and collections by themselves", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.load("coded.json", "[[2, 1, 3], [0, 1, 0], [0, 0, 0]]");
    await editor.says("0 could be a cost", "#import-note");
    await page.click("#import-suggestions :text('Walls: 1, Floor: 0')");
    await editor.says("Par 6");

    await editor.load("dem.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n2 4 6\n");
    await editor.says("dem.toml", "#name");
    assert.match(await editor.text(), /average = true/);

    const puzzle = (name, row) => `<Level Id="${name}"><L>######</L><L>${row}</L><L>######</L></Level>`;
    const puzzles = puzzle("Near", "# @$.#") + puzzle("Far", "#@ $.#");
    await editor.load("set.slc", `<SokobanLevels><LevelCollection>${puzzles}</LevelCollection></SokobanLevels>`);
    await editor.says("Which level?", "#import-note");
    await page.selectOption("#import-level", { index: 1 });
    await page.click("#import-form .primary");
    await editor.says("Par 2");
  }));
