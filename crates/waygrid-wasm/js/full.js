// `waygrid`: every rule and format, flows, audits and pictures.

import { guarded, mustBe, release, WaygridError } from "./errors.js";
import { toJson, toJsonBytes } from "./json.js";
import { readLevel } from "./level.js";
import { load } from "./load.js";
import * as native from "./native.js";
import { Route } from "./route.js";
import { Routes, RoutesToGoal } from "./routes.js";
import { askerOf, BaseSolver, solveOnce } from "./solver.js";
import { BOOLEAN, checkKeys, flatCells, isList, isObject, oneOf } from "./values.js";
import { readWays } from "./ways.js";

/** @import { Dialect } from "./solver.js" */
/** @import { Cell, Cells, Dangers, FieldQuery, Flow, Level, Nearest, Played, Query, Range } from "./types.js" */
/** @import { Action, Plan, PlanQuery, PlanReplay, ReadOptions, Report, Step, SvgOptions, Ties, Tile } from "./types.js" */

export { Crowd } from "./crowd.js";
export { WaygridError } from "./errors.js";
export { Route } from "./route.js";
export { Routes, RoutesToGoal } from "./routes.js";
export { Search } from "./search.js";
export * from "./types.js";

/** @type {Dialect} */
const DIALECT = {
  setValue(solver, index, value) {
    if (value instanceof Float64Array) return solver.setNumbers(index, value);
    try {
      return solver.setJson(index, value === null ? "null" : toJson(value));
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return false;
    }
  },
  setTile: (solver, cells, tile) => solver.setTile(cells, toJsonBytes(tile)),
};

/**
 * The value of a key that is an upper bound, and infinite by default.
 * @param {any} query
 * @param {string} key
 * @returns {number}
 */
function bound(query, key) {
  const given = query?.[key];
  if (given !== undefined && (typeof given !== "number" || Number.isNaN(given))) throw mustBe(key, "a number", given);
  return given ?? Infinity;
}

/**
 * Parts a plan's query into its walkers, as the pipe takes them, and its options.
 * @param {PlanQuery} query
 * @param {number} axes
 */
function splitWalkers(query, axes) {
  if (!isObject(query)) throw mustBe("query", "an object", query);
  const { starts, goals, walkers, leave, ...options } = /** @type {PlanQuery} */ (query);
  if ((starts === undefined) !== (goals === undefined) || (starts !== undefined && walkers !== undefined)) {
    throw new WaygridError("give `starts` and `goals`, or `walkers`, or for the level's own crowd none of them");
  }
  if (starts === undefined) return { team: { walkers, leave }, options };
  const [from, to] = [[...flatCells("starts", starts, axes)], [...flatCells("goals", goals, axes)]];
  if (from.length !== to.length) throw mustBe("goals", "one cell for each of `starts`", goals);
  const cell = (/** @type {number[]} */ flat, /** @type {number} */ nth) => flat.slice(nth * axes, (nth + 1) * axes);
  const paired = Array.from({ length: from.length / axes }, (_, nth) => ({ at: cell(from, nth), goal: cell(to, nth) }));
  return { team: { walkers: paired, leave }, options };
}

/**
 * Loads the WebAssembly module. A browser must await this once before any other call; Node need not.
 * @param {import("./load.js").Source} [source] The module, or where to fetch it, if it is not beside this script.
 * @returns {Promise<void>}
 */
export const init = (source) => load("full", source);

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
 * Routes that never collide, for the walkers of the query or else for the level's crowd.
 * @param {Level} level
 * @param {PlanQuery} [query]
 * @returns {Plan}
 */
export function findPlan(level, query) {
  const solver = new Solver(level);
  try {
    return solver.plan(query);
  } finally {
    solver.free();
  }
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
    this.warnings = askerOf(this).solver.warnings();
  }

  /**
   * The cost of a cheapest route, or `null` if there is none.
   * @param {Query & Nearest} [query]
   * @returns {number | null}
   */
  cost(query) {
    const cost = askerOf(this).ask(query, (solver) => solver.cost());
    return cost === Infinity ? null : cost;
  }

  /**
   * Routes that never collide, for the walkers of the query or else for the level's crowd. With no plan and no proof
   * that there is none, it throws an error of the kind `limit`.
   * @param {PlanQuery} [query]
   * @returns {Plan}
   */
  plan(query = {}) {
    const { team, options } = splitWalkers(query, askerOf(this).axes);
    return askerOf(this).ask(options, (solver) => solver.plan(toJson(team)));
  }

  /**
   * Plays the steps of each walker, from its start at tick 0, and judges them together.
   * @param {readonly (readonly (Step | Action)[] | { actions: readonly Action[] })[]} routes
   * @param {PlanQuery} [query]
   * @returns {PlanReplay}
   */
  replayPlan(routes, query = {}) {
    const { team, options } = splitWalkers(query, askerOf(this).axes);
    return this.#answer(options, { ask: "replay_plan", routes, ...team });
  }

  /**
   * The cells in reach of the start, and their costs. With `maxCost` it takes time only for those.
   * @param {FieldQuery} [query]
   * @returns {Range}
   */
  range(query) {
    return askerOf(this).ask(query, (solver) => solver.range(bound(query, "maxCost")), "maxCost");
  }

  /**
   * The cost from the start to every cell, at the index `(z * height + y) * width + x`; infinite where out of reach.
   * @param {FieldQuery} [query]
   * @returns {Float64Array}
   */
  field(query) {
    return readOnce(this.#costs(query, false), (field) => field.costs());
  }

  /**
   * The cost and the first step from every cell to the goal, for many units with one goal.
   * @param {FieldQuery} [query]
   * @returns {Flow}
   */
  flow(query) {
    return readOnce(this.#costs(query, true), (flow) => ({
      costs: flow.costs(),
      next: flow.next(),
      dependsOnState: flow.dependsOnState(),
    }));
  }

  /**
   * A field to keep, from which the route to any cell is read with no further search.
   * @param {FieldQuery} [query]
   * @returns {Routes}
   */
  routesFrom(query) {
    return new Routes(this.#costs(query, false), askerOf(this));
  }

  /**
   * A flow to keep, which can be repaired after edits.
   * @param {FieldQuery} [query]
   * @returns {RoutesToGoal}
   */
  routesTo(query) {
    return new RoutesToGoal(this.#costs(query, true), askerOf(this));
  }

  /**
   * @param {FieldQuery | undefined} query
   * @param {boolean} isFlow
   */
  #costs(query, isFlow) {
    return askerOf(this).ask(query, (solver) => new native.Costs(solver, isFlow, bound(query, "maxCost")), "maxCost");
  }

  /**
   * Whether walls on these cells would leave one of the starts with no route, though it has one now.
   * @param {Cells} cells
   * @param {Query} [query]
   * @returns {boolean}
   */
  wouldCut(cells, query) {
    const asker = askerOf(this);
    return asker.ask(query, (solver) => solver.wouldCut(flatCells("cells", cells, asker.axes)));
  }

  /**
   * The steps, links and wait that the walker may choose on its start, and would survive.
   * @param {Query} [query]
   * @returns {Step[]}
   */
  legalSteps(query) {
    const asker = askerOf(this);
    return asker.ask(query, (solver) =>
      readWays(solver.legalSteps(), asker.axes).map((way) => /** @type {Step} */ (way.step)),
    );
  }

  /**
   * Whether no wall, fence or door that is locked to the walker lies between the centres of `from` and `to`.
   * @param {Query} query
   * @returns {boolean}
   */
  lineOfSight(query) {
    return askerOf(this).ask(query, (solver) => solver.lineOfSight());
  }

  /**
   * The cells that are seen from the start, with the walls among them.
   * @param {Query & { radius?: number }} [query]
   * @returns {Cell[]}
   */
  fieldOfView(query) {
    return askerOf(this).ask(query, (solver) => solver.fieldOfView(bound(query, "radius")), "radius");
  }

  /**
   * Some of a route's cells, such that a unit can walk straight from each to the next over nothing dearer.
   * @param {Route} route
   * @param {Query} [query] The profile and the overlay that it was found with.
   * @returns {Cell[]}
   */
  smooth(route, query) {
    return askerOf(this).ask(query, (solver) => solver.smooth(Route.from(route).path));
  }

  /**
   * All the cheapest routes, with up to `limit` of them spelt out; `null` if there is none.
   * @param {Query & { limit?: number }} [query]
   * @returns {Ties | null}
   */
  ties(query) {
    const { status, ...ties } = this.#answer(query, { ask: "ties", limit: query?.limit }, "limit");
    return status === "ok" ? ties : null;
  }

  /**
   * Plays steps by the rules, up to the first that is not legal. `[0, 0]` is a wait.
   * @param {readonly (Step | Action)[]} steps
   * @param {Query} [query]
   * @returns {Played}
   */
  replay(steps, query) {
    return this.#answer(query, { ask: "replay", steps });
  }

  /**
   * Plays one step, or gives `null` if it is not legal.
   * @param {Step | Action} step
   * @param {Query} [query]
   * @returns {Played | null}
   */
  takeStep(step, query) {
    const played = this.#answer(query, { ask: "take_step", step });
    return played.legal ? played : null;
  }

  /**
   * What each walker of the team or crowd is called: its name, or else its letter on the map, or else its number.
   * @returns {string[]}
   */
  get walkers() {
    return askerOf(this).ask(undefined, (solver) => solver.walkers());
  }

  /**
   * Where each patrol is at a tick; `null` for one that is not on the map then.
   * @param {number} tick
   * @returns {(Cell | null)[]}
   */
  patrolsAt(tick) {
    return this.#answer({ tick }, { ask: "patrols" }).cells;
  }

  /**
   * Audits the level, as `waygrid check --json` does.
   * @param {Query} [query]
   * @returns {Report}
   */
  check(query) {
    return this.#answer(query, { ask: "check" });
  }

  /**
   * The pipe's answer to a call.
   * @param {Query | undefined} query
   * @param {object} call
   * @param {string} [ownKey]
   */
  #answer(query, call, ownKey) {
    return JSON.parse(askerOf(this).ask(query, (solver) => native.answer(solver, toJson(call)), ownKey));
  }

  /**
   * Makes cells plain floor of a cost, or for infinity walls. Fences stay. If one is refused, none is changed.
   * @param {Cells} cells
   * @param {number | ArrayLike<number>} costs One for all, or one for each.
   */
  setCosts(cells, costs) {
    const { solver, axes } = askerOf(this);
    const flat = flatCells("cells", cells, axes);
    const each = isList(costs) ? [...costs] : Array(flat.length / axes).fill(costs);
    if (each.length * axes !== flat.length || !each.every((cost) => typeof cost === "number")) {
      throw mustBe("costs", "a number, or one for each cell", costs);
    }
    guarded(() => solver.setCosts(flat, Float64Array.from(each)));
  }

  /**
   * Adds dangers, written as in a level.
   * @param {Dangers} dangers
   */
  addDangers(dangers) {
    this.#editDangers(dangers, true);
  }

  /**
   * Removes the dangers that equal these, and says how many there were. Each cell of `at` counts as one.
   * @param {Dangers} dangers
   * @returns {number}
   */
  removeDangers(dangers) {
    return this.#editDangers(dangers, false);
  }

  /**
   * @param {Dangers} dangers
   * @param {boolean} adds
   */
  #editDangers(dangers, adds) {
    if (!isObject(dangers)) throw mustBe("dangers", "an object", dangers);
    return guarded(() => askerOf(this).solver.editDangers(toJsonBytes(dangers), adds));
  }

  /**
   * A solver that is edited apart from this one. It keeps what was prepared.
   * @returns {Solver}
   */
  copy() {
    return new Solver(/** @type {any} */ (guarded(() => askerOf(this).solver.copy())));
  }

  /**
   * Draws the level with its cheapest route, or with the reason that it has none.
   * @param {Query} [query]
   * @param {SvgOptions} [options]
   * @returns {string}
   */
  toSvg(query, options = {}) {
    checkKeys("options", options, { theme: oneOf("light", "dark"), route: BOOLEAN });
    const { theme, route = true } = options;
    const isDark = theme === undefined ? undefined : theme === "dark";
    return askerOf(this).ask(query, (solver) => native.svg(solver, route, isDark));
  }
}

/**
 * Reads a field or a flow, and frees it.
 * @template T
 * @param {native.Costs} costs
 * @param {(costs: native.Costs) => T} read
 */
function readOnce(costs, read) {
  try {
    return guarded(() => read(costs));
  } finally {
    release(costs);
  }
}
