// Builds the editor as a folder for any host of static pages. It needs the Rust target wasm32-unknown-unknown.
//
// Usage: node crates/waygrid-wasm/build-editor.js [--out FOLDER] [--unoptimised]

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { buildModule } from "./build.js";

const crates = fileURLToPath(new URL("..", import.meta.url));
const { values } = parseArgs({
  options: { out: { type: "string", default: join(crates, "waygrid-editor/dist") }, unoptimised: { type: "boolean" } },
});
const out = resolve(values.out);

buildModule("full", join(out, "engine"), { optimised: !values.unoptimised, features: "editor" });
const filter = (/** @type {string} */ path) => basename(path) !== "test" && !path.endsWith(".html");
for (const folder of ["waygrid-draw/page", "waygrid-editor/page"]) {
  cpSync(join(crates, folder), join(out, folder), { recursive: true, filter });
}
const page = readFileSync(join(crates, "waygrid-editor/page/index.html"), "utf8");
writeFileSync(join(out, "index.html"), page.replace('data-engine="server"', 'data-engine="workers"'));
console.log(`The editor is in ${out}`);
