// Turns the keys, taps and drags of a game into the moves that they mean.

import { tr } from "../../waygrid-draw/page/board/dom.js";
import { isSameWay, isWait, numbered } from "./pad.js";
import { isSameCell } from "./regions.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { Play } from "./play.js" */
/** @import { Choice } from "./types.js" */

export class Steering {
  /** @type {{ piece: number, from: Cell, wasSelected: boolean, hasLeft: boolean } | undefined} Of a piece. */
  #drag;
  /** The camera as a press began. If it has moved, that was a pan and no tap. */
  #camera = "";

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    const { view } = play.player;
    /** @type {(name: "pointerdown" | "pointermove" | "pointerup", run: (cell: Cell | undefined) => void) => void} */
    const on = (name, run) =>
      view.canvas.addEventListener(name, (event) => {
        if (!play.isOn) return;
        if (!event.isPrimary || event.button > 0) return this.#endDrag();
        const [point, floor] = [view.pointOf(event), this.#drag?.hasLeft ? this.#drag.from[2] : undefined];
        run(floor === undefined ? view.cellAt(point) : view.scene.grid.cellNear(view.camera.toPlane(point), floor));
      });
    on("pointerdown", (cell) => this.#press(cell));
    on("pointermove", (cell) => this.#move(cell));
    on("pointerup", (cell) => this.#release(cell));
    view.canvas.addEventListener("lostpointercapture", () => this.#endDrag());
  }

  get isDragging() {
    return this.#drag !== undefined;
  }

  get help() {
    return this.play.isInTurn
      ? tr("Drag a piece, or pick it with a tap or Tab and use the keys or the pad.")
      : tr("Use the keys or the pad, or tap a cell.");
  }

  /** @param {Pair} step */
  step(step) {
    this.play.try((choices) => choices.find((choice) => isSameWay(choice, { step, link: null })));
  }

  /** @param {number} index Among the moves that have a digit. */
  pick(index) {
    this.play.try((choices) => numbered(choices)[index]);
  }

  /** @param {number} way On or back through the pieces, as 1 or -1. */
  next(way) {
    this.play.select((pieces) => pieces.at((pieces.indexOf(this.play.piece) + way) % pieces.length) ?? 0);
  }

  /** @param {number} [way] Up or down, as 1 or -1. Takes the stairs or link that is meant, if that is clear. */
  link(way) {
    const leads = (/** @type {Cell} */ to) => !way || Math.sign(to[2] - this.#cellAgo(0)[2]) === way;
    this.play.try((choices) => this.#meant(choices.filter(({ link }) => link && leads(link))));
  }

  /** @param {number} frames The selected piece's own cell so many frames before the last. */
  #cellAgo(frames) {
    const { scene } = this.play.player.view;
    const frame = Math.max(0, scene.lastFrame - frames);
    return scene.pieceCells({ frame, route: 0, searchStage: 0 })[this.play.piece] ?? scene.routes[0].cellAt(frame);
  }

  /** @param {Choice[]} links Of several, the one that is hinted or that does not lead back. */
  #meant(links) {
    const { play } = this;
    const open = links.filter(({ refusal }) => !refusal);
    if (open.length < 2) return open.at(0) ?? links.at(0);
    const onward = open.filter(({ to }) => !play.lastMove?.link || !isSameCell(to, this.#cellAgo(1)));
    const meant = open.find((link) => link === play.hinted) ?? (onward.length === 1 ? onward[0] : undefined);
    if (!meant) play.say(tr("Which way? Pick one below the board."));
    return meant;
  }

  /** @param {Cell} cell */
  #pieceAt(cell) {
    const { scene } = this.play.player.view;
    if (scene.data.pieces.length > 0) return scene.pieceAt(cell, { frame: scene.lastFrame, route: 0, searchStage: 0 });
    return scene.routes.length > 0 && isSameCell(cell, this.#cellAgo(0)) ? 0 : undefined;
  }

  /** @param {Cell | undefined} cell */
  #press(cell) {
    const piece = cell && this.#pieceAt(cell);
    this.#camera = String(this.play.player.view.camera.bounds);
    if (!cell || piece === undefined) return;
    this.#drag = { piece, from: cell, wasSelected: piece === this.play.piece, hasLeft: false };
    this.play.select(piece);
  }

  /** @param {Cell | undefined} cell */
  #move(cell) {
    const [drag, { play }] = [this.#drag, this];
    if (!drag) return;
    drag.hasLeft ||= !isSameCell(cell, drag.from);
    const choice = cell && drag.piece === play.piece ? this.#toward(play.choices, drag.from, cell) : undefined;
    play.target = choice?.refusal ? undefined : choice;
    play.player.view.update({});
  }

  /** @param {Cell | undefined} cell */
  #release(cell) {
    const [drag, { play }] = [this.#drag, this];
    if (!cell || this.#camera !== String(play.player.view.camera.bounds)) return;
    if (!drag) this.#tap(cell);
    else if (!isSameCell(cell, drag.from)) play.try((choices) => this.#toward(choices, drag.from, cell));
    else if (drag.wasSelected && !drag.hasLeft) play.try((choices) => this.#inPlace(choices));
  }

  #endDrag() {
    if (!this.#drag) return;
    this.#drag = this.play.target = undefined;
    this.play.player.view.update({});
  }

  /** @param {Choice[]} choices What a tap on the piece means: a link, or else a wait, unless it may be only to pick it. */
  #inPlace(choices) {
    const links = choices.filter(({ link }) => link);
    return links.length > 0 ? this.#meant(links) : this.play.isInTurn ? undefined : choices.find(isWait);
  }

  /** @param {Cell} cell The nearest part of the selected piece goes there. If all move as one, the nearest piece's. */
  #tap(cell) {
    const { play } = this;
    const { scene } = play.player.view;
    const away = (/** @type {Cell | undefined} */ other) => (other ? this.#distance(other, cell) : Infinity);
    if (!play.isInTurn) {
      const cells = scene.pieceCells({ frame: scene.lastFrame, route: 0, searchStage: 0 });
      play.select((pieces) => pieces.sort((one, other) => away(cells[one]) - away(cells[other]))[0]);
    }
    play.try((choices) => {
      const [part] = play.body(play.piece, this.#cellAgo(0)).sort((one, other) => away(one) - away(other));
      return this.#toward(choices, part, cell);
    });
  }

  /**
   * @param {Cell} one
   * @param {Cell} other
   * @param {Pair} [shift] Is added to the first, in the plane.
   */
  #distance(one, other, [dx, dy] = [0, 0]) {
    const [[x, y], [u, v]] = [one, other].map((cell) => this.play.player.view.scene.grid.center(cell));
    return Math.hypot(x + dx - u, y + dy - v);
  }

  /**
   * The move that brings a part of the selected piece nearest to a cell, if any brings it nearer.
   * @param {Choice[]} choices
   * @param {Cell} part
   * @param {Cell} cell
   * @returns {Choice | undefined}
   */
  #toward(choices, part, cell) {
    const from = this.#cellAgo(0);
    const [[x, y], [u, v]] = [part, from].map((it) => this.play.player.view.scene.grid.center(it));
    const distance = (/** @type {Cell} */ to) => this.#distance(to, cell, [x - u, y - v]);
    const floorsAway = (/** @type {Cell} */ to) => Math.abs(to[2] - cell[2]);
    const isNearer = (/** @type {Cell} */ to) =>
      floorsAway(from) > 0 ? floorsAway(to) < floorsAway(from) : floorsAway(to) === 0 && distance(to) < distance(from);
    const nearer = choices.filter(({ to }) => to && isNearer(to));
    return nearer.sort((one, other) => distance(one.to ?? from) - distance(other.to ?? from))[0];
  }
}
