// The keys of each mode, and their help.

import { find, make, tr } from "../../waygrid-draw/page/board/dom.js";

import { arrowKeys, listenForShortcuts, namesOfKey, shortcutHelp } from "../../waygrid-draw/page/replay/keys.js";
import { DIGITS } from "./pad.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { Shortcut } from "../../waygrid-draw/page/replay/keys.js" */
/** @import { Modes } from "./modes.js" */

const ARROWS = ["←", "↑", "↓", "→"];

/** @param {string} id */
const click = (id) => () => find(id, HTMLButtonElement).click();

/**
 * @param {Modes} modes
 * @returns {Shortcut[]}
 */
function editing({ tools, play }) {
  const { view, inspector } = play.player;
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
  const fence = () => (tools.tool === "fence" ? atCursor(() => tools.fences.turn()) : click("tool-fence")());
  const numbers = Array.from("123456789", (key, index) => [key, () => tools.palette.pickNumber(index)]);
  const names = Object.entries({ b: "brush", r: "rectangle", f: "fill", s: "start", g: "goal", t: "patrol", m: "pan" });
  return [
    { keys: arrowKeys("", (right, down) => move([right, down, 0])), shown: ARROWS, help: tr("move the cursor") },
    { keys: { " ": use, Enter: use }, help: tr("use the tool there") },
    { keys: arrowKeys("Shift+", drag), shown: ["Shift", ...ARROWS], help: tr("drag the tool") },
    { keys: { Delete: () => dab(true), Backspace: () => dab(true) }, shown: ["Delete"], help: tr("erase") },
    { keys: { PageUp: () => move([0, 0, 1]), PageDown: () => move([0, 0, -1]) }, help: tr("another floor") },
    {
      keys: { Escape: () => (tools.cancel(), tools.cast.select(undefined), inspector.close()) },
      help: tr("give up a stroke or a patrol"),
    },
    {
      keys: Object.fromEntries(names.map(([key, tool]) => [key, click(`tool-${tool}`)])),
      help: tr("brush, rectangle, fill, start, goal, patrol, pan"),
    },
    { keys: { w: click("tool-piece"), c: click("tool-chaser") }, help: tr("piece, chaser") },
    { keys: { e: fence }, help: tr("fence; again, the next side of the cursor's cell") },
    { keys: Object.fromEntries(numbers), shown: ["1", "…", "9"], help: tr("a tile of this level; or Alt and a click") },
    { keys: { p: click("mode-play"), v: click("mode-replay") }, help: tr("play, or view the best route") },
  ];
}

/**
 * @param {Modes} modes
 * @returns {Shortcut[]}
 */
function playing({ play, steering }) {
  /** @type {(steps: Record<string, Pair>) => Shortcut["keys"]} */
  const stepping = (steps) =>
    Object.fromEntries(Object.entries(steps).map(([letter, by]) => [`Key${letter}`, () => steering.step(by)]));
  const digits = [...DIGITS].flatMap((digit, index) =>
    ["Digit", "Numpad"].map((block) => [block + digit, () => steering.pick(index)]),
  );
  const pieces = [..."0123456789"].flatMap((digit, piece) =>
    ["Digit", "Numpad"].map((block) => [block + digit, () => play.select(piece)]),
  );
  const isOnBoard = () => [document.body, play.player.view.canvas].some((it) => it === document.activeElement);
  return [
    { keys: arrowKeys("", (right, down) => steering.step([right, down])), shown: ARROWS, help: tr("take a step") },
    {
      keys: arrowKeys("Shift+", (right, down) => play.lengthen([right, down])),
      shown: ["Shift", ...ARROWS],
      help: tr("make the last step longer"),
    },
    {
      keys: { Tab: () => steering.next(1), "Shift+Tab": () => steering.next(-1) },
      shown: ["Tab"],
      help: tr("the next piece"),
      when: () => play.isInTurn && isOnBoard(),
    },
    {
      keys: Object.fromEntries(pieces),
      shown: ["0", "…", "9"],
      help: tr("the piece with that number"),
      when: () => play.digitsPick,
    },
    {
      keys: stepping({ W: [0, -1], A: [-1, 0], S: [0, 1], D: [1, 0] }),
      help: tr("the same, by their places on QWERTY"),
    },
    { keys: stepping({ Q: [-1, -1], E: [1, -1], Z: [-1, 1], C: [1, 1] }), help: tr("diagonals, and on hexes") },
    { keys: Object.fromEntries(digits), shown: ["1", "…", "9"], help: tr("the leap or link with that number") },
    { keys: { " ": () => steering.step([0, 0]) }, help: tr("wait") },
    { keys: { Enter: () => steering.link() }, help: tr("take stairs or a link") },
    { keys: { PageUp: () => steering.link(1), PageDown: () => steering.link(-1) }, help: tr("upstairs or downstairs") },
    { keys: { u: click("take-back"), Backspace: click("take-back") }, shown: ["U"], help: tr("undo") },
    {
      keys: { h: click("hint"), r: click("restart"), KeyR: click("restart") },
      shown: ["H", "R"],
      help: tr("hint, or start again"),
    },
  ];
}

/**
 * @param {Modes} modes
 * @param {() => void} saveAs
 */
export function enableShortcuts(modes, saveAs) {
  const { player } = modes.play;
  // Here Esc leads back to editing.
  const following = player.follower.shortcuts(true).filter(({ keys }) => !keys.Escape);
  const replay = [
    ...player.shortcuts({ moving: true, floors: true, walker: true }),
    ...following.map((it) => ({ ...it, when: () => modes.model.hasCrowd && (it.when?.() ?? true) })),
  ];
  const byMode = { edit: editing(modes), play: playing(modes), replay };
  /** @type {Shortcut[]} */
  const always = [
    { keys: { Escape: click("mode-edit") }, help: tr("back to editing") },
    {
      keys: { "+": click("zoom-in"), "=": click("zoom-in"), "-": click("zoom-out") },
      shown: ["+", "−"],
      help: tr("zoom"),
    },
    { keys: { 0: click("fit") }, help: tr("fit the map") },
    { keys: { "?": click("help") }, help: tr("these keys") },
  ];
  const own = Object.entries(byMode).flatMap(([mode, shortcuts]) =>
    shortcuts.map((shortcut) => ({ ...shortcut, when: () => modes.current === mode && (shortcut.when?.() ?? true) })),
  );
  listenForShortcuts([...own, ...always]);

  /** @type {Record<string, string>} The buttons that Ctrl and a letter press. */
  const commands = { z: "undo", y: "redo", s: "save", o: "open" };
  document.addEventListener("keydown", (event) => {
    const [id] = event.ctrlKey || event.metaKey ? namesOfKey(event).flatMap((name) => commands[name] ?? []) : [];
    if (!id || event.altKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (id === "save" && event.shiftKey) return saveAs();
    click(id !== "undo" ? id : event.shiftKey ? "redo" : modes.current === "play" ? "take-back" : id)();
  });
  always.push({ keys: {}, shown: ["Ctrl", "Z", "Y", "S", "O"], help: tr("undo, redo, save, open") });
  always.push({ keys: {}, shown: ["Ctrl", "Shift", "S"], help: tr("save under another name") });

  const titles = [...Object.keys(byMode).map((mode) => find(`mode-${mode}`, HTMLElement).textContent), tr("Always")];
  const sections = [...Object.values(byMode), always].map((shortcuts, index) =>
    make("section", "", make("h2", "", titles[index]), make("dl", "", ...shortcutHelp(shortcuts))),
  );
  find("shortcuts", HTMLElement).replaceChildren(...sections);
}
