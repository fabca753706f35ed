import { mustBe } from "./errors.js";
import { isObject, isString, isTypedArray } from "./values.js";

/**
 * As `JSON.stringify`, which alone would write NaN as null and a Map as an empty object.
 * @param {unknown} whole
 * @returns {string}
 */
export function toJson(whole) {
  if (isString(whole) || (Array.isArray(whole) && [...whole].every(isString))) return JSON.stringify(whole);
  /** @type {Map<unknown, string>} */
  const paths = new Map();
  return JSON.stringify(whole, function (key, given) {
    const path = () => {
      const outer = paths.get(this);
      return Array.isArray(this) ? `${outer}[${key}]` : outer ? `${outer}.${key}` : key;
    };
    if (isString(given) || typeof given === "boolean" || Number.isFinite(given)) return given;
    if (given === undefined && !Array.isArray(this)) return given;
    let value = given instanceof Map ? Object.fromEntries(given) : given;
    if (given instanceof Set || isTypedArray(given)) value = [...given];
    if (!Array.isArray(value) && !isObject(value)) {
      throw mustBe(path(), typeof given === "number" ? "finite" : "a number, string, boolean, list or object", given);
    }
    paths.set(value, path());
    return value;
  });
}

const encoder = new TextEncoder();

/** @type {(value: unknown) => Uint8Array} */
export const toJsonBytes = (value) => encoder.encode(toJson(value));
