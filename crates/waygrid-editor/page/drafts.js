// Keeps a draft of each document that has unsaved work.
//
// A draft's text never changes, and each document has its own. It puts a new draft before it removes its last, and the
// most that it does to another's is to make it an earlier version. So tabs and servers can share the shelf.

import { newId } from "./document.js";

/** @import { LevelDocument } from "./document.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Draft, Shelf } from "./types.js" */

/** Earlier versions past this number are removed, the oldest first. Unsaved drafts never are. */
const MOST_EARLIER = 50;

/** @type {(document: LevelDocument) => { draft: Draft, text: string }} */
const draftOf = ({ id, name, origin, text }) => ({
  draft: { key: newId(), document: id, name, origin, time: Date.now(), retired: null },
  text,
});

/** @type {(document: LevelDocument) => boolean} Whether the shelf has what it should of a document. */
const isCaughtUp = ({ isUnsaved, kept, text, origin }) =>
  isUnsaved ? kept?.text === text && kept.draft.origin === origin : kept === undefined;

/** Fires `change` when it has done all the writing that it can. */
export class Drafts extends EventTarget {
  /** @type {Map<LevelDocument, unknown>} The documents whose drafts are behind, each with the error if there was one. */
  #behind = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  /** @type {unknown} Why the last list lacks what is on the shelf, if it does. */
  listFailure;

  /**
   * @param {Shelf} shelf
   * @param {Journal} journal
   */
  constructor(shelf, journal) {
    super();
    this.shelf = shelf;
    this.journal = journal;
  }

  get isWriting() {
    return this.#writing !== undefined;
  }

  /** Why some unsaved work is not on the shelf, if that is so. */
  get failure() {
    return [...this.#behind].find(([document, error]) => document.isUnsaved && error)?.[1];
  }

  /**
   * @param {LevelDocument} document
   * @returns {Promise<boolean>} Whether all of its work is safe, once the writing is over.
   */
  async keep(document) {
    if (!isCaughtUp(document)) {
      this.#behind.set(document, undefined);
      this.#writing ??= this.#write();
    }
    await this.#writing;
    return !document.isUnsaved || isCaughtUp(document);
  }

  /** Writes down at once what is not on the shelf yet, as the page may be about to go. */
  rescue() {
    for (const document of this.#behind.keys()) if (document.isUnsaved) this.journal.write(draftOf(document));
  }

  async #write() {
    for (let next; (next = [...this.#behind].find(([, error]) => !error)?.[0]);) {
      const document = next;
      await this.#catchUp(document).catch((error) => (this.#behind.set(document, error), this.rescue()));
      if (isCaughtUp(document)) this.#forget(document);
    }
    this.#writing = undefined;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {LevelDocument} document */
  async #catchUp(document) {
    const [old, next] = [document.kept, document.isUnsaved ? draftOf(document) : undefined];
    if (next) await this.shelf.put(next.draft, next.text);
    document.kept = next;
    if (old) await this.remove(old.draft);
  }

  /** @param {LevelDocument} document Is known to this site's other tabs as open, for as long as the page lives. */
  claim({ id }) {
    navigator.locks?.request(id, { ifAvailable: true }, () => new Promise(() => {})).catch(() => {});
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<boolean | undefined>} Whether a tab of this site has its document open, if the browser says.
   */
  async isClaimed(draft) {
    const locks = await navigator.locks?.query().catch(() => undefined);
    return locks?.held?.some(({ name }) => name === draft.document);
  }

  /**
   * Like `keep`, but it looks whether the draft is still there, as another tab or run may have retired or removed it.
   * @param {LevelDocument} document
   */
  async confirm(document) {
    await this.keep(document);
    const { kept } = document;
    const listed = kept && (await this.shelf.list().catch(() => []));
    const isGone = listed?.every(({ key, retired }) => key !== kept?.draft.key || retired);
    if (isGone && document.kept === kept) document.kept = undefined;
    return this.keep(document);
  }

  /** @param {LevelDocument} document */
  #forget(document) {
    this.#behind.delete(document);
    this.journal.erase(document.id);
  }

  /**
   * Makes a document's unsaved work an earlier version, and leaves the document with nothing to save.
   * @param {LevelDocument} document
   */
  async setAside(document) {
    await this.keep(document);
    const { kept } = document;
    [document.saved, document.kept] = [document.text, undefined];
    this.#forget(document);
    // Whatever calls this has to work with no server too.
    if (kept) await this.retire(kept.draft, kept.text).catch(() => {});
  }

  /**
   * @param {Draft} draft
   * @param {string} text
   */
  async retire(draft, text) {
    await this.shelf.put({ ...draft, retired: Date.now() }, text);
  }

  /** @param {Draft} draft */
  async remove(draft) {
    this.journal.eraseDraft(draft.key);
    await this.shelf.remove(draft.key);
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<string | null>} Null if it has gone since it was listed.
   */
  async read({ key }) {
    return this.journal.entries().find(({ draft }) => draft.key === key)?.text ?? this.shelf.read(key);
  }

  /** Moves to the shelf what earlier pages left in the journal. What cannot be moved stays there. */
  async adopt() {
    for (const { draft, text } of this.journal.entries()) {
      await this.shelf.put(draft, text).then(
        () => this.journal.eraseDraft(draft.key),
        () => {},
      );
    }
  }

  /** @returns {Promise<Draft[]>} The newest first. */
  async list() {
    this.listFailure = undefined;
    const shelved = await this.shelf.list().catch((error) => ((this.listFailure = error), []));
    const all = [...shelved, ...this.journal.entries().map(({ draft }) => draft)];
    all.sort((one, other) => other.time - one.time);
    const earlier = all
      .filter(({ retired }) => retired)
      .sort((one, other) => Number(other.retired) - Number(one.retired));
    const unsaved = all.filter(({ retired }) => !retired);
    // A page that was closed in the middle of writing leaves two drafts of one document.
    const newest = new Map(unsaved.toReversed().map((draft) => [draft.document, draft]));
    const [surplus, outdated] = [
      earlier.slice(MOST_EARLIER),
      unsaved.filter((it) => newest.get(it.document)?.key !== it.key),
    ];
    await Promise.allSettled([...surplus.map((it) => this.remove(it)), ...outdated.map((it) => this.retireListed(it))]);
    return all.filter((draft) => !surplus.includes(draft) && !outdated.includes(draft));
  }

  /** @param {Draft} draft */
  async retireListed(draft) {
    const text = await this.read(draft);
    if (text !== null) await this.retire(draft, text);
    this.journal.eraseDraft(draft.key);
  }
}
