// Draws the routes of a crowd's walkers, and the goal of the one that is followed.

import { drawFigure, figureSide } from "./figures.js";

/** @import { Drawing } from "./cells.js" */
/** @import { Pair } from "./types.js" */

/**
 * Draws the route of the selected walker, or else those of a small crowd, strongly as far as each has come.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {{ time: number, still: boolean, selected?: number }} state
 */
export function drawCrowdRoutes(context, drawing, { time, still, selected }) {
  const { scene, camera, painter } = drawing;
  const { crowd, pieces, style } = scene.data;
  if (!crowd?.hasPlan) return;
  const walks = scene.walks({ route: 0 });
  const traced = selected !== undefined && selected < pieces.length ? [selected] : crowd.traced;
  const scale =
    (Math.max(camera.side, style.leastPenCell * camera.ratio) / style.unit) * (traced.length > 1 ? 0.7 : 1.5);
  context.save();
  traced.forEach((walker, index) => {
    // Lines that share a way lie side by side.
    const shift = ((index % 4) - (Math.min(traced.length, 4) - 1) / 2) * 0.14;
    const [first, last] = [walks.firsts[walker], walks.firsts[walker + 1] - 1];
    const now = still ? last : walks.stopBy(walker, time);
    for (const [from, to, opacity] of [
      [now, last, traced.length > 1 ? 0.3 : 0.55],
      [first, now, 1],
    ]) {
      const { steps, jumps } = routePaths(drawing, from, to, shift);
      const color = pieces[walker].isLesser ? crowd.pens.step.color : pieces[walker].hue;
      context.globalAlpha = opacity;
      painter.stroke(context, steps, { ...crowd.pens.step, color: style.paper }, scale * 1.55);
      painter.stroke(context, steps, { ...crowd.pens.step, color }, scale);
      painter.stroke(context, jumps, { ...crowd.pens.jump, color }, scale);
    }
  });
  context.restore();
}

/**
 * The legs between two stops of a walk, in the view. One that wraps goes out at one edge and comes in at the other.
 * @param {Drawing} drawing
 * @param {number} first
 * @param {number} last
 * @param {number} shift In cells.
 * @returns {{ steps: Path2D, jumps: Path2D }}
 */
function routePaths({ scene, camera }, first, last, shift) {
  const [walks, { grid }, steps, jumps] = [scene.walks({ route: 0 }), scene, new Path2D(), new Path2D()];
  /** @type {(path: Path2D, from: Pair, by: Pair, share: number) => void} */
  const line = (path, [x, y], by, share) => {
    path.moveTo(...camera.toView([x + shift, y + shift]));
    path.lineTo(...camera.toView([x + shift + by[0] * share, y + shift + by[1] * share]));
  };
  for (let stop = first + 1; stop <= last; stop++) {
    const [start, end] = [walks.cell(stop - 1), walks.cell(stop)];
    const [from, to, { way }] = [grid.center(start), grid.center(end), walks.kinds[walks.kindOf[stop]]];
    if (!way) {
      line(jumps, from, [to[0] - from[0], to[1] - from[1]], 1);
    } else if (Math.hypot(from[0] + way[0] - to[0], from[1] + way[1] - to[1]) < 0.01) {
      line(steps, from, way, 1);
    } else {
      const { origin } = grid.floors[end[2]];
      const toEdge = (/** @type {Pair} */ point, /** @type {number} */ sign) =>
        Math.min(
          1,
          ...way.map((by, axis) => {
            const at = point[axis] - origin[axis];
            return (by * sign < 0 ? at : grid.floorSize[axis] - at) / Math.abs(by);
          }),
        );
      line(steps, from, way, toEdge(from, 1));
      line(steps, to, way, -toEdge(to, -1));
    }
  }
  return { steps, jumps };
}

/**
 * Flags the goal of a selected walker whose own mark there is one of many.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {number | undefined} selected
 */
export function drawSelectedGoal(context, drawing, selected = -1) {
  const { scene, camera } = drawing;
  const { crowd, pieces } = scene.data;
  if (!crowd || !pieces[selected]?.isLesser) return;
  for (const cell of crowd.goals[selected]) {
    drawFigure(context, drawing, crowd.goal, camera.toView(scene.grid.center(cell)), figureSide(drawing, true));
  }
}
