// One thread of `workers.js`. Its first message is the compiled module, and each later one a request.

/** @type {(request: string) => string} */
let answer;

addEventListener("message", async ({ data }) => {
  try {
    if (typeof data === "string") return postMessage({ answer: answer(data) });
    const bindings = await import(new URL("../../engine/native.js", import.meta.url).href);
    await bindings.default({ module_or_path: data });
    answer = bindings.editorAnswer;
    postMessage({});
  } catch (error) {
    postMessage({ failure: `the engine stopped: ${error}` });
  }
});
