// The engine and the file, as `waygrid edit` serves them.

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
    throw signal?.aborted ? error : new Error("`waygrid edit` does not answer. Is it still running?");
  });
  return response.json();
}

/** @type {Backend} */
export const backend = {
  answer: (request, signal) => post("answer", request, signal),
  file: async () => accepted(await post("file", "")),
  save: async (text, revision) => accepted(await post("save", JSON.stringify({ text, revision }))),
};
