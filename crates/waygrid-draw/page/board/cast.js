// Draws the pieces of a team, and the chasers.

import { clamp } from "./dom.js";
import { drawFigure, figureSide } from "./figures.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Cell, Pair, Piece } from "./types.js" */

/** One of many walkers is drawn as if a cell had at least this many CSS pixels a side. */
const LEAST_LESSER = 5;

/**
 * A piece that leaves the board shrinks away. A still view has everybody, where they start. The selected piece is on top.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ route: number, time: number, still: boolean, selected?: number }} state
 */
export function drawCast(context, drawing, { route, time, still, selected }) {
  const { scene, camera, painter } = drawing;
  const { pieces, chasers, sprites, style, leavingShare } = scene.data;
  const walks = scene.walks({ route });
  const sizeOf = (/** @type {number} */ index) => (still ? 1 : clamp((walks.left[index] - time) / leavingShare, 0, 1));
  const drawLesser = lesserDrawer(context, drawing);
  /** @type {number[]} */
  const inFull = [];
  for (let index = 0; index < walks.length; index++) {
    const piece = pieces.at(index);
    if (sizeOf(index) === 0 || (piece && index === selected)) continue;
    if (piece?.isLesser && piece.offsets.length === 1)
      drawLesser(piece, walks.place(index, still ? 0 : time), sizeOf(index));
    else inFull.push(index);
  }
  if (selected !== undefined && selected < pieces.length && sizeOf(selected) > 0) inFull.push(selected);
  for (const index of inFull) {
    const piece = pieces.at(index);
    const { over } = sprites[(piece ?? chasers[index - pieces.length]).sprite];
    const isBody = piece !== undefined && piece.offsets.length > 1;
    const scale = ((isBody ? camera.side : figureSide(drawing, true)) * sizeOf(index)) / style.unit;
    atPlace(context, drawing, { ...walks.place(index, still ? 0 : time), isBody }, scale, () => {
      over.forEach((shape) => painter.shape(context, shape));
      if (!piece) return;
      if (piece.ink !== null) writeLabel(context, drawing, piece, [style.unit / 2, style.unit / 2], style.unit);
      if (index !== selected) return;
      painter.stroke(context, new Path2D(piece.halo), { color: style.paper, width: 11, dash: [] });
      painter.stroke(context, new Path2D(piece.halo), { color: style.ink, width: 6, dash: [] });
    });
  }
}

/**
 * Gives a function that draws one of many walkers. It copies a ready image to whole pixels, which is quick.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @returns {(piece: Piece, place: { cell: Cell, lag: Pair }, size: number) => void}
 */
function lesserDrawer(context, drawing) {
  const { camera, scene } = drawing;
  const { grid } = scene;
  const whole = Math.max(camera.side * grid.spriteSize, LEAST_LESSER * camera.ratio);
  return (piece, { cell, lag }, size) => {
    const point = grid.center(cell);
    for (let axis = 0; axis < 2; axis++) {
      point[axis] += lag[axis];
      if (!grid.wrap[axis]) continue;
      // Until it is over the edge, it is on the side that it comes from.
      const lap = grid.size[axis] * grid.pitch[axis];
      const inside = point[axis] - grid.floors[cell[2]].origin[axis];
      if (inside < 0 || inside > grid.floorSize[axis]) point[axis] -= Math.floor(inside / lap) * lap;
    }
    const side = Math.max(1, Math.round(whole * size));
    const [x, y] = camera.toView(point).map((at) => Math.round(at - side / 2) + side / 2);
    const isInView = drawFigure(context, drawing, piece.sprite, [x, y], side);
    if (isInView && labelSize(piece, side) >= scene.data.style.leastText * camera.ratio) {
      writeLabel(context, drawing, piece, [x, y], side);
    }
  };
}

/**
 * @param {Piece} piece
 * @param {number} side
 * @returns {number}
 */
function labelSize({ label }, side) {
  return side * Math.min(0.44, 1.23 / label.length);
}

/**
 * Writes the label of a walker that shares its sprite.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Pair} middle
 * @param {number} side
 */
function writeLabel(context, { painter }, piece, [x, y], side) {
  if (piece.ink === null) return;
  const size = Math.round(labelSize(piece, side));
  const font = `bold ${size}px ${painter.fonts}`;
  Object.assign(context, { font, textAlign: "center", fillStyle: painter.css[piece.ink] });
  context.fillText(piece.label, x, y + size * 0.36);
}

/**
 * Has a sprite drawn at a place, and again on the other side of an edge that wraps if it may lie across that.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ cell: Cell, lag: Pair, isBody: boolean }} place
 * @param {number} scale Pixels to a unit.
 * @param {() => void} draw
 */
function atPlace(context, { scene: { grid, data }, camera }, { cell, lag, isBody }, scale, draw) {
  const [[x, y], { origin }] = [grid.center(cell), grid.floors[cell[2]]];
  const fromCorner = [x, y].map((at, axis) => at + lag[axis] - origin[axis]);
  const goesOut = fromCorner.some((at, axis) => at < 0.49 || at > grid.floorSize[axis] - 0.49);
  const isAcross = grid.wrap.includes(true) && (isBody || goesOut);
  const [across, down] = lag.map((by, axis) => {
    const lap = grid.size[axis] * grid.pitch[axis];
    return isAcross && grid.wrap[axis] ? [0, -lap, lap].map((laps) => (by % lap) + laps) : [by];
  });
  context.save();
  if (isAcross) {
    const [[left, top], [width, height]] = [camera.toView(origin), grid.floorSize];
    const bounds = new Path2D();
    bounds.rect(left, top, width * camera.side, height * camera.side);
    context.clip(bounds);
  }
  for (const dy of down) {
    for (const dx of across) {
      const [left, top] = camera.toView([x + dx, y + dy]).map((at) => at - (scale * data.style.unit) / 2);
      context.setTransform(scale, 0, 0, scale, left, top);
      draw();
    }
  }
  context.restore();
}
