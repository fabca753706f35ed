// One level that is being worked on: its text, its history, and the file that it came from.

/** @import { Draft, Origin } from "./types.js" */

/** The characters that one document's history keeps in all. */
const MOST_HISTORY = 1 << 25;

/** @returns {string} 32 hexadecimal digits that nothing else has. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} name
 * @returns {string}
 */
export function asLevelFile(name) {
  return `${name.replace(/\.[^.]*$/, "")}.toml`;
}

export class LevelDocument {
  id = newId();
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {string | undefined} The profile that the board shows. */
  profile;
  /** @type {{ draft: Draft, text: string } | undefined} Its draft on the shelf. */
  kept;

  /**
   * @param {object} fields
   * @param {string} fields.name
   * @param {string} fields.text
   * @param {string | null} [fields.saved] The text that needs no saving, if that is known.
   * @param {Origin | null} [fields.origin]
   * @param {string[]} [fields.notes] From reading it.
   */
  constructor({ name, text, saved = text, origin = null, notes = [] }) {
    this.name = name;
    this.text = text;
    this.saved = saved;
    this.origin = origin;
    this.notes = notes;
  }

  get isUnsaved() {
    return this.text !== this.saved;
  }

  /** Makes the present text one to undo to. */
  remember() {
    this.past.push(this.text);
    this.past.splice(0, this.past.length - Math.max(2, Math.floor(MOST_HISTORY / (this.text.length + 1000))));
    this.future.length = 0;
  }

  /** @param {"back" | "on"} way */
  travel(way) {
    const [from, to] = way === "back" ? [this.past, this.future] : [this.future, this.past];
    if (from.length > 0) to.push(this.text);
    this.text = from.pop() ?? this.text;
  }
}
