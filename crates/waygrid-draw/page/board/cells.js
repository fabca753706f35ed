// Draws the cells in view.

import { surface } from "./dom.js";
import { hasRoomForFences } from "./fences.js";

/** @import { Camera } from "./camera.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Scene, SpriteLayer } from "./scene.js" */
/** @import { Cell, Quad } from "./types.js" */
/** @typedef {{ scene: Scene, camera: Camera, painter: Painter }} Drawing What everything is drawn from. */

/**
 * Whether cells are large enough for their symbols.
 * @param {Drawing} drawing
 * @returns {boolean}
 */
export function isDetailed({ scene, camera }) {
  return camera.side >= scene.data.style.leastDetail * camera.ratio && scene.grid.stride === 1;
}

/**
 * Adds the outline of a cell to a path in the view.
 * @param {Path2D} path
 * @param {Drawing} drawing
 * @param {Cell} cell
 * @param {number} [size] In cells.
 */
export function outlineCell(path, { scene, camera }, cell, size = 1) {
  const [x, y] = camera.toView(scene.grid.center(cell));
  const side = camera.side * size;
  // Going round to the first corner again is far quicker than closePath on a long path.
  [...scene.grid.corners, scene.grid.corners[0]].forEach(([dx, dy], corner) =>
    path[corner === 0 ? "moveTo" : "lineTo"](x + dx * side, y + dy * side),
  );
}

/**
 * @param {CanvasRenderingContext2D} under For what lies below routes.
 * @param {CanvasRenderingContext2D} over For what lies above them.
 * @param {Drawing} drawing
 * @param {SpriteLayer[]} layers
 */
export function drawCells(under, over, drawing, layers) {
  const detailed = isDetailed(drawing);
  for (const { z, range } of drawing.scene.grid.cellsIn(drawing.camera.bounds)) {
    if (detailed && drawing.scene.grid.hex) fillHexagons(under, drawing, layers, z, range);
    else fillPixels(under, drawing, layers, z, range);
    if (!detailed) continue;
    if (!drawing.scene.grid.hex) ruleSquares(under, drawing, z, range);
    stampSprites(under, over, drawing, layers, z, range);
  }
}

/**
 * One pixel for every so many cells, in the colour of all their layers.
 * @param {Drawing} drawing
 * @param {SpriteLayer[]} layers
 * @param {number} z
 * @param {Quad} range In pixels of the image.
 * @param {number} every
 * @returns {ImageData}
 */
function groundColors(drawing, layers, z, [left, top, right, bottom], every) {
  const { scene, painter } = drawing;
  const { columns, rows } = scene.grid;
  const image = new ImageData(right - left, bottom - top);
  const bytes = image.data;
  new Uint32Array(bytes.buffer).fill(new Uint32Array(Uint8Array.from(painter.rgba[scene.data.style.floor]).buffer)[0]);
  const look = isDetailed(drawing) ? "ground" : "far";
  const tints = layers.map(({ ids, sprites }) => {
    const colors = new Uint8Array(sprites.length * 4);
    sprites.forEach(
      (sprite, kind) => sprite < 0 || colors.set(painter.rgba[scene.data.sprites[sprite][look]], kind * 4),
    );
    return { ids, colors };
  });
  const { fences, style } = scene.data;
  if (fences && !hasRoomForFences(drawing)) {
    const [red, green, blue] = painter.rgba[style.fence.color];
    const colors = fences.kinds.flatMap(({ sides }) => [red, green, blue, 255 * style.fenceTint * sides.length]);
    tints.push({ ids: fences.ids, colors: Uint8Array.from(colors) });
  }
  for (const { ids, colors } of tints) {
    for (let row = top, to = 0; row < bottom; row++) {
      for (let column = left; column < right; column++, to += 4) {
        const from = ids[(z * rows + row * every) * columns + column * every] * 4;
        const share = colors[from + 3] / 255;
        for (let part = 0; share > 0 && part < 3; part++)
          bytes[to + part] += (colors[from + part] - bytes[to + part]) * share;
      }
    }
  }
  return image;
}

/**
 * One rectangle of colour a cell, or one pixel if cells are smaller.
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {SpriteLayer[]} layers
 * @param {number} z
 * @param {Quad} range
 */
function fillPixels(context, drawing, layers, z, range) {
  const { scene, camera } = drawing;
  const { stride, pitch, half, hex, shiftAxis, floors } = scene.grid;
  const every = Math.max(1, Math.floor(1 / (camera.side * stride)));
  const sampled = /** @type {Quad} */ (
    range.map((edge, index) => (index < 2 ? Math.floor : Math.ceil)(edge / (stride * every)))
  );
  const image = groundColors(drawing, layers, z, sampled, every);
  const pixels = surface(image.width, image.height);
  pixels.putImageData(image, 0, 0);
  const [width, height] = pitch.map((length) => length * camera.side * stride * every);
  const [left, top] = camera
    .toView(floors[z].origin)
    .map((at, axis) => at + (half[axis] - pitch[axis] / 2) * camera.side + sampled[axis] * [width, height][axis]);
  context.imageSmoothingEnabled = width < 2;
  if (!hex || stride * every > 1) {
    context.drawImage(pixels.canvas, left, top, image.width * width, image.height * height);
    return;
  }
  // Small hexagons are laid like bricks, a line at a time.
  const [across, down] = shiftAxis === 0 ? [image.width, 1] : [1, image.height];
  for (let line = 0; line < (shiftAxis === 0 ? image.height : image.width); line++) {
    const shift = ((sampled[1 - shiftAxis] + line) & 1) === hex.shifted ? 0.5 : 0;
    const [x, y, toX, toY] = shiftAxis === 0 ? [0, line, shift, line] : [line, 0, line, shift];
    const [fromX, fromY] = [left + toX * width, top + toY * height].map(Math.floor);
    context.drawImage(
      pixels.canvas,
      x,
      y,
      across,
      down,
      fromX,
      fromY,
      Math.ceil(across * width),
      Math.ceil(down * height),
    );
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {SpriteLayer[]} layers
 * @param {number} z
 * @param {Quad} range
 */
function fillHexagons(context, drawing, layers, z, range) {
  const { data, width: columns } = groundColors(drawing, layers, z, range, 1);
  const { painter, scene, camera } = drawing;
  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  for (let at = 0; at < data.length / 4; at++) {
    const color = `rgb(${data[at * 4]} ${data[at * 4 + 1]} ${data[at * 4 + 2]})`;
    const path = paths.get(color) ?? new Path2D();
    paths.set(color, path);
    outlineCell(path, drawing, [range[0] + (at % columns), range[1] + Math.floor(at / columns), z]);
  }
  const outlines = new Path2D();
  for (const [color, path] of paths) {
    context.fillStyle = color;
    context.fill(path);
    outlines.addPath(path);
  }
  // A line of one pixel is drawn many times faster, which counts where the cells are small and many.
  const width = camera.side < 24 * camera.ratio ? 1 : 1.3 * camera.ratio;
  painter.stroke(context, outlines, { color: scene.data.style.grid, width, dash: [] });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Drawing} drawing
 * @param {number} z
 * @param {Quad} range
 */
function ruleSquares(context, { scene, camera, painter }, z, [first, highest, right, bottom]) {
  const [left, top] = camera.toView(scene.grid.floors[z].origin);
  const { side } = camera;
  const line = Math.max(1, Math.round(camera.ratio));
  context.fillStyle = painter.css[scene.data.style.grid];
  for (let x = first; x <= right; x++)
    context.fillRect(left + x * side, top + highest * side, line, (bottom - highest) * side);
  for (let y = highest; y <= bottom; y++)
    context.fillRect(left + first * side, top + y * side, (right - first) * side, line);
}

/**
 * @param {CanvasRenderingContext2D} under
 * @param {CanvasRenderingContext2D} over
 * @param {Drawing} drawing
 * @param {SpriteLayer[]} layers
 * @param {number} z
 * @param {Quad} range
 */
function stampSprites(under, over, { scene, camera, painter }, layers, z, [first, highest, right, bottom]) {
  const size = camera.side * scene.grid.spriteSize;
  for (const { ids, sprites } of layers) {
    for (let y = highest; y < bottom; y++) {
      for (let x = first; x < right; x++) {
        const sprite = sprites[ids[scene.grid.index([x, y, z])]];
        if (sprite < 0) continue;
        const [left, top] = camera.toView(scene.grid.center([x, y, z])).map((at) => Math.round(at - size / 2));
        painter.stamp(under, sprite, "under", left, top, size);
        painter.stamp(over, sprite, "over", left, top, size);
      }
    }
  }
}
