// The sides of cells: which one is pointed at, and which ones a drag runs along.

/** @import { Grid } from "../../waygrid-draw/page/board/grid.js" */
/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */

/** @typedef {{ cell: Cell, name: string, ends: Pair[] }} Side With its ends in the plane. */

/** In cells. A drag that begins or ends this near to the middle of a side takes it in, although it covers only half. */
const NEAR = 0.2;

const distance = (/** @type {Pair} */ one, /** @type {Pair} */ other) =>
  Math.hypot(one[0] - other[0], one[1] - other[1]);
const isSamePoint = (/** @type {Pair} */ one, /** @type {Pair} */ other) => distance(one, other) < 0.01;
/** @type {(side: Side) => Pair} */
const middle = ({ ends: [from, to] }) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 * @returns {T}
 */
function least(items, measure) {
  return items.reduce((best, next) => (measure(next) < measure(best) ? next : best), items[0]);
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {Side[]} Clockwise.
 */
export function sidesOf(grid, cell) {
  const [x, y] = grid.center(cell);
  return grid.sides.map(({ name, ends }) => ({ cell, name, ends: ends.map(([dx, dy]) => [x + dx, y + dy]) }));
}

/**
 * The sides of the cells at a point and close round it.
 * @param {Grid} grid
 * @param {Pair} point
 * @returns {Side[]}
 */
function sidesNear(grid, [x, y]) {
  const cells = [[0, 0], ...grid.corners].map(([dx, dy]) => grid.cellAt([x + dx * 0.7, y + dy * 0.7]));
  const round = grid.sides.map(({ ends: [from, to] }) =>
    grid.cellAt([x + (from[0] + to[0]) * 0.35, y + (from[1] + to[1]) * 0.35]),
  );
  return [...cells, ...round].flatMap((cell) => (cell ? sidesOf(grid, cell) : []));
}

/**
 * The nearest side to a point that is on the map, or just outside it.
 * @param {Grid} grid
 * @param {Pair} point
 * @returns {Side | undefined}
 */
export function sideAt(grid, point) {
  return least(sidesNear(grid, point), (side) => distance(middle(side), point));
}

/** A drag along the sides of cells. It goes from corner to corner, so that an unsteady hand leaves no spurs. */
export class SideDrag {
  /** @type {Side[]} */
  #passed = [];

  /**
   * @param {Grid} grid
   * @param {Side} first The side that is nearest to the press.
   * @param {Pair} point
   */
  constructor(grid, first, point) {
    this.grid = grid;
    this.first = first;
    this.from = this.to = point;
    this.corner = least(first.ends, (end) => distance(end, point));
  }

  /** Those that it has run along. */
  get sides() {
    const ends = [this.from, this.to].map((point) => {
      const side = sideAt(this.grid, point);
      const isJoined = side?.ends.some((end) => point === this.from || isSamePoint(end, this.corner));
      return side && isJoined && distance(middle(side), point) < NEAR ? [side] : [];
    });
    return [...ends[0], ...this.#passed, ...ends[1]];
  }

  /** @param {Pair} point */
  moveTo(point) {
    this.to = point;
    for (;;) {
      const { corner } = this;
      const farEnd = (/** @type {Side} */ { ends }) => ends[Number(isSamePoint(ends[0], corner))];
      const ways = sidesNear(this.grid, corner).filter(({ ends }) => ends.some((end) => isSamePoint(end, corner)));
      const next = least(ways, (side) => distance(farEnd(side), point));
      if (!next || distance(farEnd(next), point) >= distance(corner, point) - 0.01) return;
      this.corner = farEnd(next);
      const last = this.#passed.at(-1);
      // Going back along a side takes it back.
      if (last && isSamePoint(middle(last), middle(next))) this.#passed.pop();
      else this.#passed.push(next);
    }
  }
}
