// Grids of walls or costs, from nested lists or from one flat array.

import { mustBe, WaygridError } from "./errors.js";
import { Grid, mostCells } from "./native.js";
import { isList, POSITIVE } from "./values.js";

/** @typedef {"walls" | "walkable" | "costs"} Meaning */

/** @type {Meaning[]} */
export const MEANINGS = ["walls", "walkable", "costs"];

/**
 * @param {Meaning} meaning
 * @param {unknown} grid
 * @param {any} flatWidth The width, if the grid is flat.
 * @returns {Grid}
 */
export function readGrid(meaning, grid, flatWidth) {
  const { rows, width, floors, rowName } = shapeOf(meaning, grid, flatWidth);
  const length = rows[0].length;
  if (rows.length * length > mostCells()) {
    throw new WaygridError(`\`${meaning}\` is past the limit of ${mostCells()} cells`, "limit");
  }
  const [isCosts, kind] = [meaning === "costs", rows[0].constructor];
  const hasSingles = isCosts && kind === Float32Array && "singles" in Grid && rows.every((row) => row instanceof kind);
  const Values = hasSingles ? Float32Array : isCosts ? Float64Array : Uint8Array;
  // The module reads these as they are, and refuses a cost that is negative or NaN.
  const isReady = rows.length === 1 && kind === Values && meaning !== "walkable";
  const values = isReady ? rows[0] : new Values(rows.length * length);
  for (let y = 0; y < rows.length && !isReady; y++) {
    const row = rows[y];
    if (!isList(row)) throw mustBe(rowName(y), "a row of numbers", row);
    if (row.length !== length) throw mustBe(`${rowName(y)}.length`, `${length}, as in the first row`, row.length);
    const end = isCosts ? copyCosts(row, values, y * length) : copyWalls(row, values, y * length, meaning === "walls");
    const expected = isCosts ? "a number from 0" : "a number or a boolean";
    if (end < length) throw mustBe(`${rowName(y)}[${end}]`, expected, row[end]);
  }
  if (hasSingles) return /** @type {any} */ (Grid).singles(values, width, floors);
  return isCosts ? Grid.costs(values, width, floors) : Grid.walls(values, width, floors);
}

/**
 * @param {ArrayLike<unknown>} row
 * @param {Float32Array | Float64Array} costs
 * @param {number} offset
 * @returns {number} The index of the first bad value, or else the row's length.
 */
function copyCosts(row, costs, offset) {
  if (ArrayBuffer.isView(row) && typeof row[0] === "number") {
    costs.set(/** @type {any} */ (row), offset);
    return row.length;
  }
  let x = 0;
  for (; x < row.length; x++) {
    const cost = row[x];
    if (typeof cost !== "number" || !(cost >= 0)) break;
    costs[offset + x] = cost;
  }
  return x;
}

/**
 * @param {ArrayLike<unknown>} row
 * @param {Uint8Array} walls
 * @param {number} offset
 * @param {boolean} areWalls Whether 1 is a wall, or else floor.
 * @returns {number} As for `copyCosts`.
 */
function copyWalls(row, walls, offset, areWalls) {
  const flip = areWalls ? 0 : 1;
  let x = 0;
  for (; x < row.length; x++) {
    const value = row[x];
    // With no branch between 0 and 1, which no processor could predict.
    if (typeof value === "number" && (value & 1) === value) walls[offset + x] = value ^ flip;
    else if (typeof value === "boolean") walls[offset + x] = Number(value) ^ flip;
    else if (typeof value !== "number" || Number.isNaN(value)) break;
    else walls[offset + x] = Number(areWalls || Math.abs(value) === Infinity);
  }
  return x;
}

/**
 * @param {string} name
 * @param {unknown} grid
 * @param {any} flatWidth
 * @returns {{ rows: any[], width: number, floors?: number, rowName: (row: number) => string }}
 */
function shapeOf(name, grid, flatWidth) {
  if (!isList(grid) || grid.length === 0) throw mustBe(name, "a list of rows, or a flat array", grid);
  const first = grid[0];
  if (typeof first === "string") throw new WaygridError(`\`${name}\` holds strings (rows of characters go in \`map\`)`);
  if (!isList(first)) {
    if (!POSITIVE[0](flatWidth)) throw mustBe("width", `${POSITIVE[1]} where \`${name}\` is flat`, flatWidth);
    if (grid.length % flatWidth !== 0) throw mustBe(`${name}.length`, `a multiple of ${flatWidth}`, grid.length);
    return { rows: [grid], width: flatWidth, rowName: () => name };
  }
  if (flatWidth !== undefined) throw new WaygridError(`\`width\` is for a flat array, but \`${name}\` has rows`);
  if (!isList(first[0])) return { rows: [...grid], width: first.length, rowName: (y) => `${name}[${y}]` };
  const height = first.length;
  const rows = [...grid].flatMap((floor, z) => {
    if (!Array.isArray(floor) || floor.length !== height) throw mustBe(`${name}[${z}]`, `${height} rows`, floor);
    return [...floor];
  });
  const rowName = (/** @type {number} */ row) => `${name}[${Math.floor(row / height)}][${row % height}]`;
  return { rows, width: first[0].length, floors: grid.length, rowName };
}
