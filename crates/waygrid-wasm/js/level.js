// Levels, from text, bytes and objects.

import { mustBe, WaygridError } from "./errors.js";
import { MEANINGS, readGrid } from "./grid.js";
import { gridSolver, isGridLevel } from "./grid-level.js";
import { toJsonBytes } from "./json.js";
import * as native from "./native.js";
import { BOOLEAN, checkKeys, isCoordinate, isList, isObject, isString, onlyKey, POSITIVE, STRING } from "./values.js";

/** @import { Level, ReadOptions } from "./types.js" */
/** @import { Check } from "./values.js" */

/** @type {Check} */
const MARKS = [
  (marks) => [marks].flat().every((mark) => isString(mark) || typeof mark === "number"),
  "a character or a number, or a list of them",
];

/** @type {Record<string, Check>} */
const OPTIONS = {
  name: STRING,
  format: STRING,
  level: [(level) => isString(level) || Number.isInteger(level), "a name or a number"],
  rules: [(rules) => isString(rules) || isObject(rules), "an object, or the text of a rules file"],
  wall: MARKS,
  floor: MARKS,
  start: MARKS,
  goal: MARKS,
  pushes: BOOLEAN,
  costs: BOOLEAN,
  labels: STRING,
  wallList: [(size) => Array.isArray(size) && size.length === 2 && size.every(isCoordinate), "[width, height]"],
  scenario: STRING,
  walkers: POSITIVE,
  files: [(files) => isObject(files) && Object.values(files).every(isString), "an object of texts by file name"],
};

/**
 * @param {Level} level
 * @param {ReadOptions} options
 * @returns {native.Solver}
 */
export function readLevel(level, options) {
  if (level instanceof native.Solver) return level;
  checkKeys("options", options, OPTIONS);
  if (isString(level)) return reader(options).file(new TextEncoder().encode(level));
  if (level instanceof ArrayBuffer || level instanceof Uint8Array) return reader(options).file(new Uint8Array(level));
  if (isList(level)) {
    throw new WaygridError("say what the grid means: { walls: grid }, { walkable: grid }, { costs: grid } or { map }");
  }
  if (!isObject(level)) throw mustBe("level", "an object, or the text or bytes of a file", level);
  if (Object.values(options).some((value) => value !== undefined)) {
    throw new WaygridError("`options` are for text and bytes (an object holds its rules itself)");
  }
  return readObject(level);
}

/** @param {Record<string, unknown>} level */
function readObject(level) {
  const meaning = onlyKey(level, [...MEANINGS, "map", "floors", "size"]);
  if (meaning === "map" || meaning === "floors" || meaning === "size") {
    const keys = toJsonBytes(fileKeys(level));
    return reader({}).object(keys);
  }
  try {
    if (isGridLevel(level)) return gridSolver(level);
  } catch (error) {
    // The reader takes more values, such as a list of steps, and has the command's messages.
    if (!(error instanceof WaygridError)) throw error;
  }
  const { [meaning]: grid, width: flatWidth, ...rules } = level;
  return reader({ rules }).grid(readGrid(meaning, grid, flatWidth));
}

/** @param {ReadOptions} options */
function reader({ rules, level, wall, floor, start, goal, ...others }) {
  const marks = (/** @type {unknown} */ given) => [given ?? []].flat().map(String);
  const keys = isObject(rules) ? toJsonBytes(fileKeys(rules)) : undefined;
  const ends = { start: marks(start), goal: marks(goal) };
  const named = { level: level?.toString(), wall: marks(wall), floor: marks(floor), ...ends };
  return new native.Reader(toJsonBytes({ ...others, ...named }), isString(rules) ? rules : undefined, keys);
}

/**
 * Spells out the short forms: a goal that is only cells, and a map that is a list of rows.
 * @param {Record<string, unknown>} keys
 */
function fileKeys({ goal, map, floors, ...others }) {
  const joined = (/** @type {unknown} */ rows) =>
    Array.isArray(rows) && [...rows].every(isString) ? rows.join("\n") : rows;
  return {
    ...others,
    goal: isList(goal) ? { at: goal } : goal,
    map: joined(map),
    floors: Array.isArray(floors) ? floors.map(joined) : floors,
  };
}
