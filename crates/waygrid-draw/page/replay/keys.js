// Keyboard shortcuts, and their help. Both come from one table.

import { make } from "../board/dom.js";

/**
 * @typedef {object} Shortcut
 * @property {Record<string, () => void>} keys By `KeyboardEvent.key`, in lower case if a letter, or after `Shift+`; or
 *   by `KeyboardEvent.code`, for a key that goes by its place.
 * @property {string} help
 * @property {string[]} [shown] The keys as the help writes them, where their names will not do.
 * @property {() => boolean} [when] The first shortcut for a key of which this holds is the one that runs.
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", PageUp: "PgUp", PageDown: "PgDn", Escape: "Esc" };

/**
 * The four arrow keys, each calling a function with its direction.
 * @param {string} prefix
 * @param {(right: number, down: number) => void} go
 * @returns {Shortcut["keys"]}
 */
export function arrowKeys(prefix, go) {
  const ways = Object.entries({ Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] });
  return Object.fromEntries(ways.map(([way, [right, down]]) => [`${prefix}Arrow${way}`, () => go(right, down)]));
}

/**
 * @param {Shortcut[]} shortcuts
 * @returns {HTMLElement[]} The terms and descriptions of a list.
 */
export function shortcutHelp(shortcuts) {
  return shortcuts.flatMap(({ keys, help, shown }) => {
    const names =
      shown ??
      Object.keys(keys).map((key) => KEY_NAMES[key] ?? key.replace(/^(Key)?(.)$/, (...[, , it]) => it.toUpperCase()));
    return [make("dt", "", ...names.map((name) => make("kbd", "", name))), make("dd", "", help)];
  });
}

/**
 * Whether a control needs a key in order to be worked without a mouse.
 * @param {HTMLElement} control
 * @param {string} key
 * @returns {boolean}
 */
function needsKey(control, key) {
  if (control.matches("button, summary, [type=checkbox]")) return key === " " || key === "Enter";
  if (control.matches("#follow")) return /^(Arrow|Page|Home|End|Enter| )/.test(key);
  return control.matches("[type=range]:not(#time)") && /^(Arrow|Page|Home|End)/.test(key);
}

/**
 * The names that a key may be listed under, the best first: its place, what it types, and, unless that is a Latin
 * letter, what the key in its place types in English.
 * @param {KeyboardEvent} event
 * @returns {string[]}
 */
export function namesOfKey({ key, code, shiftKey }) {
  const typed = key.length === 1 ? key.toLowerCase() : shiftKey ? `Shift+${key}` : key;
  const english = /^[a-z]$/.test(typed) ? undefined : code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
  return [/^(Key|Digit|Numpad)/.test(code) ? code : typed, typed, english ?? typed];
}

/** @param {Shortcut[]} shortcuts */
export function listenForShortcuts(shortcuts) {
  // `:focus-visible` cannot tell, as a browser sets it on a control that was clicked once any key is pressed.
  let cameByTab = false;
  document.addEventListener("pointerdown", () => (cameByTab = false), { capture: true });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    cameByTab ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    if (target.closest("textarea, dialog") || (cameByTab && needsKey(target, key))) return;
    const live = shortcuts.filter(({ when }) => when?.() ?? true);
    const [run] = namesOfKey(event).flatMap((name) => live.flatMap(({ keys }) => keys[name] ?? []));
    if (!run) return;
    event.preventDefault();
    // Firefox works a menu or a button that has the focus even so.
    if (target instanceof HTMLSelectElement || (!cameByTab && needsKey(target, key))) target.blur();
    run();
  });
}
