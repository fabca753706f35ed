// Opens pages that the binary wrote, in Chromium, or in Firefox if WAYGRID_BROWSER names that program.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "waygrid-page-"));
// The whole browser would take nearly twice the time.
const program = process.env.WAYGRID_BROWSER ?? "chromium-headless-shell";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
export const isFirefox = program.includes("firefox");
// Firefox ESR cannot emulate media features, so it gets a preference. playwright-core 1.66 insists, and cannot drive it.
export const media = isFirefox ? { colorScheme: null } : { reducedMotion: "reduce" };
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } })
  : chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    }));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function waygrid(...args) {
  const { status, stdout, stderr } = spawnSync(process.env.WAYGRID, args, { encoding: "utf8", cwd: scratch });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

export const example = (name) => fileURLToPath(new URL(`../../../../examples/${name}`, import.meta.url));

let levels = 0;
export function level(text) {
  const name = `level-${++levels}.toml`;
  writeFileSync(join(scratch, name), text);
  return name;
}

/** Opens the page of `waygrid show ...args`, runs the checks, and fails on any error or request. */
export async function withPage(args, checks, options = {}) {
  waygrid("show", ...args, "-o", "page.html");
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...media, ...options });
  const url = pathToFileURL(join(scratch, "page.html")).href;
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(String(error)));
  page.on(
    "request",
    (request) => request.url() !== url && !/^(data|blob):/.test(request.url()) && trouble.push(request.url()),
  );
  await page.goto(url);
  await page.waitForSelector("#legend li");
  await checks(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

/** Runs `probe(view, argument)` in the browser, on a view of the scene made from the modules of `board/` alone. */
export async function inView(args, probe, argument) {
  waygrid("show", ...args, "-o", "page.html");
  const [, packed] = readFileSync(join(scratch, "page.html"), "utf8").match(/<script id="data"[^>]*>([^<]*)/);
  const server = createServer(({ url }, response) => {
    const isModule = /^\/board\/\w+\.js$/.test(url);
    response.setHeader("Content-Type", isModule ? "text/javascript" : "text/html");
    response.end(
      isModule ? readFileSync(new URL(`..${url}`, import.meta.url)) : '<canvas style="width:640px;height:480px">',
    );
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const view = await page.evaluateHandle(async (packed) => {
      const [{ Scene, unpack }, { BoardView }] = await Promise.all([
        import("/board/scene.js"),
        import("/board/view.js"),
      ]);
      return new BoardView(document.querySelector("canvas"), new Scene(await unpack(packed)));
    }, packed);
    return await view.evaluate(probe, argument);
  } finally {
    await page.close();
    server.close();
  }
}

/** The cells of each row of the table of moves. */
export const moveRows = (page) =>
  page.$$eval("#moves tbody tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

export const legend = (page) => page.locator("#legend li").allTextContents();

export const shown = (page) =>
  Promise.all(["#tick", ".cost", ".place"].map((part) => page.locator(part).first().textContent()));

/** Finds a cell by pointing all over the board. Gives its tip, its box, and the colour at a point of it. */
export function inspect(page, place, [across, down] = [0.5, 0.66]) {
  return page.evaluate(
    async ([place, across, down]) => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const [board, tip] = [document.getElementById("board"), document.getElementById("tip")];
      const { left, top, width, height } = board.getBoundingClientRect();
      const hits = (x, y) => {
        board.dispatchEvent(new PointerEvent("pointermove", { clientX: left + x, clientY: top + y }));
        return !tip.hidden && tip.textContent.startsWith(place);
      };
      for (let y = 0; y < height; y += 24) {
        for (let x = 0; x < width; x += 24) {
          if (!hits(x, y)) continue;
          const text = tip.textContent;
          let side = 0;
          while (hits(x - 1, y)) x--;
          while (hits(x, y - 1)) y--;
          while (hits(x + side, y)) side++;
          const color = [...board.getContext("2d").getImageData(x + side * across, y + side * down, 1, 1).data];
          return { text, x, y, side, color: color.slice(0, 3) };
        }
      }
      return null;
    },
    [place, across, down],
  );
}

export const WALKER = [0x15, 0x61, 0xd6];
