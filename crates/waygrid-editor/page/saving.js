// Writes a document to its own file, to one that the user names, or to a download.

import { make, tr } from "../../waygrid-draw/page/board/dom.js";
import { ask, notify, warn } from "./dialogs.js";
import { messageOf } from "./engine.js";
import { download } from "./transfer.js";

/** @import { LevelDocument } from "./document.js" */
/** @import { Documents } from "./documents.js" */
/** @import { Disk, Saved } from "./types.js" */

export class Saving {
  /** Each save needs the revision that the last one gave. */
  #queue = Promise.resolve();

  /**
   * @param {Documents} documents
   * @param {Disk | undefined} disk
   */
  constructor(documents, disk) {
    this.documents = documents;
    this.disk = disk;
  }

  save() {
    return this.#inTurn((document, disk) => this.#save(document, disk));
  }

  saveAs() {
    return this.#inTurn((document, disk) => this.#saveAs(document, disk));
  }

  download() {
    return this.#inTurn((document) => this.#download(document));
  }

  /** @param {(document: LevelDocument, disk: Disk) => Promise<unknown>} work */
  #inTurn(work) {
    const [{ current, model }, { disk }] = [this.documents, this];
    const done = this.#queue.then(async () => {
      await model.finalText();
      await (disk ? work(current, disk) : this.#download(current));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {LevelDocument} document */
  async #download(document) {
    download(document.name, new Blob([document.text]));
    // The browser does not say whether the download was kept, so the draft is set aside and not removed.
    if (!document.origin?.writable) await this.documents.drafts.setAside(document);
    await this.documents.changed();
    notify(tr("Downloaded {name}.", { name: document.name }));
  }

  /**
   * @param {LevelDocument} document
   * @param {Disk} disk
   * @returns {Promise<unknown>}
   */
  async #save(document, disk) {
    const [{ origin, name }, { file }] = [document, this.documents];
    const isNamed = origin?.path === file?.path;
    if (!origin?.writable || (isNamed ? !file?.writable : origin.path !== disk.folder + name)) {
      return this.#saveAs(document, disk);
    }
    const [load, elsewhere, overwrite] = [tr("Load that version"), tr("Save as…"), tr("Overwrite it")];
    for (let { revision, isUnsure } = origin; ; isUnsure = false) {
      const answer = isUnsure
        ? { saved: false, revision }
        : await this.#write(document, disk, isNamed ? undefined : name, revision);
      if (!answer || answer.saved) return;
      // The disk no longer has this text, so it needs a draft.
      document.saved = null;
      this.documents.changed();
      const [question, why] = isUnsure
        ? [tr("Is this {name}?", { name }), tr("An older editor made this draft, and it may be of another level.")]
        : [tr("{name} has changed on disk", { name }), tr("Something else wrote or removed it after you opened it.")];
      const canLoad = isNamed && answer.revision !== null;
      const choice = await ask(question, why, [
        tr("Cancel"),
        ...(canLoad ? [load] : []),
        elsewhere,
        tr("Download"),
        overwrite,
      ]);
      if (choice === load) return this.documents.openFile();
      if (choice === elsewhere) return this.#saveAs(document, disk);
      if (choice === tr("Download")) return this.#download(document);
      if (choice !== overwrite) return;
      revision = answer.revision;
    }
  }

  /**
   * @param {LevelDocument} document
   * @param {Disk} disk
   */
  async #saveAs(document, disk) {
    const { file } = this.documents;
    const isWanted = !document.origin && file?.writable && file.text === null && !file.trouble;
    const isTaken = document.name === file?.name && !file.writable;
    const value = isWanted ? file.name : isTaken ? document.name.replace(/\.toml$/i, "-2$&") : document.name;
    const field = Object.assign(make("input", ""), { value, id: "save-name" });
    const body = make("label", "", tr("A name in {folder}", { folder: disk.folder }), field);
    const choice = await ask(tr("Save as"), body, [tr("Save"), tr("Download")]);
    if (choice === tr("Download")) return this.#download(document);
    if (!choice) return;
    const name = field.value.trim().replace(/(\.toml)?$/i, (ending) => ending || ".toml");
    for (let revision = null; ;) {
      const answer = await this.#write(document, disk, name, revision);
      if (!answer || answer.saved) return;
      const [question, replace] = [tr("{name} exists already", { name }), tr("Replace it")];
      if ((await ask(question, tr("What is in it now would be lost."), [tr("Cancel"), replace])) !== replace) return;
      revision = answer.revision;
    }
  }

  /**
   * @param {LevelDocument} document
   * @param {Disk} disk
   * @param {string | undefined} name Of a file in the folder, or none for the command's own.
   * @param {string | null} revision
   * @returns {Promise<Saved | undefined>} Nothing if it failed, which the user has been told.
   */
  async #write(document, disk, name, revision) {
    const [{ text }, { documents }] = [document, this];
    const answer = await disk.save({ name, text, revision }).catch(messageOf);
    if (typeof answer === "string") {
      const choice = await ask(tr("Not saved"), answer, [tr("Cancel"), tr("Save as…"), tr("Download")]);
      if (choice === tr("Save as…")) await this.#saveAs(document, disk);
      if (choice === tr("Download")) await this.#download(document);
      return undefined;
    }
    if (!answer.saved) return answer;
    const path = name === undefined ? (documents.file?.path ?? "") : disk.folder + name;
    const origin = { path, revision: answer.revision, writable: true };
    Object.assign(document, { name: name ?? document.name, saved: text, origin, notes: [] });
    if (path === documents.file?.path) Object.assign(documents.file, origin, { text, trouble: null });
    await Promise.all([documents.drafts.keep(document), documents.changed()]);
    warn("");
    notify(tr("Saved {name}.", { name: document.name }));
    return answer;
  }
}
