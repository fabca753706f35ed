// `waygrid/lite`: the solver alone, for grids of walls and costs. All that it takes means the same in `waygrid`.

import { WaygridError } from "./errors.js";
import { MEANINGS, readGrid } from "./grid.js";
import { QUERY_KEYS, withQuery } from "./query.js";
import { BaseSolver, solveOnce } from "./solver.js";
import { BOOLEAN, checkKeys, COST, isList, isObject, oneOf, onlyKey, POSITIVE } from "./values.js";

/** @import { Route } from "./route.js" */
/** @import { Dialect } from "./solver.js" */
/** @import { GridLevel, GridQuery, GridTile } from "./types.js" */
/** @import { Check } from "./values.js" */

export { WaygridError } from "./errors.js";
export { init } from "./load.js";
export { Route } from "./route.js";
export { Search } from "./search.js";
export * from "./types.js";

// In the order of `lite.rs`.
const STEPS = ["four", "eight", "knight"];
const HEXES = ["odd-r", "even-r", "odd-q", "even-q"];
const WRAPS = ["none", "x", "y", "both"];

/** @type {Record<string, Check>} */
const LEVEL_KEYS = {
  ...Object.fromEntries(MEANINGS.map((key) => [key, [isList, "a list of rows, or a flat array"]])),
  width: POSITIVE,
  moves: [isObject, "an object"],
  hex: oneOf(...HEXES),
  wrap: oneOf(...WRAPS),
};

/** @type {Record<string, Check>} */
const MOVES_KEYS = {
  steps: oneOf(...STEPS),
  diagonal: [(diagonal) => diagonal === "sqrt2" || COST[0](diagonal), `"sqrt2" or ${COST[1]}`],
  corners: oneOf(0, 1, 2),
  wait: COST,
  size: POSITIVE,
  average: BOOLEAN,
  pay_start: BOOLEAN,
};

/** @type {Dialect} */
const DIALECT = {
  withQuery: (solver, query = {}, more, use) => withQuery(solver, query, { ...QUERY_KEYS, ...more }, use),
  solve: (solver, query) => DIALECT.withQuery(solver, query, {}, (asked) => solver.solve(asked)),
  setTile(solver, cells, tile) {
    checkKeys("tile", tile, { wall: BOOLEAN, cost: COST });
    solver.setTile(cells, tile.wall ?? false, tile.cost ?? 1);
  },
};

/** @param {GridLevel} level */
function readLevel(level) {
  if (!isObject(level))
    throw new WaygridError("`waygrid/lite` takes { walls }, { walkable } or { costs }, and no text");
  checkKeys("level", level, LEVEL_KEYS);
  const { width, moves = {}, hex, wrap = "none" } = level;
  checkKeys("moves", moves, MOVES_KEYS);
  const { steps = "four", diagonal = "sqrt2", corners = 0, wait, size = 1, average = false, pay_start = false } = moves;
  if (hex && moves.steps) throw new WaygridError("`steps` needs squares: hexes have their own six steps");
  if (steps !== "eight" && (moves.diagonal ?? moves.corners) !== undefined) {
    throw new WaygridError('`diagonal` and `corners` need `steps: "eight"`');
  }
  const meaning = onlyKey(level, MEANINGS);
  return readGrid(meaning, level[meaning], width)
    .moves(STEPS.indexOf(steps), diagonal === "sqrt2" ? undefined : diagonal, corners, wait, size, average, pay_start)
    .shape(hex && HEXES.indexOf(hex), WRAPS.indexOf(wrap))
    .solver();
}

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
