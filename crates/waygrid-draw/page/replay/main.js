// Ties the controls of the replay page to the view and the clock.

import { clamp, find, make, prose, tr, translations } from "../board/dom.js";
import { enablePanAndZoom } from "../board/gestures.js";
import { legendItems } from "../board/legend.js";
import { Scene, unpack } from "../board/scene.js";
import { enableTooltip } from "../board/tooltip.js";
import { BoardView } from "../board/view.js";
import { Inspector } from "./inspector.js";
import { arrowKeys, listenForShortcuts, shortcutHelp } from "./keys.js";
import { MoveTable } from "./moves.js";
import { routeSummaries } from "./panel.js";
import { Playback } from "./playback.js";

/** @import { Shortcut } from "./keys.js" */

const data = await unpack(find("data", HTMLScriptElement).text);
Object.assign(translations, JSON.parse(find("translations", HTMLScriptElement).text));
const scene = new Scene(data);
const view = new BoardView(find("board", HTMLCanvasElement), scene);
const playback = new Playback(scene.lastFrame);
const inspector = new Inspector(view);
const moveTable = new MoveTable(find("moves", HTMLElement), scene, (frame) => playback.seek(frame));
const slider = find("time", HTMLInputElement);
const speedMenu = find("speed", HTMLSelectElement);
const orderBox = find("order", HTMLInputElement);
const orderSlider = find("order-stage", HTMLInputElement);
const routeButtons = scene.routes.map(({ track }) => make("button", track.role, track.name));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
const [tickName] = data.units;

function showFrame() {
  const { frame, playing } = playback;
  const route = scene.routes.at(view.state.route);
  slider.value = String(frame);
  slider.ariaValueText = find("tick", HTMLOutputElement).textContent = `${tickName} ${scene.ticks[frame]}`;
  find("play", HTMLButtonElement).textContent = playing ? tr("Pause") : tr("Play");
  find("tracks", HTMLElement).replaceChildren(...routeSummaries(scene, frame));
  if (!route) return;
  moveTable.show(route, frame);
  if (!view.fitted && !inspector.isOpen) view.reveal(route.cellAt(frame));
}

/** @param {number} route */
function selectRoute(route) {
  view.update({ route });
  routeButtons.forEach((button, index) => (button.ariaPressed = String(index === route)));
  showFrame();
}

function restyle() {
  const { theme } = document.documentElement.dataset;
  const searchStage = orderBox.checked ? orderSlider.valueAsNumber : 0;
  view.update({ dark: theme === "auto" ? prefersDark.matches : theme === "dark", searchStage });
  find("order-controls", HTMLElement).hidden = !orderBox.checked;
  find("order-note", HTMLElement).textContent = `${tr("up to")} ${data.order?.kinds[searchStage + 1].note}`;
  find("legend", HTMLElement).replaceChildren(...legendItems(view));
}

/** @param {number} by */
function changeSpeed(by) {
  speedMenu.selectedIndex = clamp(speedMenu.selectedIndex + by, 0, speedMenu.length - 1);
  playback.speed = Number(speedMenu.value);
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  play: () => playback.toggle(),
  back: () => playback.seek(playback.frame - 1),
  forward: () => playback.seek(playback.frame + 1),
  "zoom-in": () => view.zoomBy(1.4),
  "zoom-out": () => view.zoomBy(1 / 1.4),
  fit: () => view.fit(view.fitted === "focus" ? "whole" : "focus"),
  walker: () => {
    const cell = view.walkerCell;
    if (cell) view.moveCamera((camera) => ([camera.x, camera.y] = scene.grid.center(cell)));
  },
  theme: () => {
    document.documentElement.dataset.theme = view.state.dark ? "light" : "dark";
    restyle();
  },
};

/** @returns {Shortcut[]} Those that do something in this scene. */
function shortcutsOfScene() {
  const inspecting = () => inspector.isOpen;
  const leap = (/** @type {number} */ way) => playback.seek(playback.frame + way * Math.max(10, scene.lastFrame >> 4));
  const pan = (/** @type {number} */ right, /** @type {number} */ down) =>
    view.moveCamera((camera) => camera.pan((-right * camera.width) / 8, (-down * camera.height) / 8));
  const moving = scene.lastFrame > 0;
  /** @type {(Shortcut | false)[]} */
  const shortcuts = [
    { keys: { i: () => (inspector.isOpen ? inspector.close() : inspector.open()) }, help: tr("inspect cells' rules") },
    {
      keys: arrowKeys("", (right, down) => inspector.move([right, down, 0])),
      shown: ["←", "↑", "↓", "→"],
      help: tr("while inspecting, the next cell"),
      when: inspecting,
    },
    scene.grid.floors.length > 1 && {
      keys: { PageUp: () => inspector.move([0, 0, 1]), PageDown: () => inspector.move([0, 0, -1]) },
      help: tr("while inspecting, the next floor"),
      when: inspecting,
    },
    { keys: { Escape: () => inspector.close() }, help: tr("stop inspecting"), when: inspecting },
    moving && { keys: { " ": ACTIONS.play }, help: tr("play or pause") },
    moving && { keys: { ArrowLeft: ACTIONS.back, ArrowRight: ACTIONS.forward }, help: tr("step back or on") },
    moving && { keys: { PageUp: () => leap(-1), PageDown: () => leap(1) }, help: tr("further back or on") },
    moving && { keys: { Home: () => playback.seek(0), End: () => playback.seek(Infinity) }, help: tr("start or end") },
    moving && { keys: { "[": () => changeSpeed(-1), "]": () => changeSpeed(1) }, help: tr("slower or faster") },
    scene.routes.length > 1 && { keys: { r: () => selectRoute(1 - view.state.route) }, help: tr("the other route") },
    {
      keys: { "+": ACTIONS["zoom-in"], "=": ACTIONS["zoom-in"], "-": ACTIONS["zoom-out"] },
      shown: ["+", "−"],
      help: tr("zoom, or use the wheel"),
    },
    { keys: arrowKeys("Shift+", pan), shown: ["Shift", "←", "↑", "↓", "→"], help: tr("pan, or drag") },
    { keys: { 0: ACTIONS.fit }, help: tr("fit the route, then the map") },
    scene.routes.length > 0 && { keys: { w: ACTIONS.walker }, help: tr("find the walker") },
    data.order !== null && { keys: { o: () => orderBox.click() }, help: tr("order of the search") },
    { keys: { t: ACTIONS.theme }, help: tr("light or dark") },
  ];
  return shortcuts.filter((shortcut) => shortcut !== false);
}

const shortcuts = shortcutsOfScene();
listenForShortcuts(shortcuts);
enablePanAndZoom(view);
enableTooltip(view, find("tip", HTMLElement));
for (const [id, action] of Object.entries(ACTIONS)) find(id, HTMLButtonElement).addEventListener("click", action);
routeButtons.forEach((button, index) => button.addEventListener("click", () => selectRoute(index)));
playback.addEventListener("change", showFrame);
playback.addEventListener("time", () => view.update({ time: prefersStill.matches ? playback.frame : playback.time }));
slider.addEventListener("input", () => playback.seek(slider.valueAsNumber, false));
speedMenu.addEventListener("change", () => changeSpeed(0));
orderBox.addEventListener("change", restyle);
orderSlider.addEventListener("input", restyle);
prefersDark.addEventListener("change", restyle);

find("captions", HTMLElement).replaceChildren(...data.captions.map((caption) => make("div", "", ...prose(caption))));
find("rules", HTMLElement).replaceChildren(
  ...data.rules.flatMap(([subject, rule]) => [make("dt", "", subject), make("dd", "", ...prose(rule))]),
);
find("shortcuts", HTMLElement).replaceChildren(...shortcutHelp(shortcuts));
find("routes", HTMLElement).replaceChildren(...(routeButtons.length > 1 ? routeButtons : []));
find("controls", HTMLElement).hidden = scene.lastFrame === 0;
find("story", HTMLElement).hidden = find("walker", HTMLElement).hidden = scene.routes.length === 0;
find("search", HTMLElement).hidden = !data.order;
document.body.style.setProperty("--tallness", String(data.focus[3] / data.focus[2]));
slider.max = String(scene.lastFrame);
orderSlider.value = orderSlider.max = String((data.order?.kinds.length ?? 3) - 2);
changeSpeed(0);
restyle();
// The user's own route comes last, and is the one that they came to see.
selectRoute(Math.max(0, scene.routes.length - 1));
