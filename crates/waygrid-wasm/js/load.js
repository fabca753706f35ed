import { WaygridError } from "./errors.js";
import instantiate, { initSync } from "./native.js";

/**
 * Node's `fs`, asked for in the way that bundlers for the browser pass over.
 * @type {{ readFileSync(path: URL): BufferSource } | undefined}
 */
const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs");
const ownModule = () => new URL("./native_bg.wasm", import.meta.url);

let isLoaded = false;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the WebAssembly module. A browser must await this once before any other call; Node need not.
 * @param {string | URL | Response | PromiseLike<Response> | BufferSource | WebAssembly.Module} [source]
 *   The module, or where to fetch it, if it is not beside this script.
 * @returns {Promise<void>}
 */
export async function init(source) {
  if (isLoaded) return;
  if (fs && source === undefined && !loading) return requireLoaded();
  // A second instance would orphan the solvers of the first.
  loading ??= instantiate({ module_or_path: /** @type {any} */ (source) ?? ownModule() })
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
