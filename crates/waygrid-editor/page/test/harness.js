// Opens the editor: from `waygrid edit`, or from the static folder that WAYGRID_STATIC names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { browser, media, scratch } from "../../../waygrid-draw/page/test/harness.js";

export { example, isFirefox, level, scratch } from "../../../waygrid-draw/page/test/harness.js";

export const isStatic = process.env.WAYGRID_STATIC !== undefined;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

async function serve(args, drafts) {
  if (!isStatic) {
    const env = { ...process.env, WAYGRID_DRAFTS: drafts, LC_ALL: "C" };
    const child = spawn(process.env.WAYGRID, ["edit", "--no-open", ...args], { cwd: scratch, env });
    const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    assert.ok(line instanceof Buffer, `waygrid edit ${args.join(" ")} ended with ${line}`);
    return { url: String(line).trim(), stop: () => child.kill() && once(child, "exit") };
  }
  // In a subfolder, as most hosts of static pages would put it.
  const server = createServer(async ({ url }, response) => {
    const path = url.replace(/^\/sub\/|\?.*/g, "") || "index.html";
    const body = await readFile(join(process.env.WAYGRID_STATIC, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/wasm" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/sub/`, stop: () => server.close().closeAllConnections() };
}

/** Playwright ignores the case of a plain string, so a wait for "Saved" would end at "unsaved". */
const caseSensitive = (words) =>
  words instanceof RegExp ? words : new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));

/**
 * Runs the checks on a tab with these helpers, and fails on any error, or any request to another site. Their second
 * argument can open more tabs, and stop and restart the server.
 */
export async function withEditor(args, checks, options = {}) {
  const drafts = mkdtempSync(join(scratch, "drafts-"));
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...media, ...options });
  const trouble = [];
  let [server, fail] = [await serve(args, drafts)];
  const failed = new Promise((_, reject) => (fail = reject));
  const site = {
    drafts,
    url: () => server.url,
    stop: () => server.stop(),
    restart: async (others = args) => (await server.stop(), (server = await serve(others, drafts))),
    open: async (url = server.url) => {
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      // A test may stop the server under a page.
      page.on("console", (it) => it.type() === "error" && !it.text().includes("net::ERR") && trouble.push(it.text()));
      page.on("pageerror", fail);
      page.on("request", (request) => request.url().includes("//127.0.0.1:") || trouble.push(request.url()));
      const editor = helpers(page);
      page.on("dialog", (dialog) => (editor.warnings++, dialog.accept()));
      await page.goto(url);
      await editor.settled();
      return editor;
    },
  };
  try {
    // A page that has failed would only make the checks wait in vain.
    await Promise.race([site.open().then((editor) => checks(editor, site)), failed]);
  } finally {
    await context.close();
    server.stop();
  }
  assert.deepEqual(trouble, []);
}

function helpers(page) {
  const editor = {
    page,
    /** How often the browser has asked before leaving. */
    warnings: 0,
    answer: (choice) => page.click(`#question-dialog[open] [value="${choice}"]`),
    load: (name, text) => page.setInputFiles("#picker", { name, mimeType: "text/plain", buffer: Buffer.from(text) }),
    settled: () => page.waitForSelector('body[aria-busy="false"]'),
    text: async () => (await editor.settled(), page.inputValue("#text")),
    type: async (text) => (await page.fill("#text", text), editor.settled()),
    says: (words, where = "#verdict") =>
      page
        .locator(where)
        .filter({ hasText: caseSensitive(words) })
        .waitFor(),
    pick: (name) => page.locator(".tile", { hasText: name }).first().click(),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    point: (...cell) => pointOf(page, `(${cell.join(", ")})`),
    click: async (cell, how) => page.mouse.click(...(await editor.point(...cell)), how),
    drag: async (from, to) => {
      const points = [await editor.point(...from), await editor.point(...to)];
      await page.mouse.move(...points[0]);
      await page.mouse.down();
      await page.mouse.move(...points[1]);
      await page.mouse.up();
    },
  };
  return editor;
}

/** The middle of a cell on the screen, found by pointing all over the board and reading the line below it. */
function pointOf(page, place) {
  return page.evaluate((place) => {
    const [board, line] = [document.getElementById("board"), document.getElementById("cell")];
    const { left, top, right, bottom } = board.getBoundingClientRect();
    const hits = (clientX, clientY) => {
      board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      return line.textContent.startsWith(place);
    };
    const middle = (at, isIn) => {
      let [low, high] = [at, at];
      while (isIn(low - 1)) low--;
      while (isIn(high + 1)) high++;
      return Math.round((low + high) / 2);
    };
    // Most cells are large, so a coarse net finds them.
    for (const gap of [44, 11]) {
      for (let y = Math.ceil(top); y < bottom; y += gap) {
        for (let x = Math.ceil(left); x < right; x += gap) {
          if (!hits(x, y)) continue;
          const across = middle(x, (x) => x >= left && x < right && hits(x, y));
          const down = middle(y, (y) => y >= top && y < bottom && hits(across, y));
          const point = [middle(across, (x) => x >= left && x < right && hits(x, down)), down];
          hits(left, top);
          return point;
        }
      }
    }
    throw new Error(`no cell ${place}`);
  }, place);
}

export const drawn = (...rows) => `# Mine.\nmap = '''\n${rows.join("\n")}\n'''\n`;

const crowded = Array.from({ length: 24 }, (_, y) => (y === 23 ? "S" : "").padEnd(24, y % 2 ? "." : ".$._"));
export const HARD = `${drawn(...crowded)}tiles.'$'.crate = true
tiles._.plate = 'all'
moves.turn = 0.5
goal.if = 'all'
`;

export const LOCKS = `map = '.L.SsLG'
vars.keys = 0
tiles.s = { do = 'keys += 1', becomes = '.' }
tiles.L = { if = 'keys > 0', do = 'keys -= 1', becomes = '.' }
`;

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "latin1") };
}
