// Unsaved work outlives whatever is done to the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { downloaded, drawn, isStatic, level, scratch, withEditor } from "./harness.js";

const pinned = JSON.parse(readFileSync(new URL("../../../waygrid/tests/version-1/editor.json", import.meta.url)));

/** The text of every draft, by the page's own shelf. */
const shelved = (page) =>
  page.evaluate(async (isStatic) => {
    const module = await import(new URL(`waygrid-editor/page/${isStatic ? "database" : "server"}.js`, location.href));
    const { shelf } = isStatic ? module : await module.connect();
    return Promise.all((await shelf.list()).map(({ key }) => shelf.read(key)));
  }, isStatic);

function randomNumbers(seed) {
  return (below) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * below);
}

// Each level is named in its first line, and strokes only add walls. So a text holds another's work if it has the same
// first line and all of its walls.
const WIDTH = 12;
const fresh = (title) => `# ${title}\n${drawn("S".padEnd(WIDTH, "."), ".".repeat(WIDTH), "G".padStart(WIDTH, "."))}`;
const titleOf = (text) => text.split("\n")[0];
const holds = (text, work) =>
  text !== null && titleOf(text) === titleOf(work) && [...work].every((it, at) => it !== "#" || text[at] === "#");

const seeds = (process.env.WAYGRID_SEEDS ?? (isStatic ? "3" : "1")).split(" ").map(Number);
for (const seed of seeds) {
  test(`random opens, strokes, tabs, reloads, restarts and saves lose nothing, seed ${seed}`, () => {
    const random = randomNumbers(Math.imul(seed, 0x9e3779b9));
    /** The title that each file must keep. */
    const files = new Map([[level(fresh("named")), "# named"]]);
    const read = (name) => (existsSync(join(scratch, name)) ? readFileSync(join(scratch, name), "utf8") : null);
    const [work, log] = [[], []];
    return withEditor([...files.keys()], async (first, site) => {
      let [tabs, levels] = [[first], 0];
      const open = async (tab) => {
        const text = fresh(`level ${++levels}`);
        await tab.load([...files.keys()][0], text);
        await tab.page.waitForFunction((text) => document.getElementById("text").value === text, text);
      };
      /** It does not wait for the draft. */
      const stroke = async (tab) => {
        const before = await tab.text();
        const floors = [...before.split("\n")[4]].flatMap((it, x) => (it === "." ? [x] : []));
        if (!/^# (named|level)/.test(before) || floors.length === 0) return (await open(tab), stroke(tab));
        await tab.click([floors[random(floors.length)], 1]);
        await tab.page.waitForFunction((before) => document.getElementById("text").value !== before, before);
        work.push(await tab.page.inputValue("#text"));
      };
      const actions = {
        stroke,
        open,
        reload: async (tab) => {
          if (random(2)) await stroke(tab);
          const text = await tab.page.inputValue("#text");
          const isUnsaved = await tab.page.isVisible("#unsaved");
          for (let times = 1 + random(2); times > 0; times--) await tab.page.reload();
          assert.ok(!isUnsaved || holds(await tab.text(), text), `a reload lost ${text}`);
        },
        example: async (tab) => {
          await tab.page.click("#examples");
          await tab.page.click("#gallery :text('Frozen lake')");
          await tab.says("rink.toml", "#name");
        },
        reopen: async ({ page }) => {
          await page.click("#drafts");
          await page.waitForSelector("#drafts-dialog[open]");
          const rows = await page.locator("#drafts-dialog li :text-is('Open')").all();
          if (rows.length === 0) return page.keyboard.press("Escape");
          const row = rows[random(rows.length)];
          const isOpen = (await row.locator("..").textContent()).includes("open here");
          await page.evaluate(() => document.getElementById("notice").replaceChildren());
          await row.press("Enter");
          if (!isOpen) await page.waitForSelector("#notice span");
        },
        tab: async (tab) => {
          if (tabs.length < 3) return tabs.push(await site.open());
          await stroke(tab);
          await tab.page.goto("about:blank");
          await tab.page.close();
          tabs = [...tabs.filter((other) => other !== tab), await site.open()];
        },
        restart: async () => {
          if (!isStatic) await site.restart();
          for (const { page } of tabs) await page.close();
          tabs = [await site.open()];
        },
        save: async (tab) => {
          const { page } = tab;
          await stroke(tab);
          await page.evaluate(() => document.getElementById("notice").replaceChildren());
          await tab.press("Control+s");
          await page.waitForSelector("#notice span, #question-dialog[open]");
          if (await page.isVisible('[value="Overwrite it"]')) await tab.answer("Save as…");
          else if (!(await page.isVisible("#save-name"))) return;
          const name = `seed-${seed}-${files.size}.toml`;
          files.set(name, titleOf(work.at(-1)));
          await page.fill("#question-dialog[open] #save-name", name);
          await tab.answer("Save");
          await tab.says("Saved", "#notice");
        },
      };
      const names = [...Object.keys(actions), "stroke", "stroke"];
      for (let turn = 0; turn < 30; turn++) {
        const [name, index] = [names[random(names.length)], random(tabs.length)];
        log.push(`${name} in tab ${index}`);
        await tabs[index].page.bringToFront();
        await actions[name](tabs[index]);
        for (const tab of tabs) await tab.settled();
        const stored = [...(await shelved(tabs[0].page)), ...[...files.keys()].map(read)];
        const lost = work.filter((text) => !stored.some((other) => holds(other, text)));
        assert.deepEqual(lost, [], log.join(", "));
        for (const [file, title] of files) assert.equal(titleOf(read(file)), title, log.join(", "));
      }
      assert.ok(work.length > 5);
    });
  });
}

test("a second tab and two quick reloads leave a large level's draft, and leaving is warned of", () =>
  withEditor([], async (editor, site) => {
    const rows = Array.from({ length: 700 }, (_, y) => (y ? "" : "SG").padEnd(700, "."));
    await editor.load("large.toml", drawn(...rows));
    await editor.says("Par 1");
    await editor.page.focus("#text");
    await editor.press("#");
    const text = await editor.text();
    await (await site.open()).type(drawn("S.G"));
    await editor.page.reload({ waitUntil: "domcontentloaded" });
    await editor.page.reload();
    assert.ok((await editor.text()) === text && editor.warnings > 0);
  }));

test("a tab that opens another's draft has its own copy, and neither can lose the other's", () =>
  withEditor([], async (one, site) => {
    const text = drawn("S.G");
    await one.type(text);
    const other = await site.open();
    await other.says("Par 60");
    await other.page.click("#drafts");
    await other.page.click("#draft-rows :text('Open')");
    await other.says("Opened", "#notice");
    await one.page.bringToFront();
    await one.press("Control+z");
    await one.says("Par 60");
    await other.page.reload();
    assert.equal(await other.text(), text);

    await one.page.click("#drafts");
    await one.page.click("#draft-rows :text('Discard')");
    await one.page.click("#earlier-rows :text('Delete')");
    await one.page.waitForSelector("#earlier-rows li", { state: "detached" });
    await other.load("next.toml", drawn("SG"));
    await other.says("under Drafts", "#notice");
    assert.deepEqual(await shelved(other.page), [text]);
  }));

test("a stroke that the engine has not answered outlasts typing, and is warned of", { skip: isStatic }, () =>
  withEditor([level(drawn("S..G"))], async (editor) => {
    const { page } = editor;
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/answer", async (route) => (await held, route.continue()));
    await editor.click([1, 0]);
    assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
    await page.fill("#text", `${drawn("S..G")}# More.`);
    release();
    assert.equal(await editor.text(), `${drawn("S#.G")}# More.`);
  }),
);

test("discarded work is an earlier version until it is deleted", () =>
  withEditor([], async (editor) => {
    const { page } = editor;
    await editor.type(drawn("S.G"));
    await page.reload();
    await page.click("#notice :text('Discard it')");
    await editor.says("Par 60");
    await page.click("#drafts");
    await page.waitForSelector("#earlier-rows li");
    assert.deepEqual([await shelved(page), await page.locator("#draft-rows li").count()], [[drawn("S.G")], 0]);
    await page.click("#earlier-rows :text('Delete')");
    await page.waitForSelector("#earlier-rows li", { state: "detached" });
    assert.deepEqual(await shelved(page), []);
  }));

test("where no draft can be kept, the page says so and asks before it leaves the work", { skip: isStatic }, () =>
  withEditor([], async (editor, site) => {
    const { page } = editor;
    rmSync(site.drafts, { recursive: true });
    writeFileSync(site.drafts, "");
    await editor.type(drawn("S.G"));
    await editor.says("No draft can be kept", "#not-kept");
    await page.reload();
    await editor.says("Par 2");
    await editor.says("No draft can be kept", "#not-kept");
    await editor.load("other.toml", drawn("SG"));
    await editor.answer("Cancel");
    await site.stop();
    await editor.type(drawn("S...G"));
    await editor.says("does not answer");
    await page.click("#save");
    assert.equal((await downloaded(page, () => editor.answer("Download"))).text, drawn("S...G"));
  }),
);

test("the drafts and links of version 1 open", () => {
  const path = join(scratch, level(pinned.file));
  return withEditor([path], async (editor, site) => {
    const draft = isStatic ? pinned.draft : pinned.draftOfFile;
    await editor.page.evaluate(
      ([key, value]) => localStorage.setItem(key, value),
      [`waygrid ${isStatic ? "/sub/" : path}`, draft],
    );
    const later = await site.open();
    assert.equal(await later.text(), JSON.parse(draft).text);
    assert.deepEqual(new Set(await shelved(later.page)), new Set([JSON.parse(draft).text]));
    if (isStatic) return assert.equal(await (await site.open(site.url() + pinned.link)).text(), pinned.linked);
    await later.press("Control+s");
    await later.says("may be of another level", "#question-body");
    assert.equal(readFileSync(path, "utf8"), pinned.file);
    await later.answer("Overwrite it");
    await later.says("Saved", "#notice");
    assert.equal(readFileSync(path, "utf8"), JSON.parse(draft).text);
  });
});
