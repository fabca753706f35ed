// The replay page's player, on the editor's board.

import { find, make, prose } from "../../waygrid-draw/page/board/dom.js";
import { legendItems } from "../../waygrid-draw/page/board/legend.js";
import { MoveTable } from "../../waygrid-draw/page/replay/moves.js";
import { routeSummaries } from "../../waygrid-draw/page/replay/panel.js";
import { Playback } from "../../waygrid-draw/page/replay/playback.js";
import { showScene } from "./board.js";

/** @import { Data } from "../../waygrid-draw/page/board/types.js" */
/** @import { BoardView } from "../../waygrid-draw/page/board/view.js" */

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  playback = new Playback(0);
  /** @type {MoveTable | undefined} Only while a route is replayed. */
  #moves;

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
    const { playback } = this;
    const [slider, speed] = [find("time", HTMLInputElement), find("speed", HTMLSelectElement)];
    playback.addEventListener("change", () => this.#showFrame());
    playback.addEventListener("time", () =>
      view.update({ time: prefersStill.matches ? playback.frame : playback.time }),
    );
    slider.addEventListener("input", () => playback.seek(slider.valueAsNumber, false));
    speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
  }

  /** @param {Data} data Is played from its first frame. */
  replay(data) {
    const { view, playback } = this;
    showScene(view, data);
    const box = make("div", "");
    find("moves", HTMLElement).replaceWith(Object.assign(box, { id: "moves" }));
    this.#moves = new MoveTable(box, view.scene, (frame) => playback.seek(frame));
    find("time", HTMLInputElement).max = String(view.scene.lastFrame);
    this.#load(0);
    if (!prefersStill.matches) playback.toggle();
  }

  /** @param {number} time The scene that is in view glides from then to its end. */
  finishFrom(time) {
    const { lastFrame } = this.view.scene;
    this.#moves = undefined;
    this.#load(Math.max(Math.min(time, lastFrame), lastFrame - 2));
    this.playback.seek(lastFrame);
  }

  stop() {
    this.#moves = undefined;
    this.playback.lastFrame = 0;
    this.playback.seek(0, false);
  }

  /** Lists the symbols and the rules of the scene that is in view. */
  explain() {
    const { rules } = this.view.scene.data;
    const terms = rules.flatMap(([subject, rule]) => [make("dt", "", subject), make("dd", "", ...prose(rule))]);
    find("legend", HTMLElement).replaceChildren(...legendItems(this.view));
    find("rules", HTMLElement).replaceChildren(...terms);
  }

  /** @param {number} time */
  #load(time) {
    Object.assign(this.playback, { lastFrame: this.view.scene.lastFrame, time });
    this.playback.seek(Math.round(time));
    this.view.update({ still: false });
    this.explain();
  }

  #showFrame() {
    const [{ frame, playing }, { scene, fitted }] = [this.playback, this.view];
    const route = scene.routes.at(0);
    if (route && !fitted && this.playback.lastFrame > 0) this.view.reveal(route.cellAt(frame));
    if (!this.#moves) return;
    const slider = find("time", HTMLInputElement);
    slider.value = String(frame);
    slider.ariaValueText = find("tick", HTMLOutputElement).textContent = `${scene.data.units[0]} ${scene.ticks[frame]}`;
    find("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
    find("tracks", HTMLElement).replaceChildren(...routeSummaries(scene, frame));
    if (route) this.#moves.show(route, frame);
  }
}
