// Ties the controls to the film and the camera.

import { Brush } from "./brush.js";
import { Camera } from "./camera.js";
import { clamp, find, make, surface } from "./dom.js";
import { drawScene } from "./figures.js";
import { Film, unpack } from "./film.js";
import { Ground } from "./ground.js";
import { showFrame, showLegend } from "./panel.js";

const data = await unpack(find("data", HTMLScriptElement).text);
const film = new Film(data);
const camera = new Camera(data.size);
const ground = new Ground(film, camera);
const board = find("board", HTMLCanvasElement);
const tip = find("tip", HTMLElement);
const slider = find("time", HTMLInputElement);
const order = find("order", HTMLInputElement);
const orderStage = find("order-stage", HTMLInputElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

/** Frames a second: slow enough to follow, and no route takes more than half a minute. */
const PACE = Math.max(4, film.last / 30);

let brush = new Brush(data, false);
/** The frame that the panel tells of, and the time that the board has come to on its way there. */
let [frame, time, playing] = [0, 0, false];
/** Whether the view is still the fitted one, and whether the next fit takes in the whole map. */
let [fitted, fitWhole] = [true, false];
/** @type {number | undefined} When the last drawing was made or asked for, while another is due. */
let drawnAt;

function redraw() {
  if (drawnAt !== undefined) return;
  drawnAt = performance.now();
  requestAnimationFrame(animate);
}

function animate() {
  const seconds = Math.min((performance.now() - (drawnAt ?? 0)) / 1000, 0.2);
  drawnAt = undefined;
  if (playing) {
    time = Math.min(film.last, time + seconds * PACE * Number(find("speed", HTMLSelectElement).value));
    if (Math.round(time) !== frame) tell(Math.round(time));
    if (time === film.last) play(false);
  } else {
    time += clamp(frame - time, -seconds * 7, seconds * 7);
    if (Math.abs(frame - time) < 1e-3) time = frame;
  }
  ground.update(brush, Math.round(time), order.checked ? orderStage.valueAsNumber : 0);
  drawScene(
    surface(camera.width, camera.height, board),
    { film, camera, ground, brush },
    prefersStill.matches ? frame : time,
  );
  if (playing || time !== frame) redraw();
}

/** @param {number} next */
function tell(next) {
  frame = clamp(next, 0, film.last);
  slider.value = String(frame);
  showFrame(film, frame);
  const cells = film.routes[0]?.cells;
  if (cells && !fitted) camera.follow(cells[frame * 2], cells[frame * 2 + 1]);
}

/**
 * Pauses on a frame. The walker glides to a neighbouring one, and jumps to any other.
 * @param {number} next
 */
function seek(next) {
  play(false);
  tell(next);
  if (Math.abs(frame - time) > 2) time = frame;
}

/** @param {boolean} on */
function play(on) {
  if (on && frame === film.last) tell((time = 0));
  playing = on && film.last > 0;
  find("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
  redraw();
}

/** @param {() => void} change */
function look(change) {
  change();
  fitted = false;
  tip.hidden = true;
  redraw();
}

/** @param {boolean} whole */
function fit(whole) {
  camera.fit(whole ? [0, 0, ...data.size] : data.focus);
  [fitted, fitWhole] = [true, whole];
  redraw();
}

function restyle() {
  const theme = document.documentElement.dataset.theme;
  brush = new Brush(data, theme === "auto" ? prefersDark.matches : theme === "dark");
  find("order-controls", HTMLElement).hidden = !order.checked;
  showLegend(film, brush, order.checked);
  showStage();
}

function showStage() {
  find("order-note", HTMLElement).textContent = `up to ${data.order?.kinds[orderStage.valueAsNumber].note}`;
  redraw();
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  play: () => play(!playing),
  back: () => seek(frame - 1),
  forward: () => seek(frame + 1),
  "zoom-in": () => look(() => camera.zoomBy(1.4)),
  "zoom-out": () => look(() => camera.zoomBy(1 / 1.4)),
  fit: () => fit(fitted && !fitWhole),
  theme: () => {
    document.documentElement.dataset.theme = brush.dark ? "light" : "dark";
    restyle();
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": ACTIONS.play,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  Home: () => seek(0),
  End: () => seek(film.last),
  "+": ACTIONS["zoom-in"],
  "=": ACTIONS["zoom-in"],
  "-": ACTIONS["zoom-out"],
  0: ACTIONS.fit,
  t: ACTIONS.theme,
  o: () => data.order && order.click(),
};

/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const pan = event.shiftKey ? PANS[key] : undefined;
  const action = pan
    ? () => look(() => camera.pan((pan[0] * camera.width) / 8, (pan[1] * camera.height) / 8))
    : (KEYS[key] ?? KEYS[key.toLowerCase()]);
  // A control that was reached by keyboard keeps the keys that work it.
  const control =
    target instanceof HTMLElement && target !== slider && target.matches(":is(button, input, select):focus-visible");
  const taken = control && (target instanceof HTMLButtonElement || target === order ? key === " " : key.length > 1);
  if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** @type {Map<number, [number, number]>} Where each finger or button that is down was last. */
const pointers = new Map();

/**
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
function pointOf(event) {
  const { left, top } = board.getBoundingClientRect();
  return [(event.clientX - left) * camera.ratio, (event.clientY - top) * camera.ratio];
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const [x, y] = pointOf(event);
  const last = pointers.get(event.pointerId);
  if (!last) return hover(x, y);
  const other = [...pointers.values()].find((point) => point !== last);
  pointers.set(event.pointerId, [x, y]);
  if (!other) return look(() => camera.pan(x - last[0], y - last[1]));
  const factor =
    Math.hypot(x - other[0], y - other[1]) / Math.max(1, Math.hypot(last[0] - other[0], last[1] - other[1]));
  look(() => camera.zoomBy(factor, ...other));
}

/**
 * @param {number} x
 * @param {number} y
 */
function hover(x, y) {
  const [column, row] = camera.cellAt(x, y);
  tip.hidden = column < 0 || row < 0 || column >= data.size[0] || row >= data.size[1];
  if (tip.hidden) return;
  tip.textContent = film.describe(column, row, order.checked);
  tip.style.left = `${x / camera.ratio + (x > camera.width / 2 ? -14 - tip.offsetWidth : 14)}px`;
  tip.style.top = `${y / camera.ratio + (y > camera.height / 2 ? -14 - tip.offsetHeight : 14)}px`;
}

function measure() {
  camera.ratio = devicePixelRatio;
  camera.width = Math.max(1, Math.round(board.clientWidth * devicePixelRatio));
  camera.height = Math.max(1, Math.round(board.clientHeight * devicePixelRatio));
  if (fitted) fit(fitWhole);
  redraw();
}

for (const [id, action] of Object.entries(ACTIONS)) {
  find(id, HTMLButtonElement).addEventListener("click", (event) => {
    // After a click with the mouse, the space bar should play, not press this button again.
    if (event.detail > 0) find(id, HTMLButtonElement).blur();
    action();
  });
}
document.addEventListener("keydown", onKey);
slider.addEventListener("input", () => seek((time = slider.valueAsNumber)));
order.addEventListener("change", restyle);
orderStage.addEventListener("input", showStage);
prefersDark.addEventListener("change", restyle);
find("log", HTMLElement).addEventListener("pointerdown", ({ target }) => {
  const line = target instanceof Element ? target.closest("li") : null;
  if (line) seek(Number(line.dataset.frame));
});
board.addEventListener("pointerdown", (event) => {
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  hover(...pointOf(event));
});
board.addEventListener("pointermove", onPointerMove);
board.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
board.addEventListener("mouseleave", () => (tip.hidden = true));
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    look(() => camera.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...pointOf(event)));
  },
  { passive: false },
);
new ResizeObserver(measure).observe(board);

find("captions", HTMLElement).replaceChildren(...data.captions.map((caption) => make("div", "", caption)));
find("controls", HTMLElement).hidden = film.last === 0;
find("story", HTMLElement).hidden = film.routes.length === 0;
find("search", HTMLElement).hidden = !data.order;
slider.max = String(film.last);
orderStage.value = orderStage.max = String((data.order?.kinds.length ?? 2) - 1);
restyle();
measure();
tell(0);
