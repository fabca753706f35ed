// The changes of the open document, and all that the engine says of its text.

import { LevelDocument } from "./document.js";
import { messageOf } from "./engine.js";

/** @import { Engine } from "./engine.js" */
/** @import { Audit, Change, Plan, Solution, View } from "./types.js" */

/** @typedef {{ before?: string, after?: string, hasFailed?: boolean }} Stroke Changes that each take the place of the last, as one undo. */

/** Typing that pauses for less than this, in milliseconds, is undone as one. */
const PAUSE = 900;

/**
 * Fires `document` when another is opened; `text`, then `view`, then `analysis` for each answer that follows; `travel`
 * with the old text after an undo or redo; and `notice` if a change cannot be made, or removes something.
 */
export class Model extends EventTarget {
  document = new LevelDocument({ name: "", text: "" });
  /** @type {View | undefined} */
  view;
  /** @type {Solution | Plan | string | undefined} A string says why there is none. */
  solution;
  /** @type {Audit | string | undefined} A crowd has none. */
  audit;
  /** Whether a better plan is being sought. The one that there is stands until then. */
  isImproving = false;
  /** @type {string | undefined} The profile that `view` is of. */
  #viewProfile;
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

  get text() {
    return this.document.text;
  }

  /** What a request about the level begins with. */
  get level() {
    return { text: this.text, profile: this.document.profile };
  }

  get hasCrowd() {
    return this.view?.outline?.settings.team === "at-once";
  }

  /** The solution, if it is a crowd's. */
  get plan() {
    return typeof this.solution === "object" && "budget" in this.solution ? this.solution : undefined;
  }

  get isChanging() {
    return this.#jobs.length > 0;
  }

  /** Whether a change has been asked for that the text does not have yet. */
  get isEditing() {
    return this.#jobs.some(({ key }) => typeof key === "object");
  }

  /** Whether all that there is to know of the text is known. */
  get isSettled() {
    const last = this.hasCrowd ? this.solution : this.audit;
    return !this.isChanging && !this.isImproving && (last !== undefined || Boolean(this.view?.error));
  }

  /** @returns {Promise<string>} The text, once the changes that were asked for have been made. */
  async finalText() {
    await this.#drained;
    return this.text;
  }

  /** @param {LevelDocument} document */
  async open(document) {
    while (this.isChanging) await this.#drained;
    [this.document, this.view, this.solution, this.audit] = [document, undefined, undefined, undefined];
    this.#typedAt = -Infinity;
    this.#fire("document");
    this.#fire("text");
    this.#enqueue(undefined, () => this.#look());
  }

  /** @param {string | undefined} profile */
  showProfile(profile) {
    this.#enqueue(undefined, () => ((this.document.profile = profile), this.#look()));
  }

  /** @param {string} text */
  type(text) {
    if (performance.now() - this.#typedAt > PAUSE) this.document.remember();
    this.#setText(text);
    this.#typedAt = performance.now();
    this.#enqueue("typing", () => this.#look());
  }

  /**
   * @param {Change} change
   * @param {Stroke} [stroke]
   */
  change(change, stroke = {}) {
    this.#enqueue(stroke, async () => {
      let now, view;
      const { hasFailed } = stroke;
      stroke.hasFailed = true;
      // What is typed or undone in the middle of a stroke stays, and the stroke is made again on that.
      do {
        now = this.text;
        if (stroke.after !== now) stroke.before = undefined;
        view = await this.engine.ask("change", { ...this.level, text: stroke.before ?? now, change });
      } while (this.text !== now);
      if (stroke.before === undefined && view.text !== now) {
        stroke.before = now;
        this.document.remember();
      }
      this.#setText((stroke.after = view.text));
      this.#setView(view);
      stroke.hasFailed = false;
      // What was said of a place that the drag has left is taken down.
      if (view.effects.length > 0 || hasFailed) this.#fire("notice", view.effects.map(messageOf).join("\n"));
    });
  }

  /** @param {Stroke} stroke Is taken back, as if it had not been made. */
  abandon(stroke) {
    this.#enqueue(stroke, () => {
      if (stroke.before !== undefined && stroke.after === this.text)
        this.#setText(this.document.past.pop() ?? this.text);
      return this.#look();
    });
  }

  /** @param {"back" | "on"} way Undo or redo. */
  travel(way) {
    this.#enqueue(undefined, () => {
      const old = this.text;
      this.document.travel(way);
      this.#setText(this.text);
      this.#fire("travel", old);
      return this.#look();
    });
  }

  /** Plans again with the next budget. A change ends that. */
  async improve() {
    const budget = this.plan?.longer;
    if (!budget || !this.isSettled) return;
    const { signal } = (this.#searches = new AbortController());
    const end = () => ((this.isImproving = false), this.#fire("analysis"));
    signal.addEventListener("abort", end);
    this.isImproving = true;
    this.#fire("analysis");
    try {
      this.solution = await this.engine.ask("solve", { ...this.level, budget }, signal);
    } finally {
      if (!signal.aborted) this.#searches.abort();
    }
  }

  stopImproving() {
    if (this.isImproving) this.#searches.abort();
  }

  /**
   * @param {string} name
   * @param {unknown} [detail]
   */
  #fire(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {string} text */
  #setText(text) {
    [this.document.text, this.#typedAt] = [text, -Infinity];
    this.#fire("text");
  }

  /** @param {View} view */
  #setView(view) {
    const { profile } = this.document;
    if (view.text === this.view?.text && profile === this.#viewProfile && !this.view.error) return;
    [this.view, this.#viewProfile, this.solution, this.audit] = [view, profile, undefined, undefined];
    this.#fire("view");
  }

  /** If the engine cannot be asked, that stands as the text's error, so that nothing older is taken for its answer. */
  async #look() {
    const { level } = this;
    const nothing = { text: level.text, warnings: [], notes: [], effects: [], outline: null };
    /** @type {(error: unknown) => View} */
    const unseen = (error) => ({ ...nothing, error: { status: "unknown", message: messageOf(error) } });
    this.#setView(await this.engine.ask("view", level).catch(unseen));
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
    this.#fire("analysis");
  }

  async #drain() {
    for (; this.#jobs.length > 0; this.#jobs.shift()) {
      await this.#jobs[0].run().catch((error) => this.#fire("notice", messageOf(error)));
    }
    this.#analyse();
  }

  async #analyse() {
    const { signal } = (this.#searches = new AbortController());
    this.#fire("analysis");
    if (!this.view || this.view.error) return;
    /** @type {<Name extends "solve" | "check">(name: Name) => Promise<import("./types.js").Requests[Name][1] | string>} */
    const ask = (name) => this.engine.ask(name, this.level, signal).catch(messageOf);
    const checking = this.audit ?? (this.engine.backend.isRoomy && !this.hasCrowd ? ask("check") : undefined);

    const solution = this.solution ?? (await ask("solve"));
    if (signal.aborted) return;
    this.solution = solution;
    this.#fire("analysis");
    if (this.hasCrowd) return;
    const audit = await (checking ?? ask("check"));
    if (signal.aborted) return;
    this.audit = audit;
    this.#fire("analysis");
  }
}
