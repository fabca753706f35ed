// Draws what stands on the board: marks, crates, guards and walkers.

import { isDetailed } from "./cells.js";
import { clamp } from "./dom.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Route } from "./route.js" */
/** @import { Keyframe, Pair } from "./types.js" */

/** A guard that moves further than this in a tick, in cells, jumps. */
const LONGEST_GLIDE = 1.5;

/**
 * The side of a figure in the view. A landmark stays large enough to find however small a cell is.
 * @param {Drawing} drawing
 * @param {boolean} isLandmark
 * @returns {number}
 */
export function figureSide({ scene, camera }, isLandmark) {
  return Math.max(camera.side * scene.grid.spriteSize, (isLandmark ? scene.data.style.leastFigure : 4) * camera.ratio);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {number} sprite
 * @param {Pair} middle In the view.
 * @param {number} side
 */
export function drawFigure(context, { camera, painter }, sprite, [x, y], side) {
  if (x < -side || y < -side || x > camera.width + side || y > camera.height + side) return;
  painter.stamp(context, sprite, "over", x - side / 2, y - side / 2, side);
}

/**
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} share
 * @returns {Pair}
 */
function between([x, y], to, share) {
  return [x + (to[0] - x) * share, y + (to[1] - y) * share];
}

/**
 * Draws the marks that go below the walkers, or those that go over them.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {number} frame
 * @param {boolean} onTop
 */
export function drawPins(context, drawing, frame, onTop) {
  const { scene, camera } = drawing;
  const detailed = isDetailed(drawing);
  for (const pin of scene.data.pins) {
    if (pin.onTop !== onTop || pin.frame > frame || (!detailed && pin.reach === "near")) continue;
    const side = figureSide(drawing, pin.reach === "landmark");
    const [x, y] = camera.toView(scene.grid.center(pin.cell));
    drawFigure(context, drawing, pin.sprite, [x + pin.shift[0] * side, y + pin.shift[1] * side], side * pin.size);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Keyframe[][]} crates
 * @param {number} time
 */
export function drawCrates(context, drawing, crates, time) {
  const { scene, camera } = drawing;
  for (const keys of crates) {
    const index = keys.findLastIndex(({ frame }) => frame <= time);
    const [{ cell, sprite }, next] = [keys[index], keys[index + 1]];
    if (sprite === null) continue;
    const share = next ? Math.max(0, time - next.frame + 1) : 0;
    const to = scene.grid.center((next ?? keys[index]).cell);
    const point = between(scene.grid.center(cell), to, next?.glides ? share : Math.round(share));
    drawFigure(context, drawing, sprite, camera.toView(point), figureSide(drawing, false));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {number} time
 */
export function drawGuards(context, drawing, time) {
  const { scene, camera } = drawing;
  const [before, now, after] = [Math.floor, Math.round, Math.ceil].map((whole) => scene.guardCells(whole(time)));
  now.forEach((cell, index) => {
    if (!cell) return;
    const [from, to] = [before, after].map((cells) => scene.grid.center(cells[index] ?? cell));
    const glides = Math.hypot(to[0] - from[0], to[1] - from[1]) < LONGEST_GLIDE;
    const point = glides ? between(from, to, time % 1) : scene.grid.center(cell);
    drawFigure(context, drawing, scene.data.guard, camera.toView(point), figureSide(drawing, false));
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Route} route
 * @param {Pair} point Where the middle of its own cell is.
 * @param {number} frame
 */
export function drawWalker(context, drawing, route, point, frame) {
  drawBody(context, drawing, route, point, route.cellAt(frame)[2]);
  drawFigure(context, drawing, route.track.walker, drawing.camera.toView(point), figureSide(drawing, true));
}

/**
 * The cells that a wide walker covers. What reaches past an edge that wraps is drawn at the opposite one.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Route} route
 * @param {Pair} point
 * @param {number} floor
 */
function drawBody(context, { scene, camera, painter }, { track: { body } }, point, floor) {
  if (!body) return;
  const { floors, size, wrap } = scene.grid;
  const { side } = camera;

  const path = new Path2D();
  const copies = (/** @type {number} */ axis) => (wrap[axis] ? [-size[axis], 0, size[axis]] : [0]);
  for (const dy of copies(1)) {
    for (const dx of copies(0)) {
      const [x, y] = camera.toView([point[0] + dx - 0.44, point[1] + dy - 0.44]);
      path.roundRect(x, y, (body.size - 0.12) * side, (body.size - 0.12) * side, 0.3 * side);
    }
  }
  context.save();
  if (wrap.includes(true)) {
    const bounds = new Path2D();
    bounds.rect(...camera.toView(floors[floor].origin), size[0] * side, size[1] * side);
    context.clip(bounds);
  }
  context.fillStyle = painter.css[body.fill];
  context.fill(path);
  painter.stroke(context, path, body.pen, Math.max(side, scene.data.style.leastPenCell) / scene.data.style.unit);
  context.restore();
}

/**
 * If the walker is out of view, shows it at the edge with an arrow that points its way.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ walker: number, color: number }} track Its sprite and colour.
 * @param {Pair} point
 */
export function drawPointerToWalker(context, drawing, track, point) {
  const { width, height, ratio } = drawing.camera;
  const [x, y] = drawing.camera.toView(point);
  if (x >= 0 && y >= 0 && x <= width && y <= height) return;
  /** @type {Pair} */
  const shown = [clamp(x, 66 * ratio, width - 30 * ratio), clamp(y, 52 * ratio, height - 30 * ratio)];
  context.save();
  context.translate(...shown);
  context.rotate(Math.atan2(y - shown[1], x - shown[0]));
  context.scale(ratio, ratio);
  const arrow = new Path2D("M26 0L14 -8V8Z");
  drawing.painter.stroke(context, arrow, { color: drawing.scene.data.style.paper, width: 4, dash: [] });
  context.fillStyle = drawing.painter.css[track.color];
  context.fill(arrow);
  context.restore();
  drawFigure(context, drawing, track.walker, shown, 34 * ratio);
}
