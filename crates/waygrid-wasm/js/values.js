// Checks of users' values, made before WebAssembly or JSON could turn a bad one into a wrong one.

import { mustBe, WaygridError } from "./errors.js";

/** @typedef {[test: (value: any) => boolean, expected: string]} Check */

/** @type {(value: unknown) => value is ArrayLike<unknown> & Iterable<unknown>} */
export const isTypedArray = (value) => ArrayBuffer.isView(value) && "length" in value;

/** @type {(value: unknown) => value is ArrayLike<unknown> & Iterable<unknown>} */
export const isList = (value) => Array.isArray(value) || isTypedArray(value);

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const isObject = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** @type {(value: unknown) => value is string} */
export const isString = (value) => typeof value === "string";

/** @type {(value: unknown) => value is number} */
export const isCoordinate = (value) => typeof value === "number" && value >>> 0 === value;

/** @type {(cell: any) => cell is [number, number]} */
export const isPair = (cell) =>
  Array.isArray(cell) && cell.length === 2 && isCoordinate(cell[0]) && isCoordinate(cell[1]);

/** @type {Check} */
export const BOOLEAN = [(value) => typeof value === "boolean", "true or false"];
/** @type {Check} */
export const STRING = [isString, "a string"];
/** @type {Check} */
export const WHOLE = [(value) => Number.isSafeInteger(value) && value >= 0, "a whole number from 0"];
/** @type {Check} */
export const POSITIVE = [(value) => isCoordinate(value) && value > 0, "a whole number from 1"];
/** @type {Check} */
export const COST = [(value) => Number.isFinite(value) && value >= 0, "a finite number from 0"];

/** @type {(...values: unknown[]) => Check} */
export const oneOf = (...values) => [
  (value) => values.includes(value),
  `one of ${JSON.stringify(values).slice(1, -1)}`,
];

/**
 * Refuses an object with a key that is unknown or fails its check. `undefined` is the same as no key.
 * @param {string} name
 * @param {unknown} object
 * @param {Record<string, Check>} checks
 */
export function checkKeys(name, object, checks) {
  if (!isObject(object)) throw mustBe(name, "an object", object);
  for (const [key, value] of Object.entries(object)) {
    if (!Object.hasOwn(checks, key)) {
      throw new WaygridError(`unknown key \`${key}\` in \`${name}\` (the keys are ${Object.keys(checks).join(", ")})`);
    }
    const [test, expected] = checks[key];
    if (value !== undefined && !test(value)) throw mustBe(key, expected, value);
  }
}

/**
 * The one of these keys that a level has.
 * @template {string} Key
 * @param {Record<string, unknown>} level
 * @param {Key[]} keys
 * @returns {Key}
 */
export function onlyKey(level, keys) {
  const given = keys.filter((key) => level[key] !== undefined);
  if (given.length !== 1) throw new WaygridError(`a level needs exactly one of ${keys.join(", ")}`);
  return given[0];
}

/** A new typed array takes longer to make than a short list takes to read. */
const spare = new Uint32Array(1024);

/**
 * Reads one cell, a list of cells, or a typed array of cells laid end to end. The result is good until the next call.
 * @param {string} name
 * @param {unknown} cells
 * @param {number} axes
 * @returns {Uint32Array}
 */
export function flatCells(name, cells, axes) {
  const expected = axes === 3 ? "a cell [x, y, z] of whole numbers from 0" : "a cell [x, y] of whole numbers from 0";
  if (isTypedArray(cells)) {
    if (cells.length % axes !== 0) throw mustBe(`${name}.length`, `a multiple of ${axes}`, cells.length);
    if (cells instanceof Uint32Array) return cells;
    return Uint32Array.from(cells, (number, nth) => {
      if (!isCoordinate(number)) throw mustBe(`${name}[${nth}]`, "a whole number from 0", number);
      return number;
    });
  }
  if (!Array.isArray(cells)) throw mustBe(name, `${expected}, or a list of cells`, cells);
  const isOne = typeof cells[0] === "number";
  const list = isOne ? [cells] : cells;
  const count = list.length * axes;
  const flat = count <= spare.length ? spare.subarray(0, count) : new Uint32Array(count);
  for (let nth = 0; nth < list.length; nth++) {
    const cell = list[nth];
    for (let axis = 0; axis < axes; axis++) {
      const number = isList(cell) && cell.length === axes ? cell[axis] : undefined;
      if (!isCoordinate(number)) throw mustBe(isOne ? name : `${name}[${nth}]`, expected, cell);
      flat[nth * axes + axis] = number;
    }
  }
  return flat;
}
