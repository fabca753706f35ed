// The keys of each mode, and their help.

import { find, make } from "../../waygrid-draw/page/board/dom.js";
import { Inspector } from "../../waygrid-draw/page/replay/inspector.js";
import { arrowKeys, listenForShortcuts, shortcutHelp } from "../../waygrid-draw/page/replay/keys.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { Shortcut } from "../../waygrid-draw/page/replay/keys.js" */
/** @import { Modes } from "./modes.js" */
/** @import { Tools } from "./tools.js" */

const ARROWS = ["←", "↑", "↓", "→"];

/** @param {string} id */
const click = (id) => () => find(id, HTMLButtonElement).click();

/**
 * @param {Tools} tools
 * @returns {Shortcut[]}
 */
function editing(tools) {
  const { view } = tools.board;
  const inspector = new Inspector(view);
  /** @type {(act: (cursor: Cell) => void) => void} The first key only shows the cursor. */
  const atCursor = (act) => (view.state.cursor ? act(view.state.cursor) : inspector.open());
  const move = (/** @type {Cell} */ by) => atCursor(() => (inspector.move(by), atCursor((cell) => tools.move(cell))));
  const dab = (erases = false) => atCursor((cell) => (tools.press(cell, { erases }), tools.release()));
  const use = () => {
    if (tools.tool !== "rectangle") dab();
    else if (tools.isDragging) tools.release();
    else atCursor((cell) => tools.press(cell));
  };
  const drag = (/** @type {number} */ right, /** @type {number} */ down) =>
    atCursor((cell) => {
      if (!tools.isDragging && tools.tool !== "patrol") tools.press(cell);
      move([right, down, 0]);
    });
  document.addEventListener("keyup", ({ key }) => key === "Shift" && view.state.cursor && tools.release());
  const numbers = Array.from("123456789", (key, index) => [key, () => tools.palette.pickNumber(index)]);
  const names = Object.entries({ b: "brush", r: "rectangle", f: "fill", s: "start", g: "goal", t: "patrol", m: "pan" });
  return [
    { keys: arrowKeys("", (right, down) => move([right, down, 0])), shown: ARROWS, help: "move the cursor" },
    { keys: { " ": use, Enter: use }, help: "use the tool there" },
    { keys: arrowKeys("Shift+", drag), shown: ["Shift", ...ARROWS], help: "drag the tool" },
    { keys: { Delete: () => dab(true), Backspace: () => dab(true) }, shown: ["Delete"], help: "erase" },
    { keys: { PageUp: () => move([0, 0, 1]), PageDown: () => move([0, 0, -1]) }, help: "another floor" },
    { keys: { Escape: () => (tools.cancel(), inspector.close()) }, help: "give up a stroke or a patrol" },
    {
      keys: Object.fromEntries(names.map(([key, tool]) => [key, click(`tool-${tool}`)])),
      help: names.map(([, tool]) => tool).join(", "),
    },
    { keys: Object.fromEntries(numbers), shown: ["1", "…", "9"], help: "a tile of this level; or Alt and a click" },
    { keys: { p: click("mode-play"), v: click("mode-replay") }, help: "play, or view the best route" },
  ];
}

/**
 * @param {Modes} modes
 * @returns {Shortcut[]}
 */
function playing({ play }) {
  /** @type {(steps: Record<string, Pair>) => Shortcut["keys"]} */
  const stepping = (steps) => Object.fromEntries(Object.entries(steps).map(([key, by]) => [key, () => play.step(by)]));
  return [
    { keys: arrowKeys("", (right, down) => play.step([right, down])), shown: ARROWS, help: "step" },
    { keys: stepping({ w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] }), help: "the same" },
    { keys: stepping({ q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] }), help: "diagonals, and on hexes" },
    { keys: stepping({ " ": [0, 0] }), help: "wait" },
    { keys: { Enter: () => play.link() }, help: "take stairs or a link" },
    { keys: { u: click("take-back"), Backspace: click("take-back") }, shown: ["U"], help: "undo" },
    { keys: { h: click("hint"), r: click("restart") }, help: "hint, or start again" },
  ];
}

/**
 * @param {Modes} modes
 * @returns {Shortcut[]}
 */
function replaying({ play: { player } }) {
  return [
    { keys: { " ": click("play") }, help: "play or pause" },
    { keys: { ArrowLeft: click("back"), ArrowRight: click("forward") }, help: "step back or on" },
    { keys: { Home: () => player.playback.seek(0), End: () => player.playback.seek(Infinity) }, help: "start or end" },
  ];
}

/** @param {Modes} modes */
export function enableShortcuts(modes) {
  const byMode = { edit: editing(modes.tools), play: playing(modes), replay: replaying(modes) };
  /** @type {Shortcut[]} */
  const always = [
    { keys: { Escape: click("mode-edit") }, help: "back to editing" },
    { keys: { "+": click("zoom-in"), "=": click("zoom-in"), "-": click("zoom-out") }, shown: ["+", "−"], help: "zoom" },
    { keys: { 0: click("fit") }, help: "fit the map" },
    { keys: { "?": click("help") }, help: "these keys" },
  ];
  const own = Object.entries(byMode).flatMap(([mode, shortcuts]) =>
    shortcuts.map((shortcut) => ({ ...shortcut, when: () => modes.current === mode })),
  );
  listenForShortcuts([...own, ...always]);

  /** @type {Record<string, string>} The buttons that Ctrl and a letter press. */
  const commands = { z: "undo", y: "redo", s: "save", o: "open" };
  document.addEventListener("keydown", (event) => {
    const id = event.ctrlKey || event.metaKey ? commands[event.key.toLowerCase()] : undefined;
    if (!id || event.altKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    click(id !== "undo" ? id : event.shiftKey ? "redo" : modes.current === "play" ? "take-back" : id)();
  });
  always.push({ keys: {}, shown: ["Ctrl", "Z", "Y", "S", "O"], help: "undo, redo, save, open" });

  const groups = { Edit: byMode.edit, Play: byMode.play, Replay: byMode.replay, Always: always };
  const sections = Object.entries(groups).map(([title, shortcuts]) =>
    make("section", "", make("h2", "", title), make("dl", "", ...shortcutHelp(shortcuts))),
  );
  find("shortcuts", HTMLElement).replaceChildren(...sections);
}
