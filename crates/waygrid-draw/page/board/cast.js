// Draws the pieces of a team, and the chasers.

import { isDetailed } from "./cells.js";
import { clamp } from "./dom.js";
import { figureSide } from "./figures.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Cell, Pair, Piece, Shape } from "./types.js" */

/** The least side in CSS pixels of one of dozens of walkers, and of one of hundreds. */
const [LEAST_SMALL, LEAST_SPECK] = [12, 2];

/**
 * A piece that leaves the board shrinks away. A still view has everybody, where they start. The selected piece is on
 * top, and from afar the many others of a crowd are paler while it is followed.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ route: number, time: number, still: boolean, selected?: number }} state
 */
export function drawCast(context, drawing, { route, time, still, selected = -1 }) {
  const { scene, camera, painter } = drawing;
  const { pieces, chasers, sprites, style, leavingShare } = scene.data;
  const [walks, drawLesser] = [scene.walks({ route }), lesserDrawer(context, drawing)];
  const sizeOf = (/** @type {number} */ index) => (still ? 1 : clamp((walks.left[index] - time) / leavingShare, 0, 1));
  /** @type {number[]} */
  const inFull = [];
  context.globalAlpha = pieces[selected] && !still && !isDetailed(drawing) ? 0.5 : 1;
  for (let index = 0; index < walks.length; index++) {
    const piece = pieces.at(index);
    const size = sizeOf(index);
    if (size === 0 || (piece && index === selected)) continue;
    if (piece?.isLesser && piece.offsets.length === 1) drawLesser(piece, walks.place(index, still ? 0 : time), size);
    else inFull.push(index);
  }
  context.globalAlpha = 1;
  if (pieces[selected] && sizeOf(selected) > 0) inFull.push(selected);
  for (const index of inFull) {
    const piece = pieces.at(index);
    const { over } = sprites[(piece ?? chasers[index - pieces.length]).sprite];
    const isBody = piece !== undefined && piece.offsets.length > 1;
    const side = isBody ? camera.side : figureSide(drawing, true) * (piece?.isLesser ? 1.4 : 1);
    atPlace(
      context,
      drawing,
      { ...walks.place(index, still ? 0 : time), isBody },
      (side * sizeOf(index)) / style.unit,
      () => {
        [...over, ...(piece ? labelOf(piece) : [])].forEach((shape) => painter.shape(context, shape));
        if (!piece || index !== selected) return;
        painter.stroke(context, new Path2D(piece.halo), { color: style.paper, width: 11, dash: [] });
        painter.stroke(context, new Path2D(piece.halo), { color: style.ink, width: 6, dash: [] });
      },
    );
  }
}

/**
 * Gives a function that draws one of many walkers on whole pixels, which is quick: as a ready image, or from afar as a
 * square.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @returns {(piece: Piece, place: { cell: Cell, lag: Pair }, size: number) => void}
 */
function lesserDrawer(context, drawing) {
  const { camera, painter, scene } = drawing;
  const [{ grid }, { left, top, side: cellSide, ratio }, isNear] = [scene, camera, isDetailed(drawing)];
  const imageSide = Math.max(cellSide * grid.spriteSize, LEAST_SMALL * ratio);
  const squareSide = Math.max(cellSide - Number(cellSide >= 5), LEAST_SPECK * ratio);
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
    const isSquare = piece.ink !== null && !isNear;
    const side = Math.max(1, Math.round((isSquare ? squareSide : imageSide) * size));
    const x = Math.round(left + point[0] * cellSide - side / 2);
    const y = Math.round(top + point[1] * cellSide - side / 2);
    if (x < -side || y < -side || x > camera.width || y > camera.height) return;
    if (isSquare) {
      context.fillStyle = painter.css[piece.color];
      context.fillRect(x, y, side, side);
    } else {
      painter.stamp(
        context,
        piece.sprite,
        "over",
        x,
        y,
        side,
        side > 2.4 * scene.data.style.leastText ? labelOf(piece) : [],
      );
    }
  };
}

/**
 * The label of a walker that shares its sprite.
 * @param {Piece} piece
 * @returns {(Shape & { kind: "text" })[]}
 */
function labelOf({ label: text, ink }) {
  const size = Math.min(44, 112 / text.length);
  return ink === null
    ? []
    : [{ kind: "text", text, x: 50, y: 50 + size * 0.36, size, bold: true, align: "center", color: ink }];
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
