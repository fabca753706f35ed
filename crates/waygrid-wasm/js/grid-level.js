// Levels that are a grid, its shape and its moves, which need no reader.

import { WaygridError } from "./errors.js";
import { MEANINGS, readGrid } from "./grid.js";
import { BOOLEAN, checkKeys, COST, isList, isObject, oneOf, onlyKey, POSITIVE } from "./values.js";

/** @import { GridLevel } from "./types.js" */
/** @import { Check } from "./values.js" */

// In the order of `grid.rs`.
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

/**
 * Whether a level has only the keys that `gridSolver` takes.
 * @param {Record<string, any>} level
 * @returns {level is GridLevel}
 */
export function isGridLevel(level) {
  const isWithin = (/** @type {object} */ given, /** @type {object} */ known) =>
    Object.keys(given).every((key) => Object.hasOwn(known, key));
  return isWithin(level, LEVEL_KEYS) && isWithin(level.moves ?? {}, MOVES_KEYS);
}

/** @param {GridLevel} level */
export function gridSolver(level) {
  checkKeys("level", level, LEVEL_KEYS);
  const { width, moves = {}, hex, wrap = "none" } = level;
  checkKeys("moves", moves, MOVES_KEYS);
  const { steps = "four", diagonal = "sqrt2", corners = 0, wait, size = 1, average = false, pay_start = false } = moves;
  if (hex && moves.steps) throw new WaygridError("`steps` needs squares: hexes have their own six steps");
  if (steps !== "eight" && (moves.diagonal ?? moves.corners) !== undefined) {
    throw new WaygridError('`diagonal` and `corners` need `steps: "eight"`');
  }
  const meaning = onlyKey(level, MEANINGS);
  let grid = readGrid(meaning, level[meaning], width);
  const factor = diagonal === "sqrt2" ? undefined : diagonal;
  if (level.moves) grid = grid.moves(STEPS.indexOf(steps), factor, corners, wait, size, average, pay_start);
  if (hex || level.wrap) grid = grid.shape(hex && HEXES.indexOf(hex), WRAPS.indexOf(wrap));
  return grid.solver();
}
