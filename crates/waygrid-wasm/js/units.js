// The units of a query. The module keeps the last query's, so only the routes that are new cross to it.

import { WaygridError } from "./errors.js";
import { Route } from "./route.js";
import { BOOLEAN, checkKeys, flatCells, isList, isObject, POSITIVE, WHOLE } from "./values.js";

/** @import * as native from "./native.js" */
/** @import { Check } from "./values.js" */

/** @type {Record<string, Check>} */
const UNIT_KEYS = {
  route: [isObject, "a route"],
  cells: [isList, "a list of cells"],
  tick: WHOLE,
  size: POSITIVE,
  leaves: BOOLEAN,
};
const NO_DEPARTURES = new Float64Array();

export class Units {
  /** @type {unknown[]} The last list, if it held only routes. */
  #last = [];
  /** @type {(Route | undefined)[]} For each of the module's units, its route, unless it could have changed. */
  #held = [];

  /**
   * Makes these the module's units.
   * @param {native.Solver} solver
   * @param {readonly any[]} units
   * @param {number} tick When a list of cells starts.
   * @param {number} axes
   */
  update(solver, units, tick, axes) {
    const [last, held] = [this.#last, this.#held];
    let same = 0;
    while (same < last.length && units[same] === last[same]) same++;
    if (same === units.length && same === last.length && same === held.length) return;
    this.#last = [];
    const missing = new Set(units);
    for (let nth = held.length - 1; nth >= 0; nth--) {
      if (held[nth] && missing.delete(held[nth])) continue;
      solver.removeUnit(nth);
      held.splice(nth, 1);
    }
    for (let nth = 0; nth < units.length; nth++) {
      if (!missing.delete(units[nth])) continue;
      add(solver, `units[${nth}]`, units[nth], tick, axes);
      held.push(units[nth] instanceof Route ? units[nth] : undefined);
    }
    if (held.every(Boolean)) this.#last = [...units];
  }
}

/**
 * @param {native.Solver} solver
 * @param {string} name
 * @param {any} given
 * @param {number} queryTick
 * @param {number} axes
 */
function add(solver, name, given, queryTick, axes) {
  const unit = isList(given) ? { cells: given } : given?.path ? { route: given } : given;
  if (!unit?.route === !unit?.cells) {
    throw new WaygridError(`\`${name}\` must be a route, a list of cells, or an object with \`route\` or \`cells\``);
  }
  checkKeys(name, unit, UNIT_KEYS);
  const { cells, tick = queryTick, size = 1, leaves = false } = unit;
  if (cells) return solver.addUnit(flatCells(name, cells, axes), tick, NO_DEPARTURES, size, leaves);
  const { path, startTick, departures } = Route.from(unit.route);
  solver.addUnit(path, startTick, departures, size, leaves);
}
