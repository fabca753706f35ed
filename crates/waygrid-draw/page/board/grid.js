// Where cells lie in the plane: squares or hexagons, on floors side by side. Neighbours are one unit apart.

import { clamp } from "./dom.js";

/** @import { Cell, GridData, Pair, Quad } from "./types.js" */

const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

export class Grid {
  /** @param {GridData} data */
  constructor(data) {
    this.size = data.size;
    this.hex = data.hex;
    this.sides = data.sides;
    this.wrap = data.wrap;
    this.floors = data.floors;
    this.stride = data.stride;
    this.spriteSize = data.spriteSize;
    this.axes = data.axes;
    /** The columns and rows that a layer has for each floor. */
    this.columns = Math.ceil(data.size[0] / data.stride);
    this.rows = Math.ceil(data.size[1] / data.stride);
    /** The axis along which every other line of hexagons is shifted, or -1. */
    this.shiftAxis = data.hex ? Number(data.hex.flat) : -1;
    const perAxis = (/** @type {number} */ along, /** @type {number} */ across) =>
      [0, 1].map((axis) => (data.hex && axis !== this.shiftAxis ? across : along));
    /** From one column, and one row, to the next. */
    this.pitch = perAxis(1, HEX_PITCH);
    /** Half the width and height of a cell. */
    this.half = perAxis(0.5, HEX_RADIUS);
    /** The width and height of a floor. */
    this.floorSize = [0, 1].map(
      (axis) => (this.size[axis] - 1) * this.pitch[axis] + 2 * this.half[axis] + (axis === this.shiftAxis ? 0.5 : 0),
    );
    /** The width and height of all floors together. */
    this.extent = [0, 1].map(
      (axis) => this.floors.reduce((most, { origin }) => Math.max(most, origin[axis]), 0) + this.floorSize[axis],
    );
    /** The corners of a cell, from its middle. */
    this.corners = Array.from({ length: data.hex ? 6 : 4 }, (_, corner) => {
      const angle = Math.PI * (data.hex ? (corner + (data.hex.flat ? 0 : 0.5)) / 3 : (corner + 0.5) / 2);
      return [Math.cos(angle), Math.sin(angle)].map((part) => part * (data.hex ? HEX_RADIUS : Math.SQRT1_2));
    });
  }

  /**
   * @param {Cell} cell
   * @returns {Pair}
   */
  center(cell) {
    const { origin } = this.floors[cell[2]];
    /** @type {Pair} */
    const point = [
      origin[0] + cell[0] * this.pitch[0] + this.half[0],
      origin[1] + cell[1] * this.pitch[1] + this.half[1],
    ];
    if (this.hex && (cell[1 - this.shiftAxis] & 1) === this.hex.shifted) point[this.shiftAxis] += 0.5;
    return point;
  }

  /**
   * The cell that covers a point, if any does.
   * @param {Pair} point
   * @returns {Cell | undefined}
   */
  cellAt(point) {
    const z = this.floors.findIndex(({ origin }) =>
      point.every((at, axis) => at >= origin[axis] && at < origin[axis] + this.floorSize[axis]),
    );
    if (z < 0) return undefined;
    const [x, y] = point.map((at, axis) => Math.floor((at - this.floors[z].origin[axis]) / this.pitch[axis]));
    const distance = (/** @type {Cell} */ cell) => Math.hypot(...this.center(cell).map((at, axis) => at - point[axis]));
    // A hexagon covers the points that are nearest to its middle.
    const steps = this.hex ? [0, -1] : [0];
    const near = steps.flatMap((dy) => steps.map((dx) => /** @type {Cell} */ ([x + dx, y + dy, z])));
    const cell = near.reduce((best, next) => (distance(next) < distance(best) ? next : best));
    return this.size.every((length, axis) => cell[axis] >= 0 && cell[axis] < length) ? cell : undefined;
  }

  /**
   * The cell of a floor that is nearest to a point, or for hexagons one beside it.
   * @param {Pair} point
   * @param {number} z
   * @returns {Cell}
   */
  cellNear(point, z) {
    const [x, y] = point.map((at, axis) =>
      clamp(Math.floor((at - this.floors[z].origin[axis]) / this.pitch[axis]), 0, this.size[axis] - 1),
    );
    return [x, y, z];
  }

  /**
   * The cells of each floor that a rectangle may touch: left, top, and one past right and bottom.
   * @param {Quad} bounds Left, top, right and bottom.
   * @returns {{ z: number, range: Quad }[]}
   */
  cellsIn(bounds) {
    const ranges = this.floors.map(({ origin }, z) => {
      const range = bounds.map((edge, index) => {
        const axis = index % 2;
        const at = Math.floor((edge - origin[axis]) / this.pitch[axis]);
        return index < 2 ? Math.max(at - (this.hex ? 1 : 0), 0) : Math.min(at + 1, this.size[axis]);
      });
      return { z, range: /** @type {Quad} */ (range) };
    });
    return ranges.filter(({ range }) => range[0] < range[2] && range[1] < range[3]);
  }

  /**
   * The place in a layer of the cell that stands for this one.
   * @param {Cell} cell
   * @returns {number}
   */
  index([x, y, z]) {
    return (z * this.rows + Math.floor(y / this.stride)) * this.columns + Math.floor(x / this.stride);
  }

  /**
   * What people call a cell.
   * @param {Cell} cell
   * @param {boolean} [ofWalker] Whether to name the place of a walker that stands there, which may be its centre.
   * @returns {string}
   */
  label([x, y, z], ofWalker = false) {
    const { rowFirst, walker } = this.axes;
    const { across, down } = (ofWalker && walker) || this.axes;
    const parts = rowFirst ? [down[y], across[x]] : [across[x], down[y]];
    return `(${(this.floors[z].name ? [...parts, z] : parts).join(", ")})`;
  }
}
