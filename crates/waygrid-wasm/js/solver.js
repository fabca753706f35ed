// What the solvers of both modules share.

import { guarded, mustBe, release, WaygridError } from "./errors.js";
import { requireLoaded } from "./load.js";
import * as native from "./native.js";
import { Search } from "./search.js";
import { flatCells, isCoordinate, isObject, isString } from "./values.js";

/** @import { Route } from "./route.js" */
/** @import { Cells, GridQuery } from "./types.js" */
/** @import { Check } from "./values.js" */

/**
 * What differs between the modules. `withQuery` lends the module's form of a query, which may have some more keys.
 * @typedef {object} Dialect
 * @property {<T>(solver: native.Solver, query: any, more: Record<string, Check>, use: (query: native.Query) => T) => T} withQuery
 * @property {(solver: native.Solver, query: any) => Route | null} solve
 * @property {(solver: native.Solver, cells: Uint32Array, tile: Record<string, any>) => void} setTile
 */

/** @type {WeakMap<object, native.Solver>} */
const solvers = new WeakMap();

/**
 * @param {object} solver
 * @returns {native.Solver}
 */
export function nativeOf(solver) {
  const found = solvers.get(solver);
  if (!found) throw new WaygridError("the solver has been freed");
  return found;
}

/**
 * @template {GridQuery} Query
 * @template {Query} RouteQuery
 * @template {object} Tile
 */
export class BaseSolver {
  #axes;
  #dialect;

  /**
   * @param {() => native.Solver} read
   * @param {Dialect} dialect
   */
  constructor(read, dialect) {
    requireLoaded();
    const solver = guarded(read);
    const [width, height, floors] = solver.size();
    solvers.set(this, solver);
    this.#axes = solver.axes();
    this.#dialect = dialect;
    /** @readonly */
    this.width = width;
    /** @readonly */
    this.height = height;
    /** @readonly */
    this.floors = floors;
  }

  /**
   * A cheapest route, or `null` if there is none.
   * @param {RouteQuery} [query]
   * @returns {Route | null}
   */
  solve(query) {
    const solver = nativeOf(this);
    if (this.#axes === 2 && isPlain(query)) {
      const { from, to } = query;
      return guarded(() => solver.solveBetween(from[0], from[1], to[0], to[1]));
    }
    return this.#dialect.solve(solver, query);
  }

  /**
   * Sets up a search that runs in slices.
   * @param {Query} [query]
   * @returns {Search}
   */
  begin(query) {
    const solver = nativeOf(this);
    const search = this.#dialect.withQuery(solver, query, {}, (asked) => new native.Search(solver, asked));
    return new Search(search, () => nativeOf(this));
  }

  /**
   * Changes cells, in every profile. If one is refused, none is changed.
   * @param {Cells} cells
   * @param {string | Tile} tile A map character, or a tile's fields.
   */
  setTiles(cells, tile) {
    const [solver, flat] = [nativeOf(this), flatCells("cells", cells, this.#axes)];
    if (isObject(tile)) guarded(() => this.#dialect.setTile(solver, flat, tile));
    else if (isString(tile) && /^\P{Surrogate}$/u.test(tile)) guarded(() => solver.setCharacter(flat, tile));
    else throw mustBe("tile", "one map character, or an object of tile fields", tile);
  }

  /** Spends time and memory now to make later queries faster. Costs stay the same. */
  prepare() {
    guarded(() => nativeOf(this).prepare());
  }

  /** Frees its memory now, rather than when it is garbage-collected. */
  free() {
    const solver = solvers.get(this);
    if (solver) release(solver);
    solvers.delete(this);
  }
}

/**
 * Answers one query, and frees the solver.
 * @template {GridQuery} RouteQuery
 * @param {BaseSolver<GridQuery, RouteQuery, any>} solver
 * @param {RouteQuery} [query]
 */
export function solveOnce(solver, query) {
  try {
    return solver.solve(query);
  } finally {
    solver.free();
  }
}

/** @type {(cell: unknown) => boolean} */
const isPair = (cell) => Array.isArray(cell) && cell.length === 2 && isCoordinate(cell[0]) && isCoordinate(cell[1]);

/**
 * Whether a query is one start, one goal and nothing else.
 * @param {any} query
 * @returns {query is { from: [number, number], to: [number, number] }}
 */
function isPlain(query) {
  // An instance of a class could have other keys as getters, which the loop would not see.
  if (query?.constructor !== Object) return false;
  for (const key in query) if (key !== "from" && key !== "to") return false;
  return isPair(query.from) && isPair(query.to);
}
