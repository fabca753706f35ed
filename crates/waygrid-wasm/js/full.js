// `waygrid`: every rule and format, flows, audits and pictures.

import { toJsonBytes } from "./json.js";
import { readLevel } from "./level.js";
import * as native from "./native.js";
import { QUERY_KEYS, withQuery as withGridQuery } from "./query.js";
import { BaseSolver, nativeOf, solveOnce } from "./solver.js";
import { BOOLEAN, checkKeys, isObject, isString, oneOf, STRING } from "./values.js";

/** @import { Route } from "./route.js" */
/** @import { Dialect } from "./solver.js" */
/** @import { Flow, Level, MaxCost, Nearest, Query, ReadOptions, Report, SvgOptions, Tile } from "./types.js" */
/** @import { Check } from "./values.js" */

export { WaygridError } from "./errors.js";
export { init } from "./load.js";
export { Route } from "./route.js";
export { Search } from "./search.js";
export * from "./types.js";

/** @type {Record<string, Check>} */
const KEYS = {
  ...QUERY_KEYS,
  profile: STRING,
  keys: [(keys) => (Array.isArray(keys) || keys instanceof Set) && [...keys].every(isString), "a list of names"],
  vars: [(vars) => isObject(vars) && Object.values(vars).every(Number.isSafeInteger), "an object of whole numbers"],
};

/** @type {Record<string, Check>} */
const MAX_COST = { maxCost: [(cost) => typeof cost === "number" && cost >= 0, "a number from 0"] };

/** @type {Dialect} */
const DIALECT = {
  withQuery: (solver, query = {}, more, use) =>
    withGridQuery(solver, query, { ...KEYS, ...more }, (asked) => {
      for (const key of query.keys ?? []) asked.addKey(key);
      for (const [name, value] of Object.entries(query.vars ?? {})) asked.setVariable(name, value);
      return use(asked);
    }),
  solve: (solver, query) =>
    DIALECT.withQuery(solver, query, { nearest: BOOLEAN }, (asked) =>
      query?.nearest ? solver.solveNearest(asked) : solver.solve(asked),
    ),
  setTile: (solver, cells, tile) => solver.setTile(cells, toJsonBytes(tile)),
};

/**
 * A cheapest route on a level, or `null` if there is none. For more than one query, keep a `Solver`.
 * @param {Level} level
 * @param {Query & Nearest} [query]
 * @returns {Route | null}
 */
export function findPath(level, query) {
  return solveOnce(new Solver(level), query);
}

/**
 * Answers any number of queries on one level, and reuses its tables and memory between them.
 * @extends {BaseSolver<Query, Query & Nearest, Tile>}
 */
export class Solver extends BaseSolver {
  /**
   * @param {Level} level It is copied.
   * @param {ReadOptions} [options] How to read text or bytes.
   */
  constructor(level, options = {}) {
    super(() => readLevel(level, options), DIALECT);
    /**
     * What is allowed in the level, but probably not meant.
     * @readonly
     * @type {readonly string[]}
     */
    this.warnings = nativeOf(this).warnings();
  }

  /**
   * The cost from the start to every cell, at the index `(z * height + y) * width + x`; infinite where out of reach.
   * @param {Query & MaxCost} [query]
   * @returns {Float64Array}
   */
  field(query) {
    const solver = nativeOf(this);
    return DIALECT.withQuery(solver, query, MAX_COST, (asked) => solver.field(asked, query?.maxCost ?? Infinity));
  }

  /**
   * The cost and the first step from every cell to the goal, for many units with one goal.
   * @param {Query & MaxCost} [query]
   * @returns {Flow}
   */
  flow(query) {
    const solver = nativeOf(this);
    return DIALECT.withQuery(solver, query, MAX_COST, (asked) => {
      const cells = this.width * this.height * this.floors;
      const [costs, next] = [new Float64Array(cells), new Int32Array(cells)];
      return { costs, next, dependsOnState: solver.flow(asked, query?.maxCost ?? Infinity, costs, next) };
    });
  }

  /**
   * Audits the level, as `waygrid check --json` does.
   * @param {Query} [query]
   * @returns {Report}
   */
  check(query) {
    const solver = nativeOf(this);
    return JSON.parse(DIALECT.withQuery(solver, query, {}, (asked) => native.check(solver, asked)));
  }

  /**
   * Draws the level with its cheapest route, or with the reason that it has none.
   * @param {Query} [query]
   * @param {SvgOptions} [options]
   * @returns {string}
   */
  toSvg(query, options = {}) {
    checkKeys("options", options, { theme: oneOf("light", "dark"), route: BOOLEAN });
    const [solver, { theme, route = true }] = [nativeOf(this), options];
    const isDark = theme === undefined ? undefined : theme === "dark";
    return DIALECT.withQuery(solver, query, {}, (asked) => native.svg(solver, asked, route, isDark));
  }
}
