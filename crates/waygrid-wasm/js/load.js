import { WaygridError } from "./errors.js";
import instantiate, { initSync } from "./native.js";

/** @typedef {string | URL | Response | PromiseLike<Response> | BufferSource | WebAssembly.Module} Source */

/**
 * Node's `fs`, asked for in the way that bundlers for the browser pass over.
 * @type {{ readFileSync(path: URL): BufferSource } | undefined}
 */
const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs");
const ownModule = () => new URL("./native_bg.wasm", import.meta.url);

/**
 * Vite's dev server runs a copy of this script from its cache, without the module beside it. From version 6 it finds
 * any export of a package under `/@id/`. Version 5 serves the project's own `node_modules`.
 * @param {string} name
 * @returns {Promise<URL | string>}
 */
async function locate(name) {
  // @ts-expect-error Only Vite has it.
  const vite = import.meta.env;
  if (!vite?.DEV) return ownModule();
  const address = `${vite.BASE_URL}@id/waygrid/${name}.wasm?url`;
  const installed = `${vite.BASE_URL}node_modules/waygrid/${name}/native_bg.wasm`;
  return import(/* @vite-ignore */ /* webpackIgnore: true */ address).then(
    (found) => found.default,
    () => (import.meta.url.includes("/deps/") ? installed : ownModule()),
  );
}

let isLoaded = false;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {"full" | "lite"} name
 * @param {Source} [source]
 * @returns {Promise<void>}
 */
export async function load(name, source) {
  if (isLoaded) return;
  if (fs && source === undefined && !loading) return requireLoaded();
  // A second instance would orphan the solvers of the first.
  loading ??= Promise.resolve(source ?? locate(name))
    .then((found) => instantiate({ module_or_path: /** @type {any} */ (found) }))
    .then(() => void (isLoaded = true))
    .finally(() => (loading = undefined));
  return loading;
}

export function requireLoaded() {
  if (isLoaded) return;
  if (!fs || loading) throw new WaygridError("the WebAssembly module is not loaded yet (first `await init()`)");
  initSync({ module: fs.readFileSync(ownModule()) });
  isLoaded = true;
}
