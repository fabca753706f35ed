// Plays the scene of a view, with the controls and keys that every page has for that.

import { clamp, find, tr } from "../board/dom.js";
import { arrowKeys } from "./keys.js";
import { MoveTable } from "./moves.js";
import { crowdSummaries, routeSummaries } from "./panel.js";
import { Playback } from "./playback.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Inspector } from "./inspector.js" */
/** @import { Shortcut } from "./keys.js" */

export const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  playback = new Playback(0);
  /** Whether the controls and the table of moves follow the clock. */
  hasControls = true;
  #slider = find("time", HTMLInputElement);
  #speedMenu = find("speed", HTMLSelectElement);
  #moves = new MoveTable(find("moves", HTMLElement), (frame) => this.playback.seek(frame));

  /**
   * @param {BoardView} view
   * @param {Inspector} inspector
   */
  constructor(view, inspector) {
    this.view = view;
    this.inspector = inspector;
    const { playback } = this;
    playback.addEventListener("change", () => this.showFrame());
    playback.addEventListener("time", () =>
      view.update({ time: prefersStill.matches ? playback.frame : playback.time }),
    );
    find("play", HTMLElement).addEventListener("click", () => playback.toggle());
    find("back", HTMLElement).addEventListener("click", () => this.#skip(-1));
    find("forward", HTMLElement).addEventListener("click", () => this.#skip(1));
    this.#slider.addEventListener("input", () => playback.seek(this.#slider.valueAsNumber, false));
    this.#speedMenu.addEventListener("change", () => this.#changeSpeed(0));
    this.#changeSpeed(0);
  }

  /** @param {number} time Where to pause in the scene that the view now has. */
  load(time) {
    const { lastFrame, data } = this.view.scene;
    this.#slider.max = String(lastFrame);
    Object.assign(this.playback, { lastFrame, time, slowness: data.slowness }).seek(Math.round(time));
  }

  showFrame() {
    const [{ frame, playing, lastFrame }, { view }] = [this.playback, this];
    const { scene } = view;
    const route = scene.routes.at(view.state.route);
    const followed = scene.data.crowd && scene.pieceCell(view.state.selected ?? -1, { ...view.selection, frame });
    const cell = followed || route?.cellAt(frame);
    if (cell && lastFrame > 0 && !view.fitted && !this.inspector.isOpen) view.reveal(cell);
    if (!this.hasControls) return;
    const tick = `${scene.data.units[0]} ${scene.ticks[frame]}`;
    this.#slider.value = String(frame);
    this.#slider.ariaValueText = find("tick", HTMLOutputElement).textContent = tick;
    find("play", HTMLButtonElement).textContent = playing ? tr("Pause") : tr("Play");
    find("tracks", HTMLElement).replaceChildren(...routeSummaries(scene, frame), ...crowdSummaries(view, frame));
    if (route) this.#moves.show(scene, route, frame);
  }

  findWalker() {
    const { view } = this;
    const cell = view.walkerCell;
    if (cell) view.moveCamera((camera) => ([camera.x, camera.y] = view.scene.grid.center(cell)));
  }

  /**
   * @param {{ moving: boolean, floors: boolean, walker: boolean }} has What there can be in the scene.
   * @returns {Shortcut[]}
   */
  shortcuts({ moving, floors, walker }) {
    const { inspector, playback, view } = this;
    const inspecting = () => inspector.isOpen;
    const leap = (/** @type {number} */ way) => this.#skip(way * Math.max(10, playback.lastFrame >> 4));
    const pan = (/** @type {number} */ right, /** @type {number} */ down) =>
      view.moveCamera((camera) => camera.pan((-right * camera.width) / 8, (-down * camera.height) / 8));
    /** @type {Shortcut[]} */
    const ofTime = [
      { keys: { " ": () => playback.toggle() }, help: tr("play or pause") },
      { keys: { ArrowLeft: () => this.#skip(-1), ArrowRight: () => this.#skip(1) }, help: tr("step back or on") },
      { keys: { PageUp: () => leap(-1), PageDown: () => leap(1) }, help: tr("further back or on") },
      { keys: { Home: () => playback.seek(0), End: () => playback.seek(Infinity) }, help: tr("start or end") },
      { keys: { "[": () => this.#changeSpeed(-1), "]": () => this.#changeSpeed(1) }, help: tr("slower or faster") },
    ];
    /** @type {(Shortcut | false)[]} */
    const shortcuts = [
      { keys: { i: () => (inspecting() ? inspector.close() : inspector.open()) }, help: tr("inspect cells' rules") },
      {
        keys: arrowKeys("", (right, down) => inspector.move([right, down, 0])),
        shown: ["←", "↑", "↓", "→"],
        help: tr("while inspecting, the next cell"),
        when: inspecting,
      },
      floors && {
        keys: { PageUp: () => inspector.move([0, 0, 1]), PageDown: () => inspector.move([0, 0, -1]) },
        help: tr("while inspecting, the next floor"),
        when: inspecting,
      },
      { keys: { Escape: () => inspector.close() }, help: tr("stop inspecting"), when: inspecting },
      ...(moving ? ofTime : []),
      { keys: arrowKeys("Shift+", pan), shown: ["Shift", "←", "↑", "↓", "→"], help: tr("pan, or drag") },
      walker && { keys: { w: () => this.findWalker() }, help: tr("find the walker") },
    ];
    return shortcuts.filter((shortcut) => shortcut !== false);
  }

  /** @param {number} frames */
  #skip(frames) {
    this.playback.seek(this.playback.frame + frames);
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const menu = this.#speedMenu;
    menu.selectedIndex = clamp(menu.selectedIndex + by, 0, menu.length - 1);
    this.playback.speed = Number(menu.value);
  }
}
