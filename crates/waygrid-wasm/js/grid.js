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
  const isCosts = meaning === "costs";
  const values = new (isCosts ? Float64Array : Uint8Array)(rows.length * length);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    if (!isList(row)) throw mustBe(rowName(y), "a row of numbers", row);
    if (row.length !== length) throw mustBe(`${rowName(y)}.length`, `${length}, as in the first row`, row.length);
    for (let x = 0; x < length; x++) {
      const given = row[x];
      const value = typeof given === "boolean" && !isCosts ? Number(given) : given;
      if (typeof value !== "number" || Number.isNaN(value) || (isCosts && value < 0)) {
        throw mustBe(`${rowName(y)}[${x}]`, isCosts ? "a number from 0" : "a number or a boolean", given);
      }
      const isWall = meaning === "walls" ? value !== 0 : value === 0 || Math.abs(value) === Infinity;
      values[y * length + x] = isCosts ? value : Number(isWall);
    }
  }
  return values instanceof Uint8Array ? Grid.walls(values, width, floors) : Grid.costs(values, width, floors);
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
