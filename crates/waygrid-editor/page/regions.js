// Cells, and the lines between them.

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
