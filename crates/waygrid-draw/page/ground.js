// Draws the cells in view, and the axes round them.

import { surface } from "./dom.js";

/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Film } from "./film.js" */
/** @typedef {{ ids: number[], sprites: number[] }} Sheet A layer with the sprite of each kind, or -1. */

/** Two drawings, for below and above the routes, kept until the view or the dangers change. */
export class Ground {
  /**
   * @param {Film} film
   * @param {Camera} camera
   */
  constructor(film, camera) {
    this.film = film;
    this.camera = camera;
    this.fixed = film.data.layers.map(({ ids, kinds }) => ({ ids, sprites: kinds.map((kind) => kind.sprite) }));
    this.under = surface(1, 1);
    this.over = surface(1, 1);
    this.pixels = surface(1, 1);
    this.drawn = "";
    /** Whether the paths of routes and guards have yet to be added to `under`. */
    this.isBare = true;
  }

  get detailed() {
    return this.camera.side >= this.film.data.style.leastDetail * this.camera.ratio && this.film.data.stride === 1;
  }

  /**
   * @param {Brush} brush
   * @param {number} frame
   * @param {number} stage How much of the search's order to show; 0 for none.
   */
  update(brush, frame, stage) {
    const { width, height, left, top, side } = this.camera;
    const { dangers, order } = this.film.data;
    const drawn = [width, height, left, top, side, brush.dark, stage, dangers && !stage ? frame : 0].join();
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.isBare = true;
    const sheets = [...this.fixed];
    if (order && stage)
      sheets.push({ ids: order.ids, sprites: order.kinds.map((kind, id) => (id <= stage ? kind.sprite : -1)) });
    else if (dangers) sheets.push({ ids: dangers.ids, sprites: this.film.dangerSprites(frame) });
    [this.under, this.over].forEach(({ canvas }) => surface(width, height, canvas));
    this.colors(brush, sheets);
    if (this.detailed) this.details(brush, sheets);
  }

  /**
   * One colour a cell, or a pixel if cells are smaller.
   * @param {Brush} brush
   * @param {Sheet[]} sheets
   */
  colors(brush, sheets) {
    const { stride, sprites, style } = this.film.data;
    const { left, top, side } = this.camera;
    const every = Math.max(1, Math.floor(1 / (side * stride)));
    const [x, y, right, bottom] = this.camera.cells.map((edge, index) =>
      (index < 2 ? Math.floor : Math.ceil)(edge / (stride * every)),
    );
    if (right <= x || bottom <= y) return;
    const image = new ImageData(right - x, bottom - y);
    const bytes = image.data;
    const words = new Uint32Array(bytes.buffer);
    words.fill(new Uint32Array(Uint8Array.from(brush.rgba[style.floor]).buffer)[0]);
    const part = this.detailed ? "ground" : "far";
    for (const { ids, sprites: kinds } of sheets) {
      const colors = new Uint8Array(kinds.length * 4);
      kinds.forEach((sprite, kind) => sprite < 0 || colors.set(brush.rgba[sprites[sprite][part]], kind * 4));
      for (let row = y, to = 0; row < bottom; row++) {
        for (let column = x; column < right; column++, to += 4) {
          const from = ids[(row * this.film.columns + column) * every] * 4;
          const share = colors[from + 3] / 255;
          for (let part = 0; share > 0 && part < 3; part++)
            bytes[to + part] += (colors[from + part] - bytes[to + part]) * share;
        }
      }
    }
    surface(image.width, image.height, this.pixels.canvas).putImageData(image, 0, 0);
    const length = side * stride * every;
    this.under.imageSmoothingEnabled = length < 2;
    this.under.drawImage(
      this.pixels.canvas,
      left + x * length,
      top + y * length,
      image.width * length,
      image.height * length,
    );
  }

  /**
   * @param {Brush} brush
   * @param {Sheet[]} sheets
   */
  details(brush, sheets) {
    const { left, top, side, ratio } = this.camera;
    const [first, highest, right, bottom] = this.camera.cells;
    const line = Math.max(1, Math.round(ratio));
    this.under.fillStyle = brush.css[this.film.data.style.grid];
    for (let x = first; x <= right; x++)
      this.under.fillRect(left + x * side, top + highest * side, line, (bottom - highest) * side);
    for (let y = highest; y <= bottom; y++)
      this.under.fillRect(left + first * side, top + y * side, (right - first) * side, line);
    for (const { ids, sprites } of sheets) {
      for (let y = highest; y < bottom; y++) {
        for (let x = first; x < right; x++) {
          const sprite = sprites[ids[y * this.film.columns + x]];
          if (sprite < 0) continue;
          brush.stamp(this.under, sprite, "under", left + x * side, top + y * side, side);
          brush.stamp(this.over, sprite, "over", left + x * side, top + y * side, side);
        }
      }
    }
  }

  /**
   * Labels the columns and rows, beside the map or along the edge of the view.
   * @param {CanvasRenderingContext2D} context
   * @param {Brush} brush
   */
  axes(context, brush) {
    const { axes, style } = this.film.data;
    const { left, top, side, ratio, width, height } = this.camera;
    const [first, highest, right, bottom] = this.camera.cells;
    context.font = `${11 * ratio}px ${brush.fonts}`;
    context.textBaseline = "middle";
    const corner = `${axes.names[1]} \\ ${axes.names[0]}`;
    const room = (/** @type {string[]} */ labels) =>
      Math.max(...labels.map((label) => context.measureText(label ?? "").width)) + 12 * ratio;
    const [x, y] = [
      Math.max(left, room([corner, axes.down[highest], axes.down[bottom - 1]])),
      Math.max(top, 22 * ratio),
    ];
    context.fillStyle = brush.css[style.paper];
    if (x > left) context.fillRect(0, 0, x, height);
    if (y > top) context.fillRect(0, 0, width, y);
    context.fillStyle = brush.css[style.muted];
    context.textAlign = "right";
    context.fillText(corner, x - 7 * ratio, y - 11 * ratio);
    for (const row of spaced(axes.down, highest, bottom, (side < 20 * ratio ? 40 * ratio : 0) / side)) {
      const middle = top + (row + 0.5) * side;
      if (middle > y) context.fillText(axes.down[row], x - 7 * ratio, middle);
    }
    context.textAlign = "center";
    const needed = room([axes.across[first], axes.across[first + 1], axes.across[right - 1]]);
    for (const column of spaced(axes.across, first, right, (side < needed ? needed + 20 * ratio : 0) / side)) {
      const middle = left + (column + 0.5) * side;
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
