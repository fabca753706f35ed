// The level's text, its history, and all that the engine says of it.

import { messageOf } from "./engine.js";

/** @import { Engine } from "./engine.js" */
/** @import { Audit, Change, Solution, View } from "./types.js" */

/** @typedef {{ before?: string }} Stroke Changes that each take the place of the last, and are undone as one. */

/** Typing that pauses for less than this, in milliseconds, is undone as one. */
const PAUSE = 900;
/** The characters that the history keeps in all. */
const MOST_HISTORY = 1 << 26;

/** Fires `text`, then `view`, then `analysis` for each answer that follows, and `refusal` if a change cannot be made. */
export class Model extends EventTarget {
  text = "";
  /** @type {View | undefined} */
  view;
  /** @type {Solution | string | undefined} A string says why there is none. */
  solution;
  /** @type {Audit | string | undefined} */
  audit;
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  #typedAt = -Infinity;
  /** @type {{ key: unknown, run: () => Promise<void> }[]} The first is running. */
  #jobs = [];
  #drained = Promise.resolve();
  #searches = new AbortController();

  /** @param {Engine} engine */
  constructor(engine) {
    super();
    this.engine = engine;
  }

  get isChanging() {
    return this.#jobs.length > 0;
  }

  /** Whether all that there is to know of the text is known. */
  get isSettled() {
    return !this.isChanging && (this.audit !== undefined || Boolean(this.view?.error));
  }

  /** @returns {Promise<string>} The text, once the changes that were asked for have been made. */
  async finalText() {
    await this.#drained;
    return this.text;
  }

  /** @param {string} text The first text, which cannot be undone. */
  begin(text) {
    this.#enqueue(undefined, () => this.#show(text));
  }

  /** @param {string} text */
  replace(text) {
    this.#enqueue(undefined, () => (this.#remember(this.text), this.#show(text)));
  }

  /** @param {string} text */
  type(text) {
    if (performance.now() - this.#typedAt > PAUSE) this.#remember(this.text);
    this.#typedAt = performance.now();
    this.#setText(text);
    this.#enqueue("typing", () => this.#show(this.text));
  }

  /**
   * @param {Change} change
   * @param {Stroke} [stroke]
   */
  change(change, stroke = {}) {
    this.#enqueue(stroke, async () => {
      const [now, before] = [this.text, stroke.before ?? this.text];
      const view = await this.engine.ask("change", { text: before, change });
      // What was typed meanwhile counts for more.
      if (this.text !== now) return;
      if (stroke.before === undefined && view.text !== before) this.#remember((stroke.before = before));
      this.#setText(view.text);
      this.#setView(view);
    });
  }

  /** @param {Stroke} stroke Is taken back, as if it had not been made. */
  abandon(stroke) {
    this.#enqueue(stroke, () => this.#show((stroke.before === undefined ? undefined : this.past.pop()) ?? this.text));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    this.#enqueue(undefined, () => {
      if (from.length > 0) to.push(this.text);
      this.#typedAt = -Infinity;
      return this.#show(from.pop() ?? this.text);
    });
  }

  /** @param {string} text */
  #remember(text) {
    this.past.push(text);
    this.past.splice(0, this.past.length - Math.max(2, Math.floor(MOST_HISTORY / (text.length + 1000))));
    this.future.length = 0;
    this.#typedAt = -Infinity;
  }

  /** @param {string} text */
  #setText(text) {
    this.text = text;
    this.dispatchEvent(new Event("text"));
  }

  /** @param {View} view */
  #setView(view) {
    if (view.text === this.view?.text) return;
    [this.view, this.solution, this.audit] = [view, undefined, undefined];
    this.dispatchEvent(new Event("view"));
  }

  /** @param {string} text */
  async #show(text) {
    this.#setText(text);
    this.#setView(await this.engine.ask("view", { text }));
  }

  /**
   * Jobs run one after another. One that still waits gives way to the next with the same key.
   * @param {unknown} key
   * @param {() => Promise<void>} run
   */
  #enqueue(key, run) {
    this.#searches.abort();
    if (key !== undefined && this.#jobs.length > 1 && this.#jobs.at(-1)?.key === key) this.#jobs.pop();
    if (this.#jobs.push({ key, run }) === 1) this.#drained = this.#drain();
    this.dispatchEvent(new Event("analysis"));
  }

  async #drain() {
    for (; this.#jobs.length > 0; this.#jobs.shift()) {
      await this.#jobs[0].run().catch((detail) => this.dispatchEvent(new CustomEvent("refusal", { detail })));
    }
    this.#analyse();
  }

  async #analyse() {
    const { signal } = (this.#searches = new AbortController());
    const { text, error } = this.view ?? { text: "", error: true };
    this.dispatchEvent(new Event("analysis"));
    if (error) return;
    /** @type {<Name extends "solve" | "check">(name: Name) => Promise<import("./types.js").Requests[Name][1] | string>} */
    const ask = (name) => this.engine.ask(name, { text }, signal).catch(messageOf);
    const [solving, checking] = [this.solution ?? ask("solve"), this.audit ?? ask("check")];
    const solution = await solving;
    if (signal.aborted) return;
    this.solution = solution;
    this.dispatchEvent(new Event("analysis"));
    const audit = await checking;
    if (signal.aborted) return;
    this.audit = audit;
    this.dispatchEvent(new Event("analysis"));
  }
}
