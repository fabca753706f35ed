// Draws the fences in view.

/** @import { Drawing } from "./cells.js" */

/**
 * Whether cells are large enough for lines between them. If not, fences tint their cells.
 * @param {Drawing} drawing
 * @returns {boolean}
 */
export function hasRoomForFences({ scene, camera }) {
  return camera.side >= scene.data.style.leastFenced && scene.grid.stride === 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {import("./scene.js").Selection} selection
 */
export function drawFences(context, drawing, selection) {
  const { scene, camera, painter } = drawing;
  const { fences, style } = scene.data;
  if (!fences || !hasRoomForFences(drawing)) return;
  const width = Math.max(1, Math.round((camera.side * style.fence.width) / style.unit));
  // Lines through the middle of pixels stay sharp.
  const nudge = (width % 2) / 2;
  const ends = scene.grid.sides.map(({ ends }) => ends.flat().map((at) => at * camera.side + nudge));
  /** @type {(z: number, range: number[], y: number, onHeat: boolean) => void} */
  const drawRow = (z, range, y, onHeat) => {
    const path = new Path2D();
    for (let x = range[0]; x < range[2]; x++) {
      const index = scene.grid.index([x, y, z]);
      const { sides } = fences.kinds[fences.ids[index]];
      if (sides.length === 0 || scene.hasHeat(index, selection) !== onHeat) continue;
      const [left, top] = camera.toView(scene.grid.center([x, y, z]));
      for (const side of sides) {
        path.moveTo(left + ends[side][0], top + ends[side][1]);
        path.lineTo(left + ends[side][2], top + ends[side][3]);
      }
    }
    // A heat map is light in the dark theme too.
    painter.stroke(context, path, { color: onHeat ? style.rampInk : style.fence.color, width, dash: [] });
  };
  for (const onHeat of [true, false]) {
    for (const { z, range } of scene.grid.cellsIn(camera.bounds)) {
      // A path for each row is quicker to stroke than one for all.
      for (let y = range[1]; y < range[3]; y++) drawRow(z, range, y, onHeat);
    }
  }
}
