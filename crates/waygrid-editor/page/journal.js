// Drafts in `localStorage`, which a closing page can still write to. Version 1 kept all its drafts there.

import { newId } from "./document.js";

/** @import { Draft, LevelFile } from "./types.js" */

/** @typedef {{ draft: Draft, text: string }} Entry */

const PREFIX = "waygrid-draft ";
/** It is followed by the path of the file, or else of the page. */
const VERSION_1_PREFIX = "waygrid ";

/**
 * A browser's storage may be full or turned off, and then even naming it throws.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
export function ifStorable(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Journal {
  /** @type {Map<string, Entry>} Version 1's drafts as they were read, by their names in the storage. */
  #migrated = new Map();

  /** @param {LevelFile | null} file */
  constructor(file) {
    for (const name of this.#names(VERSION_1_PREFIX)) {
      const old = ifStorable(() => JSON.parse(localStorage[name]));
      if (typeof old?.text !== "string") continue;
      const path = name.slice(VERSION_1_PREFIX.length);
      const writable = path === file?.path ? file.writable : old.revision !== null;
      const origin =
        path.split("#")[0] === location.pathname ? null : { path, revision: old.revision, writable, isUnsure: true };
      const draft = { key: newId(), document: newId(), name: old.name, origin, time: Date.now(), retired: null };
      this.#migrated.set(name, { draft, text: old.text });
    }
  }

  /** @param {string} prefix */
  #names(prefix) {
    return (ifStorable(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(prefix));
  }

  /** @returns {[string, Entry][]} */
  #named() {
    const read = (/** @type {string} */ name) => ifStorable(() => JSON.parse(localStorage[name]));
    const own = this.#names(PREFIX).map((name) => /** @type {[string, Entry]} */ ([name, read(name)]));
    return [...own.filter(([, entry]) => entry?.draft), ...this.#migrated];
  }

  /** @returns {Entry[]} */
  entries() {
    return this.#named().map(([, entry]) => entry);
  }

  /** @param {Entry} entry Takes the place of its document's last. */
  write(entry) {
    ifStorable(() => localStorage.setItem(PREFIX + entry.draft.document, JSON.stringify(entry)));
  }

  /** @param {string} document */
  erase(document) {
    ifStorable(() => localStorage.removeItem(PREFIX + document));
  }

  /** @param {string} key */
  eraseDraft(key) {
    for (const [name] of this.#named().filter(([, { draft }]) => draft.key === key)) {
      this.#migrated.delete(name);
      localStorage.removeItem(name);
    }
  }
}
