// Opens the editor: from `waygrid edit`, or from the static folder that WAYGRID_STATIC names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { browser, media, scratch } from "../../../waygrid-draw/page/test/harness.js";

export { example, isFirefox, level, scratch } from "../../../waygrid-draw/page/test/harness.js";

export const isStatic = process.env.WAYGRID_STATIC !== undefined;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

async function serve(args) {
  if (!isStatic) {
    const child = spawn(process.env.WAYGRID, ["edit", "--no-open", ...args], { cwd: scratch });
    const [line] = await once(child.stdout, "data");
    return { url: String(line).trim(), stop: () => child.kill() };
  }
  // In a subfolder, as most hosts of static pages would put it.
  const server = createServer(async ({ url }, response) => {
    const path = url.replace(/^\/sub\//, "") || "index.html";
    const body = await readFile(join(process.env.WAYGRID_STATIC, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/wasm" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/sub/`, stop: () => server.close().closeAllConnections() };
}

/** Playwright ignores the case of a plain string, so a wait for "Saved" would end at "unsaved". */
const caseSensitive = (words) =>
  words instanceof RegExp ? words : new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));

/** Runs the checks on a page with these helpers, and fails on any error, or any request to another site. */
export async function withEditor(args, checks, options = {}) {
  const { url, stop } = await serve(args);
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, ...media, ...options });
  const trouble = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  page.on("request", (request) => request.url().includes(new URL(url).host) || trouble.push(request.url()));
  const editor = {
    page,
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
  try {
    await page.goto(url);
    // A page that has failed would only make the checks wait in vain.
    await Promise.race([editor.settled().then(() => checks(editor)), failed]);
  } finally {
    await page.close();
    stop();
  }
  assert.deepEqual(trouble, []);
}

/** The middle of a cell on the screen, found by pointing all over the board and reading the line below it. */
function pointOf(page, place) {
  return page.evaluate((place) => {
    const [board, line] = [document.getElementById("board"), document.getElementById("cell")];
    const { left, top, right, bottom } = board.getBoundingClientRect();
    const hits = [];
    for (let clientY = top; clientY < bottom; clientY += 11) {
      for (let clientX = left; clientX < right; clientX += 11) {
        board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        if (line.textContent.startsWith(place)) hits.push([clientX, clientY]);
      }
    }
    if (hits.length === 0) throw new Error(`no cell ${place}`);
    return [0, 1].map((axis) => Math.round(hits.reduce((sum, hit) => sum + hit[axis], 0) / hits.length));
  }, place);
}

export const drawn = (...rows) => `# Mine.\nmap = '''\n${rows.join("\n")}\n'''\n`;

export const LOCKS = `map = '.L.SsLG'
vars.keys = 0
tiles.s = { do = 'keys += 1', becomes = '.' }
tiles.L = { if = 'keys > 0', do = 'keys -= 1', becomes = '.' }
`;
