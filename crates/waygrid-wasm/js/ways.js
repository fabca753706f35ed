// Steps and ranges, from the module's arrays.

/** @import { Range, Way } from "./types.js" */

/**
 * Called by the WebAssembly module, with views of its memory. One buffer takes half the time of two.
 * @param {Uint32Array} cells
 * @param {Float64Array} costs
 * @returns {Range}
 */
export function newRange(cells, costs) {
  const buffer = new ArrayBuffer(costs.byteLength + cells.byteLength);
  const range = { cells: new Uint32Array(buffer, costs.byteLength), costs: new Float64Array(buffer, 0, costs.length) };
  range.cells.set(cells);
  range.costs.set(costs);
  return range;
}

/**
 * @param {Float64Array} numbers Five for each way, as `fields.rs` writes them.
 * @param {number} axes
 * @returns {Way[]}
 */
export function readWays(numbers, axes) {
  /** @type {Way[]} */
  const ways = [];
  for (let at = 0; at < numbers.length; at += 5) {
    const [kind, x, y, cost] = [numbers[at], numbers[at + 1] | 0, numbers[at + 2] | 0, numbers[at + 4]];
    if (kind === 2) ways.push({ step: { link: axes === 2 ? [x, y] : [x, y, numbers[at + 3]] }, cost });
    else ways.push({ step: kind === 1 ? [x, y] : null, cost });
  }
  return ways;
}
