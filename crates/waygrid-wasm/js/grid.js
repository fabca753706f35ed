// Grids of walls or costs, from nested lists or from one flat array.

import { mustBe, WaygridError } from "./errors.js";
import { Grid, mostCells } from "./native.js";
import { isList, POSITIVE } from "./values.js";

/** @typedef {"walls" | "walkable" | "costs"} Meaning */

/** @type {Meaning[]} */
export const MEANINGS = ["walls", "walkable", "costs"];

/** Walls are gathered here, as a new buffer takes about as long to make as to fill. */
let spare = new DataView(new ArrayBuffer(0));

/** @param {number} cells */
function spareWalls(cells) {
  if (spare.byteLength < cells) spare = new DataView(new ArrayBuffer(cells));
  return new Uint8Array(spare.buffer, 0, cells);
}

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
  const values = isReady ? rows[0] : isCosts ? new Values(rows.length * length) : spareWalls(rows.length * length);
  for (let y = 0; y < rows.length && !isReady; y++) {
    const row = rows[y];
    if (!isList(row)) throw mustBe(rowName(y), "a row of numbers", row);
    if (row.length !== length) throw mustBe(`${rowName(y)}.length`, `${length}, as in the first row`, row.length);
    const end = isCosts ? copyCosts(row, values, y * length) : copyWalls(row, spare, y * length, meaning === "walls");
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
 * @param {ArrayLike<any>} row
 * @param {DataView} walls
 * @param {number} offset
 * @param {boolean} areWalls Whether 1 is a wall, or else floor.
 * @returns {number} As for `copyCosts`.
 */
function copyWalls(row, walls, offset, areWalls) {
  const flips = areWalls ? 0 : 0x01010101;
  let x = 0;
  // Zeros and ones go four at a time, with no branch between them, which no processor could predict.
  for (const end = row.length - 3; x < end; x += 4) {
    const a = row[x],
      b = row[x + 1],
      c = row[x + 2],
      d = row[x + 3];
    if (!(Number.isInteger(a) && Number.isInteger(b) && Number.isInteger(c) && Number.isInteger(d))) break;
    if ((a | b | c | d) >>> 1 || (a | 0) !== a || (b | 0) !== b || (c | 0) !== c || (d | 0) !== d) break;
    walls.setInt32(offset + x, (a | (b << 8) | (c << 16) | (d << 24)) ^ flips, true);
  }
  for (; x < row.length; x++) {
    const value = typeof row[x] === "boolean" ? +row[x] : row[x];
    if (typeof value !== "number" || Number.isNaN(value)) break;
    walls.setUint8(offset + x, areWalls ? +(value !== 0) : +(value === 0) | +(Math.abs(value) === Infinity));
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
