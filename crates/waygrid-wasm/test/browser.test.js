// The manual's ways into a browser, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { blocks, tool } from "./checkout.js";

const project = fileURLToPath(new URL("..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer(async ({ url }, response) => {
  const body = await readFile(join(project, url)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(url)] ?? "text/plain" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await tool("playwright-core").chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close().then(() => server.close()));

/** The title that a page gives itself. */
async function titleOf(html, address = `http://127.0.0.1:${server.address().port}/index.html`) {
  await writeFile(join(project, "index.html"), html);
  const page = await browser.newPage();
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(address);
  await Promise.race([failed, page.waitForFunction(() => document.title)]);
  return page.title();
}

test("with no bundler", async () => {
  assert.equal(await titleOf(blocks("javascript.md", "html")[0]), "Cost 5");
});

test("with esbuild", async () => {
  const [contents] = blocks("javascript.md", "js,bundled");
  const options = { bundle: true, format: "esm", loader: { ".wasm": "file" }, outdir: join(project, "out") };
  const { warnings } = await tool("esbuild").build({ stdin: { contents, resolveDir: project }, ...options });
  assert.deepEqual(warnings, []);
  assert.equal(await titleOf('<script type="module" src="out/stdin.js"></script>'), "Cost 5");
});

const BOTH = `import * as full from "waygrid";
  import * as lite from "waygrid/lite";
  await Promise.all([full.init(), lite.init()]);
  document.title = [full, lite].map((it) => it.findPath({ costs: [[1, 3]] }, { from: [0, 0], to: [1, 0] }).cost);`;

test("with Vite and no configuration, in its dev server and built", async () => {
  const vite = await import(pathToFileURL(tool.resolve("vite")));
  const html = '<script type="module" src="/both.js"></script>';
  await writeFile(join(project, "both.js"), BOTH);
  await writeFile(join(project, "index.html"), html);
  for (const base of ["/", "/game/"]) {
    const dev = await vite.createServer({ root: project, base, logLevel: "error", server: { host: "127.0.0.1" } });
    await dev.listen();
    assert.equal(await titleOf(html, dev.resolvedUrls.local[0]).finally(() => dev.close()), "3,3");
  }
  await vite.build({ root: project, base: "/dist/", logLevel: "error" });
  assert.equal(await titleOf(await readFile(join(project, "dist/index.html"), "utf8")), "3,3");
});

test("with webpack and no configuration", async () => {
  await writeFile(join(project, "both.js"), BOTH);
  const options = { mode: "development", context: project, entry: "./both.js", output: { path: join(project, "out") } };
  const stats = await promisify(tool("webpack"))(options);
  assert.equal(stats.toString("errors-warnings"), "webpack compiled successfully");
  assert.equal(await titleOf('<script src="out/main.js"></script>'), "3,3");
});

test("a call before init says so, a failed init can be tried again, and two at once load one module", async () => {
  const title = await titleOf(`<script type="module">
    import { init, Solver } from "/node_modules/waygrid/lite/lite.js";
    const make = async () => new Solver({ walls: [[0, 0]] });
    const early = await make().catch((error) => error.message);
    const failure = await init("/missing.wasm").catch(() => "failed");
    const [solver] = await Promise.all([init().then(make), init()]);
    document.title = [early, failure, solver.solve({ from: [0, 0], to: [1, 0] }).cost].join("; ");
  </script>`);
  assert.match(title, /await init\(\).*; failed; 1$/);
});
