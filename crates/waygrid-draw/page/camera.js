// Which part of the map is in view. Lengths are in device pixels.

import { clamp } from "./dom.js";

/** @import { Pair, Quad } from "./types.js" */

export class Camera {
  /** @param {Pair} size The map's, in cells. */
  constructor(size) {
    this.size = size;
    this.width = 1;
    this.height = 1;
    this.ratio = 1;
    /** The point of the map in the middle of the view, in cells. */
    this.x = 0;
    this.y = 0;
    this.zoom = 1;
  }

  /** The side of a cell: whole where that shows, so that edges are sharp. */
  get side() {
    return this.zoom < 4 ? this.zoom : Math.floor(this.zoom);
  }

  /** Where the map's top left corner is. */
  get left() {
    return Math.round(this.width / 2 - this.x * this.side);
  }

  get top() {
    return Math.round(this.height / 2 - this.y * this.side);
  }

  /**
   * The cells in view: left, top, and one past right and bottom.
   * @returns {Quad}
   */
  get cells() {
    const [left, top] = this.cellAt(0, 0);
    const [right, bottom] = this.cellAt(this.width, this.height);
    return [Math.max(left, 0), Math.max(top, 0), Math.min(right + 1, this.size[0]), Math.min(bottom + 1, this.size[1])];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Pair}
   */
  cellAt(x, y) {
    return [Math.floor((x - this.left) / this.side), Math.floor((y - this.top) / this.side)];
  }

  /** @param {Quad} area */
  fit([left, top, width, height]) {
    const margin = 88 * this.ratio;
    const zoom = Math.min((this.width - margin) / width, (this.height - margin * 0.7) / height);
    this.zoom = clamp(zoom, 1e-6, 76 * this.ratio);
    [this.x, this.y] = [left + width / 2, top + height / 2];
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x = clamp(this.x - right / this.side, 0, this.size[0]);
    this.y = clamp(this.y - down / this.side, 0, this.size[1]);
  }

  /**
   * Zooms, keeping one point of the view still.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.side;
    const least = Math.min(this.width / this.size[0], this.height / this.size[1], 24) / 2;
    this.zoom = clamp(this.zoom * factor, least, 200 * this.ratio);
    const growth = this.side / before - 1;
    this.pan((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  /**
   * Brings a cell to the middle if it is out of view.
   * @param {number} x
   * @param {number} y
   */
  follow(x, y) {
    const [left, top] = this.cellAt(0, 0);
    const [right, bottom] = this.cellAt(this.width, this.height);
    if (x <= left || x >= right) this.x = x + 0.5;
    if (y <= top || y >= bottom) this.y = y + 0.5;
  }
}
