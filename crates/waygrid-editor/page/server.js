// The engine, the files and the drafts, as `waygrid edit` serves them.

import { tr } from "../../waygrid-draw/page/board/dom.js";
import { accepted } from "./engine.js";

/** @import { Backend } from "./types.js" */

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal] The server stops a search when its connection closes.
 * @returns {Promise<unknown>}
 */
async function post(path, body, signal) {
  const headers = { Authorization: `Bearer ${new URLSearchParams(location.search).get("token")}` };
  const response = await fetch(path, { method: "POST", body, headers, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(tr("`waygrid edit` does not answer. Is it still running?"));
  });
  return response.json();
}

/** @type {<T>(path: string, request?: object) => Promise<T>} */
const call = async (path, request) => accepted(await post(path, JSON.stringify(request ?? null)));

/** @returns {Promise<Backend>} */
export async function connect() {
  return {
    answer: (request, signal) => post("answer", request, signal),
    isRoomy: true,
    file: () => call("file"),
    disk: {
      folder: await call("folder"),
      save: (request) => call("save", request),
      revision: (name) => call("revision", { name }),
    },
    shelf: {
      list: () => call("drafts", { do: "list" }),
      read: (key) => call("drafts", { do: "read", key }),
      put: (draft, text) => call("drafts", { do: "put", draft, text }),
      remove: (key) => call("drafts", { do: "remove", key }),
    },
  };
}
