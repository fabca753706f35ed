// Fields and flows that are kept and asked further.

import { guarded, mustBe, release, WaygridError } from "./errors.js";
import { flatCells } from "./values.js";
import { readWays } from "./ways.js";

/** @import * as native from "./native.js" */
/** @import { Route } from "./route.js" */
/** @import { Asker } from "./query.js" */
/** @import { Query, Range, Step, Way } from "./types.js" */

/** @type {WeakMap<object, native.Costs>} */
const held = new WeakMap();

/** @param {object} routes */
function nativeOf(routes) {
  const costs = held.get(routes);
  if (!costs) throw new WaygridError("the routes have been freed");
  return costs;
}

/**
 * @param {unknown} cell
 * @param {number} axes
 * @returns {[number, number, number]}
 */
function numbersOf(cell, axes) {
  const flat = flatCells("cell", cell, axes);
  if (flat.length !== axes) throw mustBe("cell", "one cell", cell);
  return [flat[0], flat[1], axes === 3 ? flat[2] : 0];
}

/** The cheapest routes from a start to every cell. They describe the level as it was when they were made. */
export class Routes {
  #asker;

  /**
   * Made by a solver's `routesFrom`.
   * @param {native.Costs} costs
   * @param {Asker} asker
   */
  constructor(costs, asker) {
    held.set(this, costs);
    this.#asker = asker;
  }

  /**
   * One cell's cost, which is infinite if it has no route.
   * @param {readonly number[]} cell
   * @returns {number}
   */
  cost(cell) {
    return nativeOf(this).cost(...numbersOf(cell, this.#asker.axes));
  }

  /**
   * Every cell's cost, at the index `(z * height + y) * width + x`.
   * @returns {Float64Array}
   */
  costs() {
    return guarded(() => nativeOf(this).costs());
  }

  /**
   * The cells that have a route, and their costs.
   * @returns {Range}
   */
  range() {
    return guarded(() => nativeOf(this).range(this.#asker.axes));
  }

  /**
   * A cell's route, or `null` if it has none.
   * @param {readonly number[]} cell
   * @returns {Route | null}
   */
  route(cell) {
    return guarded(() => nativeOf(this).route(this.#asker.solver, ...numbersOf(cell, this.#asker.axes)));
  }

  /** Frees its memory now, rather than when it is garbage-collected. */
  free() {
    const costs = held.get(this);
    if (costs) release(costs);
    held.delete(this);
  }
}

/** The cheapest routes from every cell to a goal, for many units that share it. */
export class RoutesToGoal extends Routes {
  #asker;

  /**
   * Made by a solver's `routesTo`.
   * @param {native.Costs} costs
   * @param {Asker} asker
   */
  constructor(costs, asker) {
    super(costs, asker);
    this.#asker = asker;
  }

  /** Whether time or the walker's state matters, so that only `advise` knows the way on. */
  get dependsOnState() {
    return nativeOf(this).dependsOnState();
  }

  /**
   * The first step from a cell; `null` on the goal, and where there is no route.
   * @param {readonly number[]} cell
   * @returns {Step | null}
   */
  step(cell) {
    const { axes } = this.#asker;
    return readWays(nativeOf(this).step(...numbersOf(cell, axes)), axes)[0].step;
  }

  /**
   * Each first step that leads to the goal, cheapest first.
   * @param {readonly number[]} cell
   * @returns {Way[]}
   */
  steps(cell) {
    const { axes } = this.#asker;
    return guarded(() => readWays(nativeOf(this).steps(...numbersOf(cell, axes)), axes));
  }

  /**
   * The way on for a walker in any state, or `null` if it has no route.
   * @param {readonly number[]} cell
   * @param {Query} [walker] Its `tick`, `keys`, `vars` and the rest.
   * @returns {Way | null}
   */
  advise(cell, walker) {
    const [{ axes }, costs] = [this.#asker, nativeOf(this)];
    return this.#asker.ask(
      walker,
      (solver) => readWays(costs.advise(solver, ...numbersOf(cell, axes)), axes)[0] ?? null,
    );
  }

  /**
   * For each cell, the index of the cell that its first step enters, or -1.
   * @returns {Int32Array}
   */
  next() {
    return guarded(() => nativeOf(this).next());
  }

  /** Catches up with the edits of its solver. */
  repair() {
    guarded(() => nativeOf(this).repair(this.#asker.solver));
  }
}
