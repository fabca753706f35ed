// Draws what moves: routes, the marks along them, guards and walkers.

import { STROKE } from "./film.js";

/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Film } from "./film.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Pair, Quad } from "./types.js" */

/**
 * The paths drawn by a time, one for each gait, and the point where they stop.
 * @param {Float64Array} strokes
 * @param {number} time
 * @param {Quad} bounds What lies outside is left out.
 * @param {number} grain Lines are not drawn in pieces shorter than this.
 * @returns {{ paths: Path2D[], head: Pair | undefined }}
 */
function trace(strokes, time, [left, top, right, bottom], grain) {
  /** @type {Path2D[]} */
  const paths = [];
  let [gait, x, y, drawnX, drawnY] = [-1, NaN, NaN, NaN, NaN];
  for (let at = 0; at < strokes.length && strokes[at + 7] < time; at += STROKE) {
    const share = strokes[at + 8] <= time ? 1 : (time - strokes[at + 7]) / (strokes[at + 8] - strokes[at + 7]);
    const mix = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
    const [fromX, fromY] = at === 0 ? [strokes[1], strokes[2]] : [x, y];
    const viaX = mix(strokes[at + 1], strokes[at + 3]);
    const viaY = mix(strokes[at + 2], strokes[at + 4]);
    x = mix(viaX, mix(strokes[at + 3], strokes[at + 5]));
    y = mix(viaY, mix(strokes[at + 4], strokes[at + 6]));
    if (
      Math.max(fromX, x) < left ||
      Math.min(fromX, x) > right ||
      Math.max(fromY, y) < top ||
      Math.min(fromY, y) > bottom
    ) {
      gait = -1;
      continue;
    }
    const path = (paths[strokes[at]] ??= new Path2D());
    if (gait !== strokes[at]) path.moveTo(fromX, fromY);
    else if (Math.abs(x - drawnX) + Math.abs(y - drawnY) < grain) continue;
    if (Math.abs(fromX - strokes[at + 1]) + Math.abs(fromY - strokes[at + 2]) > grain)
      path.lineTo(strokes[at + 1], strokes[at + 2]);
    const bend = Math.abs(viaX * 2 - strokes[at + 1] - x) + Math.abs(viaY * 2 - strokes[at + 2] - y);
    if (bend < grain) path.lineTo(x, y);
    else path.quadraticCurveTo(viaX, viaY, x, y);
    [gait, drawnX, drawnY] = [strokes[at], x, y];
  }
  return { paths, head: Number.isNaN(x) ? undefined : [x, y] };
}

/**
 * Draws the whole view at a time, which is a frame or a point between two.
 * @param {CanvasRenderingContext2D} context
 * @param {{ film: Film, camera: Camera, ground: Ground, brush: Brush }} parts
 * @param {number} time
 */
export function drawScene(context, { film, camera, ground, brush }, time) {
  const { style, pins, beats, guard } = film.data;
  const { left, top, side, ratio } = camera;
  const scale = side / style.unit;
  const bounds = /** @type {Quad} */ (camera.cells.map((edge, index) => (edge + (index < 2 ? -2 : 2)) * style.unit));
  // From afar, a route with very many turns is drawn more coarsely, to keep up with the slider.
  const dense = !ground.detailed && film.routes.some(({ strokes }) => strokes.length > 4000 * STROKE);
  const grain = (dense ? 3.5 * ratio : 1) / scale;
  const boost = Math.max(1, (style.leastPenCell * ratio) / side);
  if (ground.isBare) {
    ground.isBare = false;
    ground.under.setTransform(scale, 0, 0, scale, left, top);
    if (ground.detailed) brush.shape(ground.under, beats);
    ground.under.globalAlpha = 0.25;
    for (const { track, strokes } of film.routes) {
      const { paths } = trace(strokes, Infinity, bounds, grain);
      paths.forEach((path, gait) => brush.stroke(ground.under, path, track.pens[gait][1], boost * 0.7));
    }
  }
  context.drawImage(ground.under.canvas, 0, 0);

  context.setTransform(scale, 0, 0, scale, left, top);
  if (dense) context.lineJoin = "bevel";
  const walkers = film.routes.map(({ track, strokes }) => {
    const { paths, head } = trace(strokes, time, bounds, grain);
    for (const pass of dense ? [1] : [0, 1]) {
      paths.forEach((path, gait) => brush.stroke(context, path, track.pens[gait][pass], dense ? boost * 0.4 : boost));
    }
    return { sprite: track.walker, at: head ?? track.head };
  });
  context.resetTransform();
  if (ground.detailed) context.drawImage(ground.over.canvas, 0, 0);

  const [small, large] = [Math.max(side, 4 * ratio), Math.max(side, style.leastFigure * ratio)];
  /** @type {(sprite: number, x: number, y: number, size: number) => void} */
  const figure = (sprite, x, y, size) => {
    if (x < bounds[0] || y < bounds[1] || x > bounds[2] || y > bounds[3]) return;
    brush.stamp(context, sprite, "over", left + x * scale - size / 2, top + y * scale - size / 2, size);
  };
  for (const [x, y, size, sprite, frame, reach] of pins) {
    if (frame <= Math.round(time) && (ground.detailed || reach !== "near"))
      figure(sprite, x, y, size * (reach === "landmark" ? large : small));
  }
  const [before, now, after] = [Math.floor(time), Math.round(time), Math.ceil(time)].map((frame) =>
    film.guardCells(frame),
  );
  now.forEach((cell, index) => {
    if (!cell) return;
    const [from, to] = [before[index] ?? cell, after[index] ?? cell];
    const [x, y] = [0, 1].map((axis) => (from[axis] + (to[axis] - from[axis]) * (time % 1) + 0.5) * style.unit);
    figure(guard, x, y, small);
  });
  walkers.reverse().forEach(({ sprite, at }) => figure(sprite, at[0], at[1], large));
  ground.axes(context, brush);
}
