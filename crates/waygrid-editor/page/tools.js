// Turns presses, drags and keys on the board into changes.

import { tr } from "../../waygrid-draw/page/board/dom.js";
import { outlineCell } from "../../waygrid-draw/page/board/cells.js";
import { ring } from "./board.js";
import { CastTool } from "./cast-tool.js";
import { FenceTool } from "./fence-tool.js";
import { isSameCell, line } from "./regions.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Stroke } from "./model.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Brush } from "./types.js" */

/** @typedef {"brush" | "rectangle" | "fill" | "fence" | "start" | "goal" | "piece" | "chaser" | "patrol" | "pan"} Tool */

/**
 * @typedef {object} Drag
 * @property {Tool} tool
 * @property {Stroke} stroke
 * @property {Brush} brush
 * @property {Cell} first
 * @property {Cell} last
 * @property {Map<string, Cell>} cells What it has painted; or the starts or goals that stay.
 */

/** @type {() => Record<Tool, string>} */
const helps = () => ({
  brush: tr("Drag to paint, and with the right button to erase. Drag the start or goal to move it."),
  rectangle: tr("Drag from corner to corner."),
  fill: tr("Click to fill an area of one tile."),
  fence: tr("Click a side of a cell, or drag along the sides. Begin on a fence to clear fences."),
  start: tr("Click to move the start. With Shift, add or remove one."),
  goal: tr("Click to move the goal. With Shift, add or remove one."),
  piece: tr("Click or drag to add a piece. Drag a piece to move it; the right button removes it."),
  chaser: tr("Click to add a chaser. Drag a chaser to move it; the right button removes it."),
  patrol: tr("Click each corner of the way. Click the last again to finish, or the first to close a loop."),
  pan: tr("Drag to move the map. The wheel or two fingers do that with any tool."),
});

const keyed = (/** @type {Cell[]} */ cells) => new Map(cells.map((cell) => [String(cell), cell]));

/** Fires `change` when the tool changes. */
export class Tools extends EventTarget {
  /** @type {Tool} */
  tool = "brush";
  /** @type {Drag | undefined} */
  #drag;
  /** @type {Cell[]} Of the patrol that is being drawn. */
  #waypoints = [];
  /** @type {Cell | undefined} */
  #hovered;

  /**
   * @param {Board} board
   * @param {Palette} palette
   */
  constructor(board, palette) {
    super();
    this.board = board;
    this.palette = palette;
    this.fences = new FenceTool(board);
    this.cast = new CastTool(board);
    const { view } = board;
    const cellOf = (/** @type {PointerEvent} */ event) => view.cellAt(view.pointOf(event));
    const pointOf = (/** @type {PointerEvent} */ event) => view.camera.toPlane(view.pointOf(event));
    view.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    view.canvas.addEventListener("pointerdown", (event) => {
      const cell = cellOf(event);
      // A second finger means a pinch, so the first was not painting.
      if (!event.isPrimary) return this.#abandonDrag();
      if (!board.isShown || this.pans(event)) return;
      if (this.tool === "fence" && !event.altKey) return this.fences.pressAt(pointOf(event), event.button === 2);
      if (!cell) return;
      if (event.altKey) palette.pickCharacter([...(this.#outline?.floors[cell[2]]?.[cell[1]] ?? "")][cell[0]]);
      else this.press(cell, { erases: event.button === 2, adds: event.shiftKey });
    });
    view.canvas.addEventListener("pointermove", (event) => {
      if (this.tool === "fence" && board.isShown && event.isPrimary) {
        if (event.buttons) this.fences.moveTo(pointOf(event));
        return this.fences.hover(event.pointerType === "touch" ? undefined : pointOf(event));
      }
      const [cell, drag] = [cellOf(event), this.#drag];
      const isPastEdge = drag?.tool === "rectangle" && cell?.[2] !== drag.first[2];
      const to = isPastEdge ? view.scene.grid.cellNear(pointOf(event), drag.first[2]) : cell;
      if (to && event.isPrimary && event.buttons) this.move(to);
      if (!isSameCell(cell, this.#hovered)) this.#hover(event.pointerType === "touch" ? undefined : cell);
    });
    view.canvas.addEventListener("pointerleave", () => (this.fences.hover(undefined), this.#hover(undefined)));
    view.canvas.addEventListener("lostpointercapture", () => this.release());
    board.model.addEventListener(
      "document",
      () => ((this.#waypoints = []), (this.fences.drag = undefined), this.release()),
    );
  }

  get help() {
    return this.cast.help(this.tool) ?? helps()[this.tool];
  }

  /** What the keys will work on, where that is not the whole of the cursor's cell. */
  get aim() {
    const { cursor } = this.board.view.state;
    return cursor && this.tool === "fence"
      ? tr("{side} side marked", { side: tr(this.fences.markedSide(cursor).name) })
      : undefined;
  }

  get canUndo() {
    return this.#waypoints.length + this.board.model.document.past.length > 0;
  }

  get isDragging() {
    return (this.#drag ?? this.fences.drag ?? this.cast.drag) !== undefined;
  }

  get #outline() {
    return this.board.model.view?.outline;
  }

  /**
   * @param {PointerEvent} press
   * @returns {boolean}
   */
  pans(press) {
    return this.tool === "pan" || press.button === 1;
  }

  /** @param {Tool} tool */
  select(tool) {
    this.finish();
    this.tool = tool;
    this.cast.reset();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Cell} cell
   * @param {{ erases?: boolean, adds?: boolean }} [how]
   */
  press(cell, { erases = false, adds = false } = {}) {
    if (this.tool === "fence") return this.fences.press(cell, erases);
    if (this.tool === "patrol" && !erases) return this.#addWaypoint(cell);
    if (this.cast.press(this.tool, cell, { erases, adds })) return;
    const ends = { start: this.#outline?.start ?? [], goal: this.#outline?.goal ?? [] };
    const isOn = (/** @type {"start" | "goal"} */ end) => ends[end].some((other) => isSameCell(other, cell));
    const grabbed = this.tool === "brush" && !erases ? /** @type {const} */ (["start", "goal"]).find(isOn) : undefined;
    const tool = grabbed ?? (erases && !["rectangle", "fill"].includes(this.tool) ? "brush" : this.tool);
    const brush = erases ? { character: "." } : this.palette.brush;
    const drag = { tool, brush, stroke: {}, first: cell, last: cell, cells: keyed([]) };
    // Pieces need no goal of the level's, so its last may go.
    const mayGo = tool === "goal" && Boolean(this.#outline?.settings.team);
    if ((tool === "start" || tool === "goal") && (adds || grabbed || (mayGo && isOn(tool)))) {
      drag.cells = keyed(ends[tool].filter((other) => !isSameCell(other, cell)));
      if (!grabbed && isOn(tool) && (mayGo || drag.cells.size > 0)) {
        return this.board.model.change({ tool: "place", end: tool, cells: [...drag.cells.values()] });
      }
    }
    this.#drag = drag;
    if (!grabbed) this.#extend(drag, cell);
  }

  /** @param {Cell} cell */
  move(cell) {
    this.fences.move(cell);
    this.cast.move(cell);
    if (this.#drag && this.#drag.tool !== "fill" && !isSameCell(cell, this.#drag.last)) this.#extend(this.#drag, cell);
  }

  release() {
    this.fences.release();
    this.#drag = this.cast.drag = undefined;
    this.board.view.update({});
  }

  /** Ends the drag or the patrol that is under way, and keeps it. */
  finish() {
    this.#finishPatrol();
    this.release();
  }

  /** Takes back the last corner of the patrol that is being drawn, or else the last change. */
  undo() {
    const corner = this.#waypoints.pop();
    this.release();
    if (!corner) this.board.model.travel("back");
  }

  /** Takes back the drag or the patrol that is under way. */
  cancel() {
    this.#waypoints = [];
    this.#abandonDrag();
  }

  #abandonDrag() {
    const drag = this.#drag ?? this.fences.drag ?? this.cast.drag;
    if (drag) this.board.model.abandon(drag.stroke);
    this.fences.drag = undefined;
    this.release();
  }

  /**
   * @param {Drag} drag
   * @param {Cell} cell
   */
  #extend(drag, cell) {
    const { model, view } = this.board;
    const { tool, brush, stroke } = drag;
    if (tool === "start" || tool === "goal") {
      model.change({ tool: "place", end: tool, cells: [...keyed([...drag.cells.values(), cell]).values()] }, stroke);
    } else if (tool === "brush") {
      line(view.scene.grid, drag.last, cell).forEach((next) => drag.cells.set(String(next), next));
      model.change({ tool: "paint", brush, cells: [...drag.cells.values()] }, stroke);
    } else if ((tool === "rectangle" || tool === "fill") && cell[2] === drag.first[2]) {
      model.change({ tool: "paint", brush, cells: [drag.first, cell], region: tool }, stroke);
    }
    drag.last = cell;
    view.update({});
  }

  /** @param {Cell} cell */
  #addWaypoint(cell) {
    const [first, last] = [this.#waypoints.at(0), this.#waypoints.at(-1)];
    if (first && first[2] !== cell[2]) return;
    if (!isSameCell(cell, last)) this.#waypoints.push(cell);
    if (isSameCell(cell, last) || isSameCell(cell, first)) this.#finishPatrol();
    this.board.view.update({});
  }

  #finishPatrol() {
    const cells = this.#waypoints.splice(0);
    // There and back again is what a patrol does anyway.
    if (cells.length === 3 && isSameCell(cells[0], cells[2])) cells.pop();
    if (cells.length > 0) this.board.model.change({ tool: "patrol", cells });
  }

  /** @param {Cell | undefined} cell */
  #hover(cell) {
    this.#hovered = cell;
    if (this.board.isShown) this.board.view.update({});
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    this.cast.draw(context);
    if (this.tool === "fence") return this.fences.draw(context);
    const { view, model } = this.board;
    const { camera, scene, painter } = view;
    const [drag, { look }] = [this.#drag, this.palette];
    if (drag?.tool === "brush" && drag.brush === this.palette.brush && look && model.isChanging) {
      this.board.drawTiles(context, [...drag.cells.values()].slice(-50), look);
    }
    const path = new Path2D();
    const next = [this.#hovered ?? view.state.cursor].filter((cell) => cell !== undefined);
    const shown = next.filter((cell) => cell[2] < scene.grid.floors.length);
    const way = this.cast.newcomer ? [this.cast.newcomer] : this.#waypoints;
    for (const cell of way.length > 0 ? [...way, ...shown] : []) {
      path.lineTo(...camera.toView(scene.grid.center(cell)));
    }
    if (this.tool !== "pan") shown.forEach((cell) => outlineCell(path, view, cell));
    painter.stroke(context, path, { color: scene.data.style.muted, width: 2, dash: [] }, camera.ratio);
    this.#waypoints.forEach((cell) => ring(context, view, cell, "alarm", 0.2));
  }
}
