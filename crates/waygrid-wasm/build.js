// Builds the npm package. It needs the Rust target wasm32-unknown-unknown, and `npm ci` at the repository's root.
//
// Usage: node crates/waygrid-wasm/build.js [--out FOLDER] [--unoptimised full|lite]... [--features LIST]

import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { buildSync } from "esbuild";

const crate = fileURLToPath(new URL(".", import.meta.url));
const root = resolve(crate, "../..");
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const TRIPLE = "wasm32-unknown-unknown";
/** `opt-level = "z"` alone inlines too little for the searches' loops. This adds about 20 KB. */
const LITE_INLINING = "-Cllvm-args=-inline-threshold=45";

/** @type {(flag: string) => string} */
const rustFlag = (flag) => `--config=target.${TRIPLE}.rustflags=["${flag}"]`;

/** Each module's cargo profile and flags, and the scripts that it has no use for. Its entry is named after it. */
const MODULES = {
  full: { profile: "wasm", flags: [], unused: ["lite.js"] },
  lite: {
    profile: "wasm-lite",
    flags: ["--no-default-features", rustFlag(LITE_INLINING), rustFlag("--cfg=waygrid_lite")],
    unused: ["crowd.js", "full.js", "json.js", "level.js", "routes.js", "ways.js"],
  },
};

/** @typedef {keyof typeof MODULES} ModuleName */

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => void execFileSync(program, args, { cwd: root, stdio: "inherit" });

/**
 * Writes one WebAssembly module and its scripts to a folder, which a browser can import from as it is.
 * `native.js` there has the crate's own exports.
 * @param {ModuleName} name
 * @param {string} folder
 * @param {{ optimised?: boolean, features?: string }} [options]
 */
export function buildModule(name, folder, { optimised = true, features = "" } = {}) {
  const [profile, out] = [optimised ? MODULES[name].profile : "wasm-dev", resolve(folder)];
  const { flags, unused } = MODULES[name];
  const simd = rustFlag("-Ctarget-feature=+simd128");
  /** @type {(command: string, ...args: string[]) => void} */
  const cargo = (command, ...args) => run("cargo", command, "--locked", `--target-dir=${target}`, ...args);
  cargo(
    "build",
    "--package=waygrid-wasm",
    `--target=${TRIPLE}`,
    `--profile=${profile}`,
    simd,
    `--features=${features}`,
    ...flags,
  );
  const compiled = join(target, TRIPLE, profile, "waygrid_wasm.wasm");
  cargo("run", "--package=waygrid-bindgen", "--profile=wasm-dev", compiled, out);
  // Its classes have `Symbol.dispose`, which users' settings may leave out.
  const types = join(out, "native.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  const scripts = readdirSync(join(crate, "js")).filter((file) => file.endsWith(".js"));
  for (const file of scripts.filter((file) => !unused.includes(file))) {
    copyFileSync(join(crate, "js", file), join(out, file));
  }
}

/**
 * Makes a module's scripts one, which a browser fetches at once and without the comments.
 * @param {string} entry
 */
function joinScripts(entry) {
  const folder = dirname(entry);
  const [{ contents }] = buildSync({
    entryPoints: [entry],
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  for (const file of readdirSync(folder).filter((file) => file.endsWith(".js"))) rmSync(join(folder, file));
  writeFileSync(entry, contents);
}

/**
 * Writes the whole package, ready for `npm pack`. The types come from the scripts' JSDoc, which this checks.
 * @param {string} folder
 * @param {{ unoptimised?: string[], features?: string }} [options] For tests: the modules to build quickly, and more
 *   cargo features for the full one.
 */
function buildPackage(folder, { unoptimised = [], features = "" } = {}) {
  if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(join(folder, "full"))) {
    throw new Error(`${folder} holds something other than an earlier build`);
  }
  const names = /** @type {ModuleName[]} */ (Object.keys(MODULES));
  for (const name of names) {
    rmSync(join(folder, name), { recursive: true, force: true });
    mkdirSync(join(folder, name), { recursive: true });
    buildModule(name, join(folder, name), {
      optimised: !unoptimised.includes(name),
      features: name === "full" ? features : "",
    });
  }
  copyFileSync(join(crate, "js/package.json"), join(folder, "package.json"));
  copyFileSync(join(root, "docs/javascript.md"), join(folder, "README.md"));
  for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, file), join(folder, file));
  const flags =
    "--allowJs --checkJs --strict --declaration --emitDeclarationOnly --module nodenext --target esnext --skipLibCheck";
  const entries = names.map((name) => resolve(folder, name, `${name}.js`));
  run(process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...flags.split(" "), ...entries);
  entries.forEach(joinScripts);
}

if (realpathSync(process.argv[1] ?? ".") === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({
    options: {
      out: { type: "string", default: join(crate, "dist") },
      unoptimised: { type: "string", multiple: true },
      features: { type: "string" },
    },
  });
  buildPackage(values.out, values);
  console.log(`The package is in ${values.out}`);
}
