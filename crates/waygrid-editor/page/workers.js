// The engine as WebAssembly, for the editor that has no server.

/** @import { Backend } from "./types.js" */

const compiled = fetch("engine/native_bg.wasm").then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

/** A thread that answers one request at a time. */
class Thread {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Settles once it can be asked. */
  ready = compiled.then((module) => this.send(module));

  /**
   * @param {unknown} message
   * @returns {Promise<string>}
   */
  send(message) {
    return new Promise((resolve, reject) => {
      this.worker.onmessage = ({ data }) => (data.failure ? reject(new Error(data.failure)) : resolve(data.answer));
      this.worker.onerror = () => reject(new Error("the engine could not be started"));
      this.worker.postMessage(message);
    });
  }
}

/** Threads with nothing to do. One is kept ready, as a search can only be stopped by ending its thread. */
const idle = [new Thread(), new Thread(), new Thread()];

/** @type {Backend} */
export const backend = {
  async answer(request, signal) {
    signal?.throwIfAborted();
    const thread = idle.pop() ?? new Thread();
    if (idle.length === 0) idle.push(new Thread());
    /** @type {() => void} */
    let abort = () => {};
    /** @type {Promise<never>} */
    const aborted = new Promise((_, reject) => (abort = () => reject(signal?.reason)));
    signal?.addEventListener("abort", abort);
    try {
      const answer = await Promise.race([thread.ready.then(() => thread.send(request)), aborted]);
      idle.push(thread);
      return JSON.parse(answer);
    } catch (error) {
      thread.worker.terminate();
      throw error;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  },
  file: async () => null,
};
