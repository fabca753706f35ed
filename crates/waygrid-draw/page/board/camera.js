// Which part of the plane is in view. The view is measured in device pixels, and the plane in cells.

import { clamp } from "./dom.js";

/** @import { Pair, Quad } from "./types.js" */

export class Camera {
  constructor() {
    /** The width and height of all that can be looked at. */
    this.extent = [1, 1];
    this.width = 1;
    this.height = 1;
    this.ratio = 1;
    /** The point in the middle of the view. */
    this.x = 0;
    this.y = 0;
    this.zoom = 1;
  }

  /** The width of a cell: whole where that shows, so that edges are sharp. */
  get side() {
    return this.zoom < 4 ? this.zoom : Math.floor(this.zoom);
  }

  /** Where the plane's origin is. */
  get left() {
    return Math.round(this.width / 2 - this.x * this.side);
  }

  get top() {
    return Math.round(this.height / 2 - this.y * this.side);
  }

  /**
   * What is in view: left, top, right and bottom.
   * @returns {Quad}
   */
  get bounds() {
    return [...this.toPlane([0, 0]), ...this.toPlane([this.width, this.height])];
  }

  /**
   * @param {Pair} point
   * @returns {Pair}
   */
  toPlane([x, y]) {
    return [(x - this.left) / this.side, (y - this.top) / this.side];
  }

  /**
   * @param {Pair} point
   * @returns {Pair}
   */
  toView([x, y]) {
    return [this.left + x * this.side, this.top + y * this.side];
  }

  /**
   * Shows a rectangle, with room round it for the axes.
   * @param {Quad} area Left, top, width and height.
   * @param {number} headroom More room above it, in CSS pixels.
   */
  fit([left, top, width, height], headroom) {
    const [before, above, after] = [44, 30 + headroom, this.width < 600 * this.ratio ? 10 : 30].map(
      (length) => length * this.ratio,
    );
    const zoom = Math.min((this.width - before - after) / width, (this.height - above - after) / height);
    this.zoom = clamp(zoom, 1e-6, 76 * this.ratio);
    this.x = left + width / 2 - (before - after) / 2 / this.side;
    this.y = top + height / 2 - (above - after) / 2 / this.side;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x = clamp(this.x - right / this.side, 0, this.extent[0]);
    this.y = clamp(this.y - down / this.side, 0, this.extent[1]);
  }

  /**
   * @param {number} factor
   * @param {Pair} anchor The point of the view that stays still.
   */
  zoomBy(factor, [x, y]) {
    const before = this.side;
    const least = Math.min(this.width / this.extent[0], this.height / this.extent[1], 24) / 2;
    this.zoom = clamp(this.zoom * factor, least, 200 * this.ratio);
    const growth = this.side / before - 1;
    this.pan((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  /**
   * Brings a point to the middle if it is out of view or close to the edge.
   * @param {Pair} point
   */
  reveal(point) {
    const [x, y] = this.toView(point);
    const margin = this.side / 2;
    if (x < 36 * this.ratio + margin || x > this.width - margin) this.x = point[0];
    if (y < 22 * this.ratio + margin || y > this.height - margin) this.y = point[1];
  }
}
