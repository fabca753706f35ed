// The tool that sets and clears fences.

import { line } from "./regions.js";
import { sideAt, SideDrag, sidesOf } from "./sides.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Stroke } from "./model.js" */
/** @import { Side } from "./sides.js" */

/** @typedef {{ stroke: Stroke, clears: boolean, sides: Side[], pointer?: SideDrag }} Drag */

export class FenceTool {
  /** @type {Drag | undefined} */
  drag;
  /** @type {Side | undefined} */
  #hovered;
  /** How often the side of the cursor's cell that the keys work on has been turned. */
  #turns = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  get #grid() {
    return this.board.view.scene.grid;
  }

  /**
   * The side of a cell that the keys work on.
   * @param {Cell} cell
   * @returns {Side}
   */
  markedSide(cell) {
    return sidesOf(this.#grid, cell)[this.#turns % this.#grid.sides.length];
  }

  turn() {
    this.#turns++;
    this.#hovered = undefined;
    this.board.view.update({});
  }

  /**
   * @param {Pair} point In the plane.
   * @param {boolean} clears
   */
  pressAt(point, clears) {
    const first = sideAt(this.#grid, point);
    this.drag = first && { stroke: {}, clears, sides: [], pointer: new SideDrag(this.#grid, first, point) };
    this.moveTo(point);
  }

  /** @param {Pair} point */
  moveTo(point) {
    this.drag?.pointer?.moveTo(point);
    if (this.drag?.pointer) this.#cover(this.drag, this.drag.pointer.sides);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} clears
   */
  press(cell, clears) {
    this.#cover((this.drag = { stroke: {}, clears, sides: [] }), [this.markedSide(cell)]);
  }

  /** @param {Cell} cell */
  move(cell) {
    const last = this.drag?.sides.at(-1);
    if (!this.drag || !last) return;
    const more = line(this.#grid, last.cell, cell).map((next) => this.markedSide(next));
    this.#cover(this.drag, [...this.drag.sides, ...more]);
  }

  /** A press that has run along no side is a click on the nearest. */
  release() {
    const { drag } = this;
    if (drag?.pointer && drag.sides.length === 0) this.#cover(drag, [drag.pointer.first]);
    this.drag = undefined;
  }

  /** @param {Pair | undefined} point */
  hover(point) {
    const [old, side] = [this.#hovered, point && sideAt(this.#grid, point)];
    this.#hovered = side;
    if (String(old?.ends) !== String(side?.ends)) this.board.view.update({});
  }

  /**
   * @param {Drag} drag
   * @param {Side[]} sides
   */
  #cover(drag, sides) {
    const { model, view } = this.board;
    const named = (/** @type {Side[]} */ all) =>
      all.map(({ cell, name }) => /** @type {[Cell, string]} */ ([cell, name]));
    if (String(named(sides)) === String(named(drag.sides))) return;
    drag.sides = sides;
    model.change({ tool: "fence", sides: named(sides), clears: drag.clears }, drag.stroke);
    view.update({});
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera, canvas, state } = this.board.view;
    const aimed = state.cursor ? this.markedSide(state.cursor) : this.#hovered;
    const path = new Path2D();
    for (const { ends } of this.drag?.sides ?? (aimed ? [aimed] : [])) {
      path.moveTo(...camera.toView(ends[0]));
      path.lineTo(...camera.toView(ends[1]));
    }
    // It is wide and pale, so that a fence shows through it.
    const width = Math.max(camera.side * 0.3, 12 * camera.ratio);
    canvas.style.color = "var(--route)";
    context.save();
    Object.assign(context, { strokeStyle: getComputedStyle(canvas).color, lineWidth: width, globalAlpha: 0.45 });
    context.setLineDash([]);
    context.stroke(path);
    context.restore();
  }
}
