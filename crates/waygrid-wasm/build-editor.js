// Builds the editor as a folder for any host of static pages. It needs the Rust target wasm32-unknown-unknown, and
// `npm ci` at the repository's root.
//
// Usage: node crates/waygrid-wasm/build-editor.js [--out FOLDER] [--unoptimised]

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { buildSync } from "esbuild";

import { buildModule } from "./build.js";

const crates = fileURLToPath(new URL("..", import.meta.url));
const { values } = parseArgs({
  options: { out: { type: "string", default: join(crates, "waygrid-editor/dist") }, unoptimised: { type: "boolean" } },
});
const out = resolve(values.out);

buildModule("full", join(out, "engine"), { optimised: !values.unoptimised, features: "editor" });
/**
 * Writes one script that imports nothing.
 * @param {string} file
 * @param {string[]} lines
 */
function bundle(file, ...lines) {
  const stdin = { contents: lines.join("\n"), resolveDir: join(crates, "waygrid-editor/page") };
  // The bindings use `import.meta` only to find a module that they are not given.
  buildSync({ stdin, outfile: join(out, file), bundle: true, minify: true, define: { "import.meta.url": '""' } });
}

bundle(
  "engine/worker.js",
  `import init, { editorAnswer, editorInChinese } from ${JSON.stringify(join(out, "engine/native.js"))};`,
  'import { serve } from "./worker.js";',
  "serve({ init, editorAnswer, editorInChinese });",
);
const files = ["index.html", "engine/native_bg.wasm", "engine/worker.js"];
const isServed = (/** @type {string} */ path) => /\.(js|css|svg)$/.test(path);
for (const folder of ["waygrid-draw/page/board", "waygrid-draw/page/replay", "waygrid-editor/page"]) {
  files.push(
    ...readdirSync(join(crates, folder))
      .filter(isServed)
      .map((name) => `${folder}/${name}`),
  );
}
files.filter((file) => file.startsWith("waygrid-")).forEach((file) => cpSync(join(crates, file), join(out, file)));
const page = readFileSync(join(crates, "waygrid-editor/page/index.html"), "utf8");
writeFileSync(join(out, "index.html"), page.replace('data-engine="server"', 'data-engine="workers"'));

const hash = files.reduce((hash, file) => hash.update(readFileSync(join(out, file))), createHash("sha256"));
bundle(
  "offline.js",
  'import { keepOffline } from "./offline.js";',
  `keepOffline(self, ${JSON.stringify(["./", ...files])}, "${hash.digest("hex")}");`,
);
console.log(`The editor is in ${out}`);
