// One thread of `workers.js`. It is bundled with the engine's bindings, so that starting it needs no network.

/**
 * The first message is the compiled module and the language, and each later one a request.
 * @param {object} bindings
 * @param {(input: { module_or_path: WebAssembly.Module }) => Promise<{ memory: WebAssembly.Memory }>} bindings.init
 * @param {(request: string) => string} bindings.editorAnswer
 * @param {() => void} bindings.editorInChinese
 */
export function serve({ init, editorAnswer, editorInChinese }) {
  /** @type {WebAssembly.Memory} */
  let memory;
  addEventListener("message", async ({ data }) => {
    try {
      if (typeof data === "string") return postMessage({ answer: editorAnswer(data), bytes: memory.buffer.byteLength });
      ({ memory } = await init({ module_or_path: data.module }));
      if (data.isChinese) editorInChinese();
      postMessage({});
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  });
}
