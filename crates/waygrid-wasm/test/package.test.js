// The package as users' tools meet it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { inCheckout, tool } from "./checkout.js";

const installed = new URL("../node_modules/waygrid/", import.meta.url);
const read = (path) => readFileSync(new URL(path, installed));

function node(...args) {
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
}

test("the lite module and its scripts are under 400 KB gzipped", (context) => {
  const files = readdirSync(new URL("lite", installed)).filter((file) => /\.(js|wasm)$/.test(file));
  const bytes = files.reduce((sum, file) => sum + gzipSync(read(`lite/${file}`), { level: 9 }).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(files.includes("native_bg.wasm") && bytes < 400_000, `${bytes} bytes`);
});

test("TypeScript takes right calls and refuses wrong ones", () => {
  node(
    tool.resolve("typescript/bin/tsc"),
    ..."consumer.ts --noEmit --strict --module nodenext --target es2022 --skipDefaultLibCheck".split(" "),
  );
});

test("the types have every key of a level file", () => {
  const [types, missing] = [read("full/types.d.ts").toString(), []];
  const schema = JSON.parse(readFileSync(inCheckout("schema/level.schema.json"), "utf8"));
  JSON.stringify({ ...schema, properties: { ...schema.properties, names: {} } }, (key, value) => {
    if (key === "properties")
      missing.push(...Object.keys(value).filter((name) => !RegExp(` ${name}\\??:`).test(types)));
    return value;
  });
  assert.deepEqual(missing, []);
});

test("it has the version of the crates", () => {
  const [, version] = readFileSync(inCheckout("Cargo.toml"), "utf8").match(/^version = "(.*)"/m);
  assert.equal(JSON.parse(read("package.json")).version, version);
});

test("in Node, init is optional and may be repeated", () => {
  const script = `import { init, Solver } from "waygrid/lite";
    const first = init(), solver = new Solver({ walls: [[0, 0]] });
    await Promise.all([first, init(new Uint8Array())]);
    console.log(solver.solve({ from: [0, 0], to: [1, 0] }).cost);`;
  assert.equal(node("--input-type=module", "--eval", script), "1");
});
