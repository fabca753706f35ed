// The level's text: a text area with clear letters, over a coloured copy of the lines that are in view.

import { find, make, prose } from "../../waygrid-draw/page/board/dom.js";
import { describe } from "./engine.js";

/** @import { Model } from "./model.js" */
/** @import { Fault } from "./types.js" */

/** In CSS pixels, as the style sheet has it. */
const LINE_HEIGHT = 20;
/** A longer line is not coloured. */
const LONGEST_COLOURED = 600;
const TRIPLE_QUOTES = /'''|"""/g;
/** Its groups are named for their classes. */
const TOML =
  /(?<quotes>'''|""")|(?<string>"(?:\\.|[^"\\])*"|'[^']*')|(?<comment>#.*)|(?<table>^\s*\[+[\w."-]+\]+)|./gsu;
const MAP = /(?<quotes>'''|""")|(?<wall>#+)|(?<floor>\.+)|(?<start>S)|(?<goal>G)|(?<rule>[^\s,\]])|./gsu;

/**
 * @param {string} line
 * @param {boolean} isMap
 * @returns {(Node | string)[]}
 */
function coloured(line, isMap) {
  if (line.length > LONGEST_COLOURED) return [line];
  return [...line.matchAll(isMap ? MAP : TOML)].map(({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    return kind ? make("span", kind, text) : text;
  });
}

/**
 * @param {number} number
 * @param {string} line
 * @param {boolean} isMap
 * @param {Fault | undefined} fault
 * @returns {HTMLElement}
 */
function row(number, line, isMap, fault) {
  const text = make("span", "letters", ...coloured(line, isMap));
  if (fault) {
    const [letters, column] = [[...line], (fault.column ?? 1) - 1];
    const rest = letters.slice(column).join("");
    const word = (isMap ? letters[column] : rest.match(/^[\w"'-]+|^./u)?.[0]) ?? " ";
    text.append(make("span", "squiggle", letters.slice(0, column).join(""), make("mark", "", word)));
  }
  return make("div", fault?.status ?? "", text, make("span", "number", String(number)));
}

export class Source {
  #area = find("text", HTMLTextAreaElement);
  /** @type {string[]} */
  #lines = [];
  /** @type {boolean[]} Whether each line begins inside a drawing of the map. */
  #inMap = [];
  /** @type {string[]} What each coloured line was made from. */
  #keys = [];

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const area = this.#area;
    area.addEventListener("input", () => model.type(area.value));
    area.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(area);
    model.addEventListener("text", () => this.#textChanged());
    model.addEventListener("view", () => this.#viewChanged());
    model.addEventListener("document", () => (area.setSelectionRange(0, 0), area.scroll(0, 0), this.#viewChanged()));
    model.addEventListener("travel", (event) => this.#goToChange(/** @type {CustomEvent<string>} */ (event).detail));
  }

  get #faults() {
    const { error, warnings = [] } = this.model.view ?? {};
    return error ? [error] : warnings;
  }

  /** @param {Fault} fault */
  goTo({ line = 1, column = 1 }) {
    const above = this.#lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    const offset = above + [...(this.#lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    this.#area.setSelectionRange(offset, offset);
    this.#area.focus();
    this.#reveal(line);
  }

  /** @param {string} old The caret goes to the end of what differs from this. */
  #goToChange(old) {
    const [area, text] = [this.#area, this.#area.value];
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [same, sameAtEnd] = [0, 0];
    while (same < shorter && old[same] === text[same]) same++;
    while (same + sameAtEnd < shorter && old.at(-1 - sameAtEnd) === text.at(-1 - sameAtEnd)) sameAtEnd++;
    const caret = text.length - sameAtEnd;
    area.setSelectionRange(caret, caret);
    if (document.activeElement === area) this.#reveal(text.slice(0, caret).split("\n").length);
  }

  /** @param {number} line */
  #reveal(line) {
    const area = this.#area;
    const top = (line - 1) * LINE_HEIGHT - area.scrollTop;
    if (top < 0 || top > area.clientHeight - 2 * LINE_HEIGHT) area.scrollTop += top - area.clientHeight / 2;
  }

  #textChanged() {
    const area = this.#area;
    if (area.value !== this.model.text) {
      const { selectionStart, selectionEnd, scrollTop, scrollLeft } = area;
      area.value = this.model.text;
      Object.assign(area, { selectionStart, selectionEnd, scrollTop, scrollLeft });
    }
    this.#lines = area.value.split("\n");
    let [inString, isMap] = [false, false];
    this.#inMap = this.#lines.map((line) => {
      const begins = inString && isMap;
      if (!inString) isMap = /^\s*(map\b|floors\b|'''|""")/.test(line);
      if ((line.match(TRIPLE_QUOTES)?.length ?? 0) % 2 === 1) inString = !inString;
      return begins;
    });
    this.#draw();
  }

  #viewChanged() {
    const error = this.model.view?.error;
    const buttons = this.#faults.slice(0, 20).map((fault) => {
      const button = make("button", fault.status, ...prose(describe(fault)));
      button.addEventListener("click", () => this.goTo(fault));
      return button;
    });
    find("faults", HTMLElement).replaceChildren(...buttons);
    this.#area.ariaInvalid = String(Boolean(error));
    find("board", HTMLElement).classList.toggle("doubtful", Boolean(error));
    if (error?.line && document.activeElement !== this.#area) this.#reveal(error.line);
    this.#draw();
  }

  #draw() {
    const { scrollTop, scrollLeft } = this.#area;
    const first = Math.max(0, Math.floor(scrollTop / LINE_HEIGHT) - 1);
    const lines = this.#lines.slice(first, first + innerHeight / LINE_HEIGHT + 3);
    const copy = find("coloured", HTMLElement);
    // A stroke changes few lines, and the others are left alone.
    lines.forEach((line, offset) => {
      const [number, isMap, old] = [first + offset + 1, this.#inMap[first + offset], copy.children.item(offset)];
      const fault = this.#faults.find((fault) => fault.line === number);
      const key = JSON.stringify([number, line, isMap, fault]);
      if (this.#keys[offset] === key && old) return;
      this.#keys[offset] = key;
      if (old) old.replaceWith(row(number, line, isMap, fault));
      else copy.append(row(number, line, isMap, fault));
    });
    while (copy.children.length > lines.length) copy.lastChild?.remove();
    copy.style.setProperty("--scrolled", `${-scrollLeft}px`);
    copy.style.translate = `0 ${first * LINE_HEIGHT - scrollTop}px`;
  }
}
