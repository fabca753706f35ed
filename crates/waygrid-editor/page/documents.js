// Which document is open: the one to begin with, and going from one to another with nothing lost.

import { find, make, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { ask, complain, notify, warn } from "./dialogs.js";
import { asLevelFile, LevelDocument } from "./document.js";
import { messageOf, sentence } from "./engine.js";
import { ifStorable } from "./journal.js";
import { download, linkedText } from "./transfer.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { Model } from "./model.js" */
/** @import { Draft, Example, LevelFile } from "./types.js" */

/**
 * @typedef {object} Session What a tab had open, for when it is reloaded.
 * @property {string | null} [unsaved] The id of its document, or null if that had no unsaved work.
 * @property {ConstructorParameters<typeof LevelDocument>[0]} [level] If that had no file and nothing unsaved.
 */

/** So many documents keep their history while another is open. */
const MOST_LEFT = 5;
/** Each run of the server has its own token, and so its own sessions. */
const SESSION = `waygrid-tab ${location.pathname}${location.search}`;

export class Documents {
  /** @type {LevelDocument[]} Those that were open in this tab, the last one first. */
  #left = [];
  /** @type {{ document: LevelDocument, text: string } | undefined} What the link in the address holds. */
  #linked;

  /**
   * @param {Model} model
   * @param {Drafts} drafts
   * @param {LevelFile | null} file
   * @param {Example[]} examples The first is blank.
   */
  constructor(model, drafts, file, examples) {
    this.model = model;
    this.drafts = drafts;
    this.file = file;
    this.examples = examples;
    model.addEventListener("text", () => this.changed());
    drafts.addEventListener("change", () => this.#warnIfNotKept());
    addEventListener("beforeunload", (event) => {
      if (this.current.isUnsaved || model.isEditing || drafts.failure) event.preventDefault();
    });
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#leave() : drafts.confirm(this.current),
    );
    addEventListener("pagehide", () => this.#leave());
    addEventListener("hashchange", () => this.#openLink().catch(complain));
  }

  get current() {
    return this.model.document;
  }

  /** Until then the model has a stand-in, with no name. */
  get #hasBegun() {
    return this.current.name !== "";
  }

  /** Shows the name and keeps the draft. To be called after any change of the document that is open. */
  changed() {
    const { current } = this;
    find("name", HTMLElement).textContent = current.name;
    find("name", HTMLElement).title = current.origin?.path ?? "";
    find("unsaved", HTMLElement).hidden = !current.isUnsaved;
    document.title = `${current.isUnsaved ? "• " : ""}${current.name} – waygrid`;
    // The address holds a level only while that is the one in view.
    if (this.#linked && (this.#linked.document !== current || this.#linked.text !== current.text)) this.#dropLink();
    return this.drafts.keep(current);
  }

  /** Opens the link in the address, or else what this tab had, or else the newest draft of the file, or the file. */
  async begin() {
    await this.drafts.adopt();
    if (await this.#openLink()) return;
    /** @type {Session} */
    const session = ifStorable(() => JSON.parse(sessionStorage[SESSION])) ?? {};
    if (session.level) return this.#show(new LevelDocument(session.level));
    const [{ file }, listed] = [this, await this.drafts.list()];
    const own = listed.find((draft) => draft.document === session.unsaved);
    const ofFile = listed.filter(
      ({ origin, retired }) => !retired && origin?.path === file?.path && origin?.writable === file?.writable,
    );
    const claimed = await Promise.all(ofFile.map((draft) => this.drafts.isClaimed(draft)));
    const newest = ofFile.find((_, index) => !claimed[index]);
    const fits = !file || file.trouble || newest?.origin?.revision === file.revision;
    const draft = session.unsaved !== undefined ? own : fits ? newest : undefined;
    const resumed = draft && (await this.#ofDraft(draft));
    if (resumed) {
      // A tab that was duplicated has the session of one that is still open.
      const isReload = draft === own && (await this.drafts.isClaimed(draft)) === false;
      if (isReload) Object.assign(resumed, { id: draft.document, kept: { draft, text: resumed.text } });
      await this.#show(resumed);
      await (isReload ? this.drafts.confirm(resumed) : this.#supersede(draft, resumed));
      return notify(tr("Your unsaved work is back."), { label: tr("Discard it"), run: () => this.discard() });
    }
    await this.#showFirst();
    if (!newest || !file || fits) return;
    const open = { label: tr("Open the draft"), run: () => this.reopen(newest) };
    warn(tr("This is {name} as it is now. There is also a draft from before it changed.", file), open);
  }

  /**
   * Opens a level that has no file here.
   * @param {string} name
   * @param {string} text
   * @param {string[]} [notes]
   * @param {import("./dialogs.js").Action} [action] To offer in place of going back.
   */
  async take(name, text, notes = [], action = undefined) {
    await this.#open(new LevelDocument({ name: asLevelFile(name), text: this.#orBlank(text), notes }), action);
  }

  /** @param {Draft} draft */
  async reopen(draft) {
    if (this.current.kept?.draft.key === draft.key) return;
    this.file = await this.model.engine.backend.file().catch(() => this.file);
    const left = this.#left.find(({ kept }) => kept?.draft.key === draft.key);
    const document = left ?? (await this.#ofDraft(draft));
    if (!document) throw new Error(tr("another tab has saved or changed that draft"));
    if ((await this.#open(document)) && !left) await this.#supersede(draft, document);
  }

  /**
   * Puts a draft out of the way once the document that was made from it has its own.
   * @param {Draft} draft
   * @param {LevelDocument} document
   */
  async #supersede(draft, document) {
    const { drafts } = this;
    if ((await drafts.keep(document)) && !draft.retired && !(await drafts.isClaimed(draft))) {
      await drafts.retireListed(draft).catch(complain);
    }
    await this.listDrafts();
  }

  /** @returns {Promise<Draft[]>} All of them. The button shows how many are unsaved work on other documents. */
  async listDrafts() {
    const listed = await this.drafts.list();
    const others = listed.filter(({ retired, document }) => !retired && document !== this.current.id);
    find("drafts", HTMLElement).dataset.count = String(others.length || "");
    return listed;
  }

  /** Opens the command's file as it is now. */
  async openFile() {
    this.file = await this.model.engine.backend.file();
    if (!this.file || this.file.trouble) throw new Error(this.file?.trouble ?? undefined);
    await this.#open(this.#ofFile(this.file));
  }

  /** @param {Draft} [draft] Becomes an earlier version. By default, the open document's. */
  async discard(draft) {
    const holds = (/** @type {LevelDocument} */ { kept }) => kept?.draft.key === draft?.key;
    this.#left = this.#left.filter((document) => !draft || !holds(document));
    if (draft && !holds(this.current)) return this.drafts.retireListed(draft);
    this.file = await this.model.engine.backend.file();
    await this.model.finalText();
    await this.drafts.setAside(this.current);
    await this.#showFirst();
  }

  /** @param {string} text */
  #orBlank(text) {
    return text.trim() === "" ? this.examples[0].text : text;
  }

  /** @param {LevelFile} file */
  #ofFile({ name, text, path, revision, writable, notes }) {
    const copied = tr("this is a copy of {name} as a level file; {name} is never written", { name });
    return new LevelDocument({
      name: writable ? name : asLevelFile(name),
      text: this.#orBlank(text ?? ""),
      origin: { path, revision, writable },
      notes: writable ? notes : [copied, ...notes],
    });
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<LevelDocument | undefined>}
   */
  async #ofDraft(draft) {
    const [text, { name, origin }, { file }] = [await this.drafts.read(draft), draft, this];
    if (text === null) return undefined;
    const same = file && origin?.path === file.path && origin.revision === file.revision && this.#ofFile(file);
    const known = same ? { saved: same.text, notes: same.notes } : { saved: null };
    return Object.assign(new LevelDocument({ name, text, origin, ...known }), { past: same ? [same.text] : [] });
  }

  async #showFirst() {
    const { file, examples } = this;
    if (file && !file.trouble) return this.#show(this.#ofFile(file));
    await this.#show(new LevelDocument(examples[file ? 0 : 1]));
    if (file?.trouble) warn(`${sentence(file.trouble)}.`);
  }

  /** @returns {Promise<boolean>} Whether the address has a link, sound or not. */
  async #openLink() {
    this.#linked = undefined;
    const text = await linkedText().catch((error) => new Error(messageOf(error)));
    if (text === undefined) return false;
    if (text instanceof Error) {
      if (!this.#hasBegun) await this.#show(new LevelDocument(this.examples[0]));
      this.#dropLink();
      warn(tr("{cause}, so its level is not shown. Ask for the link again.", { cause: text.message }));
      return true;
    }
    const document = new LevelDocument({ name: "shared.toml", text });
    await (this.#hasBegun ? this.#open(document) : this.#show(document));
    if (this.current === document) this.#linked = { document, text };
    else this.#dropLink();
    return true;
  }

  #dropLink() {
    this.#linked = undefined;
    history.replaceState(null, "", location.pathname + location.search);
  }

  /**
   * Leaves the open document for another, but asks first if its unsaved work has no draft.
   * @param {LevelDocument} document
   * @param {import("./dialogs.js").Action} [action]
   * @returns {Promise<boolean>} Whether it did.
   */
  async #open(document, action) {
    const old = this.current;
    await this.model.finalText();
    if (!(await this.drafts.confirm(old))) {
      const [keep, lose] = [tr("Download it"), tr("Discard it")];
      const why = tr("It has unsaved work, and no draft of it could be kept.");
      const choice = await ask(tr("Leave {name}?", { name: old.name }), why, [tr("Cancel"), keep, lose]);
      if (choice !== keep && choice !== lose) return false;
      if (choice === keep) download(old.name, new Blob([old.text]));
      await this.drafts.setAside(old);
    }
    this.#left = [old, ...this.#left.filter((other) => other !== document)].slice(0, MOST_LEFT);
    await this.#show(document);
    const lines = [tr("Opened {name}.", { name: document.name })];
    if (old.isUnsaved) lines.push(tr("Your work on {name} is under Drafts.", { name: old.name }));
    notify(lines.join(" "), action ?? { label: tr("Go back"), run: () => this.#open(old) });
    return true;
  }

  /** @param {LevelDocument} document */
  async #show(document) {
    this.drafts.claim(document);
    await this.model.open(document);
    warn("");
    this.listDrafts().catch(complain);
    this.#warnIfOutdated(document).catch(complain);
  }

  /** @param {LevelDocument} document */
  async #warnIfOutdated(document) {
    const [{ origin, name }, { file }, { disk }] = [document, this, this.model.engine.backend];
    const changed = (/** @type {string} */ name) => tr("{name} has changed on disk since this draft began.", { name });
    if (file && origin?.path === file.path) {
      if (file.trouble) warn(`${sentence(file.trouble)}.`);
      else if (origin.revision !== file.revision && origin.writable === file.writable) {
        warn(changed(file.name), { label: tr("Open the file"), run: () => this.openFile() });
      }
    } else if (disk && origin?.path === disk.folder + name && origin.revision !== (await disk.revision(name))) {
      document.saved = null;
      if (document === this.current) warn(changed(name));
      await this.changed();
    }
  }

  #warnIfNotKept() {
    const { failure } = this.drafts;
    const text = tr("No draft can be kept, so save or download your work. {cause}", { cause: messageOf(failure) });
    find("not-kept", HTMLElement).replaceChildren(...(failure ? [make("span", "", ...prose(text))] : []));
  }

  #leave() {
    const { id, isUnsaved, name, text, origin, notes } = this.current;
    this.drafts.rescue();
    if (!this.#hasBegun) return;
    const store = (/** @type {Session} */ session) =>
      ifStorable(() => sessionStorage.setItem(SESSION, JSON.stringify(session)));
    // The short form goes first, as a large level may not fit.
    store({ unsaved: isUnsaved ? id : null });
    const isOfFile = this.file && origin?.path === this.file.path;
    if (!isUnsaved && !isOfFile) store({ level: { name, text, origin, notes } });
  }
}
