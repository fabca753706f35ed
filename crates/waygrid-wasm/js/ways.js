// Steps, cells, ranges and plans, from the module's arrays. For up to thousands of cells, lists are quicker to make than typed
// arrays, whose buffers lie outside the heap.

/** @import { Route } from "./route.js" */
/** @import { Cell, CrowdStep, Plan, Range, Step, Way } from "./types.js" */

/** @type {(numbers: ArrayLike<number>, at: number, axes: number) => Cell} */
const cellAt = (numbers, at, axes) =>
  axes === 2 ? [numbers[at] | 0, numbers[at + 1] | 0] : [numbers[at] | 0, numbers[at + 1] | 0, numbers[at + 2] | 0];

/**
 * Called by the WebAssembly module, with a view of its memory.
 * @param {Float64Array} numbers The x, y, z and cost of each cell.
 * @param {number} axes
 * @returns {Range}
 */
export function newRange(numbers, axes) {
  const count = numbers.length >>> 2;
  const range = { cells: new Array(count), costs: new Array(count) };
  for (let nth = 0; nth < count; nth++) {
    range.cells[nth] = cellAt(numbers, 4 * nth, axes);
    range.costs[nth] = numbers[4 * nth + 3];
  }
  return range;
}

/**
 * Likewise.
 * @param {Uint32Array} numbers The x, y and z of each cell.
 * @param {number} axes
 * @returns {Cell[]}
 */
export function newCells(numbers, axes) {
  const cells = new Array(numbers.length / 3);
  for (let nth = 0; nth < cells.length; nth++) cells[nth] = cellAt(numbers, 3 * nth, axes);
  return cells;
}

/**
 * Likewise.
 * @param {Plan["status"]} status
 * @param {number | undefined} cost
 * @param {number | undefined} bound
 * @param {number | undefined} makespan
 * @param {Route[]} routes
 * @param {Uint32Array} blocked
 * @returns {Plan}
 */
export function newPlan(status, cost, bound, makespan, routes, blocked) {
  return {
    status,
    cost: cost ?? null,
    bound: bound ?? null,
    makespan: makespan ?? null,
    routes,
    blocked: [...blocked],
  };
}

/**
 * Likewise. Its typed arrays share one buffer, as a buffer is slow to make.
 * @param {number} tick
 * @param {Uint32Array} walkers
 * @param {Int32Array} steps
 * @param {Uint32Array} cells
 * @param {Uint32Array} arrived
 * @param {Uint32Array} stuck
 * @returns {CrowdStep}
 */
export function newCrowdStep(tick, walkers, steps, cells, arrived, stuck) {
  const buffer = new ArrayBuffer(walkers.byteLength + steps.byteLength + cells.byteLength);
  const made = {
    tick,
    walkers: new Uint32Array(buffer, 0, walkers.length),
    steps: new Int32Array(buffer, walkers.byteLength, steps.length),
    cells: new Uint32Array(buffer, walkers.byteLength + steps.byteLength),
    arrived: [...arrived],
    stuck: [...stuck],
  };
  made.walkers.set(walkers);
  made.steps.set(steps);
  made.cells.set(cells);
  return made;
}

/** @type {(numbers: Float64Array, at: number, axes: number) => Step} */
function stepAt(numbers, at, axes) {
  const walker = numbers[at + 5] < 0 ? undefined : { walker: numbers[at + 5] };
  const length = numbers[at + 6] === 1 ? undefined : { length: numbers[at + 6] };
  if (numbers[at] === 2) return { ...walker, link: cellAt(numbers, at + 1, axes) };
  /** @type {[number, number]} */
  const step = [numbers[at + 1] | 0, numbers[at + 2] | 0];
  return walker || length ? { ...walker, step, ...length } : step;
}

/**
 * @param {Float64Array} numbers Seven for each way, as `fields.rs` writes them.
 * @param {number} axes
 * @returns {Way[]}
 */
export function readWays(numbers, axes) {
  /** @type {Way[]} */
  const ways = [];
  for (let at = 0; at < numbers.length; at += 7) {
    ways.push({ step: numbers[at] === 0 ? null : stepAt(numbers, at, axes), cost: numbers[at + 4] });
  }
  return ways;
}
