// Places, moves, shapes and removes pieces, their goals and chasers, and knows which of them is selected.

import { find, tr } from "../../waygrid-draw/page/board/dom.js";
import { ring, rings } from "./board.js";
import { isSameCell, line } from "./regions.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Stroke } from "./model.js" */
/** @import { Tool } from "./tools.js" */
/** @import { Change } from "./types.js" */

/**
 * A piece is known by its index, which is infinite for the newest. A chaser is known by its cell, as those that are
 * drawn on the map change their order when they move.
 * @typedef {{ piece: number } | { chaser: Cell }} Selected
 */
/** @typedef {(cell: Cell, last: Cell) => Change | undefined} Changer What a drag has done once it is on a cell. */

/** @type {(cells: Cell[], cell: Cell) => boolean} */
const has = (cells, cell) => cells.some((other) => isSameCell(other, cell));
/** @type {(cells: Cell[], from: Cell, to: Cell) => Cell[]} */
const shifted = (cells, from, to) =>
  cells.map(([x, y, z]) => [x + to[0] - from[0], y + to[1] - from[1], z + to[2] - from[2]]);

/**
 * @param {Cell[]} body
 * @returns {string[] | undefined} The two ways along it, if it is a straight line.
 */
function waysAlong(body) {
  const isFlat = (/** @type {number} */ axis) => body.every((cell) => cell[axis] === body[0][axis]);
  return isFlat(0) === isFlat(1) ? undefined : isFlat(1) ? ["east", "west"] : ["north", "south"];
}

/** Fires `change` when the selection, or what is selected, changes. */
export class CastTool extends EventTarget {
  /** @type {{ stroke: Stroke, last: Cell, changer: Changer } | undefined} */
  drag;
  /** Whether the Piece tool adds cells to the selected piece and takes them away, as it does with Shift. */
  isShaping = false;
  /** @type {Selected | undefined} */
  #selected;
  /** @type {Cell | undefined} */
  #newcomer;

  /** @param {Board} board */
  constructor(board) {
    super();
    this.board = board;
    board.model.addEventListener("view", () => this.refresh());
    board.model.addEventListener("travel", () => (this.#newcomer = undefined));
    board.model.addEventListener("document", () => this.select(undefined));
  }

  get #outline() {
    return this.board.model.view?.outline;
  }

  /** The selected piece, with its index. */
  get piece() {
    const [selected, pieces] = [this.#selected, this.#outline?.pieces ?? []];
    if (!selected || !("piece" in selected)) return undefined;
    const index = selected.piece === Infinity ? pieces.length - 1 : selected.piece;
    return pieces[index] && { ...pieces[index], index };
  }

  /** The selected chaser. */
  get chaser() {
    const selected = this.#selected;
    return this.#outline?.chasers.find(({ at }) => selected && "chaser" in selected && isSameCell(at, selected.chaser));
  }

  /** The cell of the walker that was just added to a crowd. The next click places its goal. */
  get newcomer() {
    const isThere = this.board.model.isEditing || isSameCell(this.piece?.at[0], this.#newcomer);
    return isThere ? this.#newcomer : undefined;
  }

  /** Makes the next press an ordinary one. */
  reset() {
    [this.isShaping, this.#newcomer] = [false, undefined];
  }

  /** @param {Selected | undefined} selected */
  select(selected) {
    [this.#selected, this.#newcomer] = [selected, undefined];
    this.isShaping &&= this.piece !== undefined;
    this.refresh();
  }

  refresh() {
    const { view, model, isShown } = this.board;
    if (isShown) view.update({ selected: model.view?.error ? undefined : this.piece?.index });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Tool} tool
   * @returns {string | undefined} If the tool works otherwise for there being pieces.
   */
  help(tool) {
    if (!this.#outline?.pieces.length) return undefined;
    if (tool === "start") return tr("Click to move the selected piece, or else the first.");
    if (tool === "piece" && this.isShaping) return tr("Click or drag to add cells to the piece, or to take them away.");
    if (tool === "piece" && this.board.model.hasCrowd) {
      return this.newcomer
        ? tr("Now click its goal, or press Esc to give it none.")
        : tr("Click to add a walker, then click its goal. Drag either to move it; the right button removes it.");
    }
    if (tool !== "goal") return undefined;
    return this.piece
      ? tr("Click to place the selected piece's goal, or on it to remove it. With Shift, add one.")
      : tr("Click to place the goal of every piece that has none of its own, or on it to remove it.");
  }

  /** @param {Selected} figure */
  remove(figure) {
    this.select(undefined);
    this.board.model.change(
      "piece" in figure ? { tool: "piece", ...figure, at: [] } : { tool: "chaser", from: figure.chaser },
    );
  }

  /**
   * @param {Tool} tool
   * @param {Cell} cell
   * @param {{ erases: boolean, adds: boolean }} how
   * @returns {boolean} Whether the press was for a piece or a chaser.
   */
  press(tool, cell, { erases, adds }) {
    const isOwn = tool === "piece" || tool === "chaser";
    if (!this.#outline) return isOwn;
    const [figure, { piece, newcomer }] = [this.#figureAt(cell), this];
    const isWalkerTool = tool === "piece" && this.board.model.hasCrowd;
    const owner = this.#outline.pieces.findIndex(({ goal }) => has(goal, cell));
    if (erases) {
      if (isOwn && figure) this.remove(figure);
      else if (isWalkerTool && owner >= 0) this.#begin(cell, this.#aimer(owner, cell, true));
      return isOwn;
    }
    if (tool === "piece" && piece && (adds || this.isShaping)) this.#begin(cell, this.#shaper(piece.index, cell));
    else if (newcomer && !isSameCell(cell, newcomer)) this.#begin(cell, this.#sender(newcomer));
    else if (figure && (isOwn || tool === "brush")) this.#begin(cell, this.#mover(figure, cell), false);
    else if (isWalkerTool) this.#begin(cell, this.#adder(cell, owner));
    else if (tool === "piece") this.#begin(cell, this.#drawer(cell));
    else if (tool === "chaser") this.#begin(cell, this.#mover(undefined, cell));
    else if (tool === "brush" && owner >= 0) this.#begin(cell, this.#aimer(owner, cell, true), false);
    else if (tool === "goal" && piece) this.#begin(cell, this.#aimer(piece.index, cell, adds));
    else if (tool === "start" && this.#outline.pieces.length > 0) {
      const index = piece?.index ?? 0;
      this.#begin(cell, this.#mover({ piece: index }, this.#outline.pieces[index].at[0] ?? cell));
    } else return false;
    return true;
  }

  /** @param {Cell} cell */
  move(cell) {
    if (this.drag && !isSameCell(cell, this.drag.last)) this.#extend(cell);
  }

  /**
   * @param {Cell} cell
   * @returns {Selected | undefined}
   */
  #figureAt(cell) {
    const { pieces = [], chasers = [] } = this.#outline ?? {};
    const piece = pieces.findLastIndex(({ at }) => has(at, cell));
    return piece >= 0 ? { piece } : chasers.some(({ at }) => isSameCell(at, cell)) ? { chaser: cell } : undefined;
  }

  /**
   * @param {Cell} cell
   * @param {Changer} changer
   * @param {boolean} [actsAtOnce]
   */
  #begin(cell, changer, actsAtOnce = true) {
    this.drag = { stroke: {}, last: cell, changer };
    if (actsAtOnce) this.#extend(cell);
  }

  /** @param {Cell} cell */
  #extend(cell) {
    if (!this.drag) return;
    const change = this.drag.changer(cell, this.drag.last);
    this.drag.last = cell;
    if (change) this.board.model.change(change, this.drag.stroke);
  }

  /**
   * Draws a new piece, whose body is the cells that are dragged over. Going back takes them off again.
   * @param {Cell} first
   * @returns {Changer}
   */
  #drawer(first) {
    const start = this.#outline?.start.findIndex((cell) => isSameCell(cell, first)) ?? -1;
    const at = [first];
    this.select({ piece: start < 0 ? Infinity : start });
    return (cell, last) => {
      for (const next of cell[2] === first[2] ? line(this.board.view.scene.grid, last, cell) : []) {
        if (isSameCell(next, at.at(-2))) at.pop();
        else if (!has(at, next)) at.push(next);
      }
      return {
        tool: "piece",
        at: [...at],
        steps: find("slides", HTMLInputElement).checked ? waysAlong(at) : undefined,
      };
    };
  }

  /**
   * Adds a walker to a crowd, and a drag moves it. One may start on another's goal, but a drag from there moves that goal.
   * @param {Cell} first
   * @param {number} owner The walker whose goal is there, or -1.
   * @returns {Changer}
   */
  #adder(first, owner) {
    const profile = find("new-profile", HTMLSelectElement).value || undefined;
    const others = this.#outline?.pieces[owner]?.goal.filter((own) => !isSameCell(own, first));
    return (cell, last) => {
      const movesGoal = others && cell !== last;
      this.select({ piece: movesGoal ? owner : Infinity });
      if (movesGoal) return { tool: "piece", piece: owner, goal: [...others, cell] };
      this.#newcomer = cell;
      return { tool: "piece", at: [cell], profile };
    };
  }

  /**
   * Places the goal of a new walker. It is known by its cell, as the engine may not have added it yet.
   * @param {Cell} on
   * @returns {Changer}
   */
  #sender(on) {
    this.select(this.#selected);
    return (cell) => ({ tool: "piece", on, goal: [cell] });
  }

  /**
   * Adds the cells that are dragged over to a piece, or takes them away if the first is its own.
   * @param {number} piece
   * @param {Cell} first
   * @returns {Changer}
   */
  #shaper(piece, first) {
    let at = this.#outline?.pieces[piece].at ?? [];
    const removes = has(at, first);
    return (cell, last) => {
      for (const next of line(this.board.view.scene.grid, last, cell)) {
        if (removes && at.length > 1) at = at.filter((other) => !isSameCell(other, next));
        else if (!removes && !has(at, next)) at = [...at, next];
      }
      return { tool: "piece", piece, at };
    };
  }

  /**
   * Moves a piece or a chaser by the cell that is held; with neither, a new chaser.
   * @param {Selected | undefined} figure
   * @param {Cell} held
   * @returns {Changer}
   */
  #mover(figure, held) {
    this.select(figure);
    if (!figure || "chaser" in figure)
      return (to) => (this.select({ chaser: to }), { tool: "chaser", from: figure?.chaser, to });
    const [body, size] = [this.#outline?.pieces[figure.piece].at ?? [], this.#outline?.settings.size ?? []];
    return (cell) => {
      const at = body.length > 0 ? shifted(body, held, cell) : [cell];
      const isOnMap = at.every((it) => it.every((place, axis) => place >= 0 && place < size[axis]));
      return isOnMap ? { tool: "piece", ...figure, at } : undefined;
    };
  }

  /**
   * Moves a piece's goal. A press on it removes it, and a drag from there moves it.
   * @param {number} piece
   * @param {Cell} first
   * @param {boolean} keepsOthers
   * @returns {Changer}
   */
  #aimer(piece, first, keepsOthers) {
    const { at = [], goal = [] } = this.#outline?.pieces[piece] ?? {};
    const pressed = goal.find((own) => isSameCell(own, first) || (at[0] && has(shifted(at, at[0], own), first)));
    const others = pressed || keepsOthers ? goal.filter((own) => own !== pressed) : [];
    this.select({ piece });
    return (cell, last) => ({ tool: "piece", piece, goal: pressed && cell === last ? others : [...others, cell] });
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { view, model } = this.board;
    const { pieces = [], chasers = [] } = (model.view?.error && this.#outline) || {};
    // While the text has a mistake, the scene does not show where these are now.
    const bodies = pieces.flatMap(({ at }) => at);
    if (bodies.length > 0) rings(context, view, bodies, "route", 0.3);
    for (const { at } of chasers) ring(context, view, at, "alarm", 0.3);
    if (this.chaser) ring(context, view, this.chaser.at, "route", 0.5);
  }
}
