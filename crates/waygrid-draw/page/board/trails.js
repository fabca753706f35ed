// Draws the lines of routes.

import { isDetailed } from "./cells.js";
import { STROKE } from "./route.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Route } from "./route.js" */
/** @import { Pair, Quad } from "./types.js" */

/** From afar, a route with more strokes than this is drawn coarsely, to keep up with the slider. */
const MANY_STROKES = 4000;

/**
 * The paths drawn by a time, one for each kind of stroke, and the point where they stop.
 * @param {Float64Array} strokes
 * @param {number} time
 * @param {Quad} bounds What lies outside is left out.
 * @param {number} grain Lines are not drawn in pieces shorter than this.
 * @returns {{ paths: Path2D[], head: Pair | undefined }}
 */
function trace(strokes, time, [left, top, right, bottom], grain) {
  /** @type {Path2D[]} */
  const paths = [];
  let [kind, x, y, drawnX, drawnY] = [-1, NaN, NaN, NaN, NaN];
  for (let at = 0; at < strokes.length && strokes[at + 8] < time; at += STROKE) {
    const share = strokes[at + 9] <= time ? 1 : (time - strokes[at + 8]) / (strokes[at + 9] - strokes[at + 8]);
    const mix = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
    const [startX, startY] = [strokes[at + 2], strokes[at + 3]];
    if (strokes[at + 1]) [kind, x, y] = [-1, startX, startY];
    const [fromX, fromY] = [x, y];
    const [viaX, viaY] = [mix(startX, strokes[at + 4]), mix(startY, strokes[at + 5])];
    x = mix(viaX, mix(strokes[at + 4], strokes[at + 6]));
    y = mix(viaY, mix(strokes[at + 5], strokes[at + 7]));
    if (
      Math.max(fromX, x) < left ||
      Math.min(fromX, x) > right ||
      Math.max(fromY, y) < top ||
      Math.min(fromY, y) > bottom
    ) {
      kind = -1;
      continue;
    }
    const path = (paths[strokes[at]] ??= new Path2D());
    if (kind !== strokes[at]) path.moveTo(fromX, fromY);
    else if (Math.abs(x - drawnX) + Math.abs(y - drawnY) < grain) continue;
    if (Math.abs(fromX - startX) + Math.abs(fromY - startY) > grain) path.lineTo(startX, startY);
    const bend = Math.abs(viaX * 2 - startX - x) + Math.abs(viaY * 2 - startY - y);
    if (bend < grain) path.lineTo(x, y);
    else path.quadraticCurveTo(viaX, viaY, x, y);
    [kind, drawnX, drawnY] = [strokes[at], x, y];
  }
  return { paths, head: Number.isNaN(x) ? undefined : [x, y] };
}

/**
 * Makes a context draw in the units of paths.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 */
export function usePathUnits(context, { scene, camera }) {
  const scale = camera.side / scene.data.style.unit;
  context.setTransform(scale, 0, 0, scale, camera.left, camera.top);
}

/**
 * Draws a route as far as it has come at a time. An infinite time draws all of it paler, as the way still to go.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Route} route
 * @param {number} time
 * @returns {Pair} Where the line of a walker that is in no team stops, in cells.
 */
export function drawTrail(context, drawing, { track, trails }, time) {
  const { unit } = drawing.scene.data.style;
  const [x, y] = trails.map((trail) => drawLine(context, drawing, trail, time)).at(-1) ?? track.head;
  return [x / unit, y / unit];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {Route["trails"][number]} trail
 * @param {number} time
 * @returns {Pair | undefined} Where it stops, if it has begun.
 */
function drawLine(context, drawing, { pens, strokes }, time) {
  const { scene, camera, painter } = drawing;
  const { unit, leastPenCell } = scene.data.style;
  const detailed = isDetailed(drawing);
  const coarse = !detailed && strokes.length > MANY_STROKES * STROKE;
  const bounds = /** @type {Quad} */ (camera.bounds.map((edge, index) => (edge + (index < 2 ? -3 : 3)) * unit));
  const { paths, head } = trace(strokes, time, bounds, ((coarse ? 3.5 * camera.ratio : 1) * unit) / camera.side);
  const thickness = Math.max(1, (leastPenCell * camera.ratio) / camera.side);
  context.save();
  usePathUnits(context, drawing);
  if (coarse) context.lineJoin = "bevel";
  /** @type {(pen: 0 | 1, scale: number) => void} */
  const stroke = (pen, scale) => paths.forEach((path, kind) => painter.stroke(context, path, pens[kind][pen], scale));
  if (time < Infinity) {
    // From afar both parts of the route are thin, so the part that has been played is widened to stand out.
    const scale = thickness * (detailed || coarse ? 1 : 1.8);
    if (!coarse) stroke(0, scale);
    stroke(1, scale);
  } else {
    const near = thickness === 1;
    if (!near && !coarse) stroke(0, thickness * 1.4);
    context.globalAlpha = near ? 0.3 : 0.65;
    stroke(1, thickness * (near || coarse ? 0.7 : 1.2));
  }
  context.restore();
  return head;
}
