// The engine as WebAssembly, for the editor that has no server. Once it is loaded, it asks the network for nothing.

import { tr } from "../../waygrid-draw/page/board/dom.js";
import { shelf } from "./database.js";

/** @import { Backend } from "./types.js" */

/** @typedef {{ script: string, module: WebAssembly.Module, isChinese: boolean }} Program */
/** @typedef {{ answer: string, bytes: number }} Reply */

/** A search can only be stopped by ending its thread, so one that is not wanted may run this long, in milliseconds. */
const GRACE = 500;
/** WebAssembly never gives memory back, so a thread that has taken more than this is ended once it is idle. */
const MOST_IDLE_BYTES = 32 << 20;
const IDLE = 1000;

/** Answers one request at a time, on a worker that it starts when it has none. */
class Thread {
  /** @type {Worker | undefined} */
  #worker;
  #timer = 0;

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
  }

  /**
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async answer(request, signal) {
    clearTimeout(this.#timer);
    try {
      const { script, ...first } = this.program;
      if (!this.#worker) await this.#send((this.#worker = new Worker(script)), first);
      const { answer, bytes } = await this.#send(this.#worker, request, signal);
      if (bytes > MOST_IDLE_BYTES) this.#timer = setTimeout(() => this.#end(), IDLE);
      return answer;
    } catch (error) {
      this.#end();
      throw error;
    }
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {Worker} worker
   * @param {unknown} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  #send(worker, message, signal) {
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ cause) => reject(new Error(tr("the engine stopped: {cause}", { cause })));
      worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(data));
      worker.onerror = (event) => fail(event.message);
      // Neither has any effect once the answer has come.
      const giveUp = () => (signal?.aborted ? reject(signal.reason) : signal?.addEventListener("abort", giveUp));
      if (signal) setTimeout(giveUp, GRACE);
      worker.postMessage(message);
    });
  }
}

/** A fixed number of threads, and the requests that wait for one. */
class Pool {
  /** @type {((thread: Thread) => void)[]} */
  #waiting = [];

  /** @param {Thread[]} idle */
  constructor(idle) {
    this.idle = idle;
  }

  /**
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async answer(request, signal) {
    /** @type {Thread} */
    const thread = this.idle.pop() ?? (await new Promise((resolve) => this.#waiting.push(resolve)));
    try {
      signal?.throwIfAborted();
      return await thread.answer(request, signal);
    } finally {
      (this.#waiting.shift() ?? ((thread) => this.idle.push(thread)))(thread);
    }
  }
}

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<Backend>} */
export async function connect() {
  const [code, script] = await Promise.all(["engine/native_bg.wasm", "engine/worker.js"].map(fetched));
  const program = {
    script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    module: await WebAssembly.compile(code),
    isChinese: document.documentElement.lang.startsWith("zh"),
  };
  // Without it, only reloading needs the network. A browser allows it on https and on this machine.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  // Strokes and moves never wait for a search.
  const [quick, searches] = [1, 2].map((length) => new Pool(Array.from({ length }, () => new Thread(program))));
  return {
    answer: async (request, signal) => JSON.parse(await (signal ? searches : quick).answer(request, signal)),
    isRoomy: false,
    file: async () => null,
    shelf,
  };
}
