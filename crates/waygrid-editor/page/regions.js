// The cells that a line, a rectangle or a fill takes in.

/** @import { Grid } from "../../waygrid-draw/page/board/grid.js" */
/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */

/**
 * @param {Cell | null | undefined} one
 * @param {Cell | null | undefined} other
 * @returns {boolean}
 */
export function isSameCell(one, other) {
  return String(one) === String(other);
}

/**
 * The cells under the line from one cell to another, which a quick drag would skip.
 * @param {Grid} grid
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function line(grid, from, to) {
  const [[x, y], [toX, toY]] = [grid.center(from), grid.center(to)];
  const count = Math.ceil(Math.hypot(toX - x, toY - y) * 3);
  // The nudge picks one side where the line runs along an edge or through a corner.
  const at = (/** @type {number} */ share) => grid.cellAt([x + (toX - x) * share + 1e-3, y + (toY - y) * share + 2e-3]);
  const between = from[2] === to[2] ? Array.from({ length: count }, (_, index) => at(index / count)) : [];
  return [...between, to].filter((cell) => cell !== undefined);
}

/**
 * @param {Cell} from Its floor counts.
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function rectangle(from, to) {
  const [columns, rows] = [0, 1].map((axis) =>
    Array.from({ length: Math.abs(to[axis] - from[axis]) + 1 }, (_, index) => Math.min(from[axis], to[axis]) + index),
  );
  return rows.flatMap((y) => columns.map((x) => /** @type {Cell} */ ([x, y, from[2]])));
}

/**
 * The cells of one character that are joined to a cell by their sides.
 * @param {Grid} grid
 * @param {string[]} rows Of its floor.
 * @param {Cell} first
 * @returns {Cell[]}
 */
export function flood(grid, rows, first) {
  const left = rows.map((row) => [...row]);
  const character = left[first[1]]?.[first[0]];
  if (character === undefined) return [];
  const cells = [first];
  left[first[1]][first[0]] = "";
  for (const cell of cells) {
    const [middleX, middleY] = grid.center(cell);
    for (let around = 0; around < 9; around++) {
      /** @type {Cell} */
      const next = [cell[0] + (around % 3) - 1, cell[1] + Math.floor(around / 3) - 1, cell[2]];
      if (left[next[1]]?.[next[0]] !== character) continue;
      const [x, y] = grid.center(next);
      if (Math.hypot(x - middleX, y - middleY) > 1.1) continue;
      left[next[1]][next[0]] = "";
      cells.push(next);
    }
  }
  return cells;
}
