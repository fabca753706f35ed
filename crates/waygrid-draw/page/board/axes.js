// Labels the columns, rows and floors.

/** @import { Drawing } from "./cells.js" */

/**
 * Draws each floor's labels beside it, or along the edge of the view where the floor runs past that.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 */
export function drawAxes(context, { scene, camera, painter }) {
  const { axes, floors, floorSize, pitch } = scene.grid;
  const { style } = scene.data;
  const { side, ratio, width, height } = camera;
  const font = `${11 * ratio}px ${painter.fonts}`;
  context.font = font;
  context.textBaseline = "middle";
  const corner = `${axes.names[1]} \\ ${axes.names[0]}`;
  const room = (/** @type {string[]} */ labels) =>
    Math.max(...labels.map((label) => context.measureText(label ?? "").width)) + 12 * ratio;
  const gutter = room([corner, axes.down[0], axes.down[1], axes.down[axes.down.length - 1]]);
  const header = (floors[0].name ? 40 : 22) * ratio;
  context.fillStyle = painter.css[style.paper];
  if (camera.left < gutter) context.fillRect(0, 0, gutter, height);
  if (camera.top < header) context.fillRect(0, 0, width, header);
  const gap = floors.length < 2 ? 0 : side * Math.max(...floors[1].origin.map((at, axis) => at - floorSize[axis]));

  for (const { z, range } of scene.grid.cellsIn(camera.bounds)) {
    const { origin, name } = floors[z];
    const [left, top] = camera.toView(origin);
    const [x, y] = [Math.max(left, gutter), Math.max(top, header)];
    if (left + floorSize[0] * side < x + 30 * ratio && left < x) continue;
    if (top + floorSize[1] * side < y + 20 * ratio && top < y) continue;
    // Between floors, labels are drawn only where they fit.
    const hasRows = origin[0] === 0 || gap >= gutter;
    const hasColumns = origin[1] === 0 || gap >= header;
    if (name && (hasColumns || gap >= 14 * ratio)) {
      context.font = `bold ${13 * ratio}px ${painter.fonts}`;
      context.fillStyle = painter.css[style.ink];
      context.textAlign = "left";
      context.fillText(name, x, y - (hasColumns ? 29 : 8) * ratio, Math.max(floorSize[0] * side + gap - 4 * ratio, 1));
    }
    context.font = font;
    context.fillStyle = painter.css[style.muted];
    context.textAlign = "right";
    if (hasRows && hasColumns) context.fillText(corner, x - 7 * ratio, y - 11 * ratio);
    const rowHeight = side * pitch[1];
    const rows = spaced(axes.down, range[1], range[3], rowHeight < 17 * ratio ? (40 * ratio) / rowHeight : 0);
    for (const row of hasRows ? rows : []) {
      const [, middle] = camera.toView(scene.grid.center([0, row, z]));
      if (middle > y) context.fillText(axes.down[row], x - 7 * ratio, middle);
    }
    context.textAlign = "center";
    const needed = room([range[0], range[0] + 1, range[2] - 1].map((column) => axes.across[column]));
    const columnWidth = side * pitch[0];
    const columns = spaced(
      axes.across,
      range[0],
      range[2],
      columnWidth < needed ? (needed + 20 * ratio) / columnWidth : 0,
    );
    for (const column of hasColumns ? columns : []) {
      const [middle] = camera.toView(scene.grid.center([column, 0, z]));
      if (middle > x) context.fillText(axes.across[column], middle, y - 11 * ratio);
    }
  }
}

/**
 * The indices from `first` up to `end` to label: at least `gap` apart, and at round numbers.
 * @param {string[]} labels
 * @param {number} first
 * @param {number} end
 * @param {number} gap
 * @returns {number[]}
 */
function spaced(labels, first, end, gap) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(gap)));
  const every = power * ([1, 2, 5].find((lead) => lead * power >= gap) ?? 10);
  const pace = Number(labels[1]) - Number(labels[0]) || 1;
  const skip = ((-Math.round(Number(labels[first]) / pace) % every) + every) % every;
  return Array.from(
    { length: Math.max(0, Math.ceil((end - first - skip) / every)) },
    (_, index) => first + skip + index * every,
  );
}
