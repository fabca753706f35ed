// `waygrid/lite`: the solver alone, for grids of walls and costs. All that it takes means the same in `waygrid`.

import { WaygridError } from "./errors.js";
import { gridSolver } from "./grid-level.js";
import { load } from "./load.js";
import { BaseSolver, solveOnce } from "./solver.js";
import { BOOLEAN, checkKeys, COST, isObject } from "./values.js";

/** @import { Route } from "./route.js" */
/** @import { Dialect } from "./solver.js" */
/** @import { GridLevel, GridQuery, GridTile } from "./types.js" */

export { WaygridError } from "./errors.js";
export { Route } from "./route.js";
export { Search } from "./search.js";
export * from "./types.js";

/** @type {Dialect} */
const DIALECT = {
  setValue: () => false,
  setTile(solver, cells, tile) {
    checkKeys("tile", tile, { wall: BOOLEAN, cost: COST });
    solver.setTile(cells, tile.wall ?? false, tile.cost ?? 1);
  },
};

/** @param {GridLevel} level */
function readLevel(level) {
  if (!isObject(level))
    throw new WaygridError("`waygrid/lite` takes { walls }, { walkable } or { costs }, and no text");
  return gridSolver(level);
}

/**
 * Loads the WebAssembly module. A browser must await this once before any other call; Node need not.
 * @param {import("./load.js").Source} [source] The module, or where to fetch it, if it is not beside this script.
 * @returns {Promise<void>}
 */
export const init = (source) => load("lite", source);

/**
 * A cheapest route on a grid, or `null` if there is none. For more than one query, keep a `Solver`.
 * @param {GridLevel} level
 * @param {GridQuery} query
 * @returns {Route | null}
 */
export function findPath(level, query) {
  return solveOnce(new Solver(level), query);
}

/**
 * Answers any number of queries on one grid, and reuses its tables and memory between them.
 * @extends {BaseSolver<GridQuery, GridQuery, GridTile>}
 */
export class Solver extends BaseSolver {
  /** @param {GridLevel} level It is copied. */
  constructor(level) {
    super(() => readLevel(level), DIALECT);
  }
}
