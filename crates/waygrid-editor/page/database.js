// The shelf of drafts in the browser's IndexedDB, for the editor that has no server.

/** @import { Shelf } from "./types.js" */

/** The texts are kept apart, so that a list does not read them. */
const STORES = ["drafts", "texts"];

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(drafts: IDBObjectStore, texts: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>} Once all of it is stored.
 */
async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("waygrid");
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await database).transaction(STORES, mode);
  const request = work(transaction.objectStore("drafts"), transaction.objectStore("texts"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB"));
  });
}

/** @type {Shelf} */
export const shelf = {
  list: () => transact("readonly", (drafts) => drafts.getAll()),
  read: async (key) => (await transact("readonly", (_, texts) => texts.get(key))) ?? null,
  put: (draft, text) => transact("readwrite", (all, texts) => (texts.put(text, draft.key), all.put(draft, draft.key))),
  remove: (key) => transact("readwrite", (drafts, texts) => (texts.delete(key), drafts.delete(key))),
};
