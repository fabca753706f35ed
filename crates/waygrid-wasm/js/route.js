import { mustBe } from "./errors.js";

/** @import { Action, Cell } from "./types.js" */

/** A way from a start to a goal. It holds only JavaScript memory, and outlives its solver. */
export class Route {
  /** @type {Float64Array | undefined} */
  #departures;

  /**
   * Routes are made by solvers.
   * @param {number} cost
   * @param {number} startTick
   * @param {number} ticks
   * @param {number} slack
   * @param {boolean} reachesGoal
   * @param {Uint32Array} path
   * @param {Float64Array} [departures] Left out if each step takes one tick and there are no waits.
   * @param {number} [startCost]
   * @param {{ actions: Action[], moves: string, places?: Cell[][] }} [pieces]
   */
  constructor(cost, startTick, ticks, slack, reachesGoal, path, departures, startCost = 0, pieces = undefined) {
    /** Its price. */
    this.cost = cost;
    /** The part of `cost` that its start cell makes, with `pay_start`. */
    this.startCost = startCost;
    /** The start and the cell where each step comes to rest, end to end: x, y, x, y… or, with floors, x, y, z… */
    this.path = path;
    /** The tick at which it starts. */
    this.startTick = startTick;
    /** How many ticks it takes. */
    this.ticks = ticks;
    /** False for a nearest approach, and for the route so far of a search that has not ended. */
    this.reachesGoal = reachesGoal;
    /** It is proved to cost at most 1 + this times the cheapest: 0 unless the query's `slack` was made use of. */
    this.slack = slack;
    if (pieces) {
      /** With a team or long steps: each action, with its `walker` and `length`. `replay` takes them as steps. */
      this.actions = pieces.actions;
      /** With a team or long steps: its moves as `waygrid verify` reads them, such as `red: R3`. */
      this.moves = pieces.moves;
      /** With a team: each walker's own cell at the start and after each step. `path` is walker 0's. */
      this.places = pieces.places;
    }
    this.#departures = departures;
    // A copy that is sent to or from a worker has only the route's own properties.
    if (departures) Object.defineProperty(this, "departures", { value: departures, enumerable: true });
  }

  /**
   * The route that a copy was made from, as by `postMessage` or `structuredClone`.
   * @param {object} copy
   * @returns {Route}
   */
  static from(copy) {
    if (copy instanceof Route) return copy;
    const { cost, startTick, ticks, slack, reachesGoal, path, departures, startCost } = /** @type {any} */ (copy ?? {});
    const axes = path?.length / (departures?.length ?? ticks + 1);
    const isWhole = path instanceof Uint32Array && (axes === 2 || axes === 3) && Number.isSafeInteger(startTick);
    if (!isWhole || !(departures === undefined || departures instanceof Float64Array)) {
      throw mustBe("route", "a route, or a structured clone of one", copy);
    }
    const pieces = "actions" in copy ? /** @type {any} */ (copy) : undefined;
    return new Route(cost, startTick, ticks, slack, reachesGoal, path, departures, startCost, pieces);
  }

  /**
   * For each cell of `path`, the tick at which the walker leaves it; for the last, the tick at which the route ends.
   * @returns {Float64Array}
   */
  get departures() {
    return (this.#departures ??= new Float64Array(this.ticks + 1).map((_, nth) => this.startTick + nth));
  }

  /**
   * The cells of `path`, each as `[x, y]` or `[x, y, z]`.
   * @returns {Generator<Cell>}
   */
  *[Symbol.iterator]() {
    const { path } = this;
    const axes = path.length / (this.#departures?.length ?? this.ticks + 1);
    for (let at = 0; at < path.length; at += axes) {
      yield axes === 2 ? [path[at], path[at + 1]] : [path[at], path[at + 1], path[at + 2]];
    }
  }
}

/**
 * Called by the WebAssembly module, with views of its memory.
 * @param {number} cost
 * @param {number} startTick
 * @param {number} ticks
 * @param {number} slack
 * @param {boolean} reachesGoal
 * @param {Uint32Array} path
 * @param {Float64Array} departures
 * @param {number} startCost
 */
export function newRoute(cost, startTick, ticks, slack, reachesGoal, path, departures, startCost) {
  const ownDepartures = departures.length > 0 ? departures.slice() : undefined;
  return new Route(cost, startTick, ticks, slack, reachesGoal, path.slice(), ownDepartures, startCost);
}

/**
 * Likewise, for a route of a team or with long steps.
 * @param {Route} route
 * @param {string} json The route as the pipe gives it.
 * @param {string} moves
 */
export function withActions(route, json, moves) {
  /** @type {{ actions: Action[], places?: Cell[] }} */
  const { actions, places } = JSON.parse(json);
  const later = actions.filter((action) => action.repeat === undefined).map((action) => action.places);
  return Route.from({ ...route, actions, moves, places: places && [places, ...later] });
}
