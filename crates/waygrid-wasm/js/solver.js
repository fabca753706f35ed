// What the solvers of both modules share.

import { guarded, mustBe } from "./errors.js";
import { requireLoaded } from "./load.js";
import * as native from "./native.js";
import { Asker } from "./query.js";
import { Search } from "./search.js";
import { flatCells, isObject, isPair, isString } from "./values.js";

/** @import { Route } from "./route.js" */
/** @import { Cells, GridQuery } from "./types.js" */

/**
 * What differs between the modules.
 * @typedef {object} Dialect
 * @property {import("./query.js").SetValue} setValue
 * @property {(solver: native.Solver, cells: Uint32Array, tile: Record<string, any>) => void} setTile
 */

/** @type {(solver: BaseSolver<any, any, any>) => Asker} */
export let askerOf;

/**
 * @template {GridQuery} Query
 * @template {Query} RouteQuery
 * @template {object} Tile
 */
export class BaseSolver {
  #asker;
  #dialect;

  static {
    askerOf = (solver) => solver.#asker;
  }

  /**
   * @param {() => native.Solver} read
   * @param {Dialect} dialect
   */
  constructor(read, dialect) {
    requireLoaded();
    const solver = guarded(read);
    this.#asker = new Asker(solver, dialect.setValue);
    this.#dialect = dialect;
    /** @readonly */
    this.width = solver.side(0);
    /** @readonly */
    this.height = solver.side(1);
    /** @readonly */
    this.floors = solver.side(2);
  }

  /**
   * A cheapest route, or `null` if there is none.
   * @param {RouteQuery} [query]
   * @returns {Route | null}
   */
  solve(query) {
    const { solver, axes } = this.#asker;
    if (axes === 2 && isPlain(query)) {
      const { from, to } = query;
      return guarded(() => solver.solveBetween(from[0], from[1], to[0], to[1]));
    }
    return this.#asker.ask(query, () => solver.solve());
  }

  /**
   * Sets up a search that runs in slices.
   * @param {Query} [query]
   * @returns {Search}
   */
  begin(query) {
    return this.#asker.ask(query, (solver) => new Search(new native.Search(solver), () => this.#asker.solver));
  }

  /**
   * Changes cells, in every profile. If one is refused, none is changed.
   * @param {Cells} cells
   * @param {string | Tile} tile A map character, or a tile's fields.
   */
  setTiles(cells, tile) {
    const [solver, flat] = [this.#asker.solver, flatCells("cells", cells, this.#asker.axes)];
    if (isObject(tile)) guarded(() => this.#dialect.setTile(solver, flat, tile));
    else if (isString(tile) && /^\P{Surrogate}$/u.test(tile)) guarded(() => solver.setCharacter(flat, tile));
    else throw mustBe("tile", "one map character, or an object of tile fields", tile);
  }

  /** Spends time and memory now to make later queries faster. Costs stay the same. */
  prepare() {
    guarded(() => this.#asker.solver.prepare());
  }

  /** Frees its memory now, rather than when it is garbage-collected. */
  free() {
    this.#asker.free();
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
