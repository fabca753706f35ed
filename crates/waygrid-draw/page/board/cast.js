// Draws the pieces of a team, and the chasers.

import { clamp } from "./dom.js";
import { figureSide } from "./figures.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Cell, Pair, Walk } from "./types.js" */

/**
 * The cell that a piece or chaser is on or comes to at a time, and how far from there it is, in cells.
 * @param {Walk} walk
 * @param {number} time
 * @returns {{ cell: Cell, lag: Pair }}
 */
export function placeOf({ start, legs }, time) {
  let [done, end] = [0, legs.length];
  while (done < end) {
    const middle = (done + end) >> 1;
    if (legs[middle].times[1] <= time + 1e-9) done = middle + 1;
    else end = middle;
  }
  const [from, next] = [legs[done - 1]?.to ?? start, legs.at(done)];
  if (!next || time <= next.times[0]) return { cell: from, lag: [0, 0] };
  const toGo = (next.times[1] - time) / (next.times[1] - next.times[0]);
  if (!next.way) return { cell: toGo > 0.5 ? from : next.to, lag: [0, 0] };
  return { cell: next.to, lag: [-next.way[0] * toGo, -next.way[1] * toGo] };
}

/**
 * A piece that leaves the board shrinks away. A still view has everybody, where they start.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ route: number, time: number, still: boolean, selected?: number }} state
 */
export function drawCast(context, drawing, { route, time, still, selected }) {
  const { scene, camera, painter } = drawing;
  const { pieces, chasers, sprites, style, walkersShare } = scene.data;
  scene.walks({ route }).forEach((walk, index) => {
    const size = walk.left === null || still ? 1 : clamp((walk.left - time) / (1 - walkersShare), 0, 1);
    if (size === 0) return;
    const piece = pieces.at(index);
    const { over } = sprites[(piece ?? chasers[index - pieces.length]).sprite];
    const isBody = piece !== undefined && piece.offsets.length > 1;
    const scale = ((isBody ? camera.side : figureSide(drawing, true)) * size) / style.unit;
    atPlace(context, drawing, { ...placeOf(walk, still ? 0 : time), isBody }, scale, () => {
      over.forEach((shape) => painter.shape(context, shape));
      if (!piece || index !== selected) return;
      painter.stroke(context, new Path2D(piece.halo), { color: style.paper, width: 11, dash: [] });
      painter.stroke(context, new Path2D(piece.halo), { color: style.ink, width: 6, dash: [] });
    });
  });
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
