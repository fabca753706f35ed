// Where the level's text comes from and goes to: the file, the browser's storage, and downloads.

import { find } from "../../waygrid-draw/page/board/dom.js";
import { ask, notify } from "./dialogs.js";
import { download } from "./transfer.js";

/** @import { Model } from "./model.js" */
/** @import { LevelFile } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} name
 * @property {string | null} revision Of the file that it began from.
 */

const asLevelFile = (/** @type {string} */ name) => `${name.replace(/\.[^.]*$/, "")}.toml`;

export class Documents {
  /** @type {string | null} The text that needs no saving. */
  #saved;
  /** @type {string | null} The text that a reload gives. */
  #stored;
  #isDraftSafe = true;
  #saves = Promise.resolve();

  /**
   * @param {Model} model
   * @param {LevelFile | null} file
   * @param {{ name: string, text: string }} first What to begin with where the file has no text.
   */
  constructor(model, file, first) {
    this.model = model;
    this.file = file?.writable ? file : null;
    this.key = `waygrid ${file?.path ?? location.pathname + location.hash}`;
    this.name = this.file?.name ?? asLevelFile((file ?? first).name);
    this.revision = file?.revision ?? null;
    const text = (this.#stored = file?.text ?? first.text);
    this.#saved = this.file ? this.file.text : text;
    model.addEventListener("text", () => this.#textChanged());
    addEventListener("beforeunload", (event) => this.#isDraftSafe || event.preventDefault());
    const draft = this.#draft();
    model.begin(text);
    if (!draft || draft.text === text) return;
    const { name, revision } = this;
    [this.name, this.revision] = [draft.name, draft.revision];
    model.replace(draft.text);
    const discard = () => (Object.assign(this, { name, revision }), model.replace(text));
    notify("Your unsaved work is back.", { label: "Discard it", run: discard });
  }

  /** @returns {Draft | null} */
  #draft() {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  #textChanged() {
    const [{ text }, { name, revision }] = [this.model, this];
    const isUnsaved = text !== this.#saved;
    find("name", HTMLElement).textContent = name;
    find("unsaved", HTMLElement).hidden = !isUnsaved;
    document.title = `${isUnsaved ? "• " : ""}${name} – waygrid`;
    try {
      localStorage.removeItem(this.key);
      if (text !== this.#stored) localStorage.setItem(this.key, JSON.stringify({ text, name, revision }));
      this.#isDraftSafe = true;
    } catch {
      // The storage is full or turned off, so the browser is to ask before it leaves.
      this.#isDraftSafe = !isUnsaved;
    }
  }

  /**
   * Takes another level in place of this one. That can be undone.
   * @param {string} name
   * @param {string} text
   * @param {string[]} [notes]
   */
  take(name, text, notes = []) {
    const old = { name: this.name, saved: this.#saved, text: this.model.text };
    if (!this.file) [this.name, this.#saved] = [asLevelFile(name), text];
    this.model.replace(text);
    const opened = this.file ? `Opened ${name}. Saving writes it to ${this.name}.` : `Opened ${name}.`;
    const undo = () => (([this.name, this.#saved] = [old.name, old.saved]), this.model.replace(old.text));
    notify([opened, ...notes.slice(0, 3)].join("\n"), { label: "Undo", run: undo });
  }

  /** @returns {Promise<void>} */
  save() {
    // Each save needs the revision that the last one gave.
    const saved = this.#saves.then(() => this.#save());
    this.#saves = saved.catch(() => {});
    return saved;
  }

  async #save() {
    const [text, { backend }] = [await this.model.finalText(), this.model.engine];
    if (!this.file || !backend.save) {
      download(this.name, new Blob([text]));
    } else {
      let answer = await backend.save(text, this.revision);
      while (!answer.saved) {
        const question = `${this.name} has changed on disk`;
        const choices = /** @type {const} */ (["Cancel", "Load that version", "Overwrite it"]);
        const choice = await ask(question, "Something else wrote or removed it after you opened it.", [...choices]);
        if (choice === "Load that version") return this.#reload();
        if (choice !== "Overwrite it") return;
        answer = await backend.save(text, answer.revision);
      }
      [this.revision, this.#stored] = [answer.revision, text];
    }
    this.#saved = text;
    this.#textChanged();
    notify(`${this.file ? "Saved" : "Downloaded"} ${this.name}.`);
  }

  async #reload() {
    const file = await this.model.engine.backend.file();
    if (!file?.writable || file.text === null) throw new Error("there is no level file there now");
    [this.revision, this.#saved, this.#stored] = [file.revision, file.text, file.text];
    this.model.replace(file.text);
    notify("Loaded. Your own version is one undo away.");
  }
}
