// Queries, checked and handed to the module.

import { guarded, mustBe, release, WaygridError } from "./errors.js";
import * as native from "./native.js";
import { Route } from "./route.js";
import { BOOLEAN, checkKeys, COST, flatCells, isCoordinate, isList, isTypedArray, POSITIVE, WHOLE } from "./values.js";

/** @import { GridQuery } from "./types.js" */
/** @import { Check } from "./values.js" */

/** @type {Check} */
const ENDS = [(cells) => isList(cells) && cells.length > 0, "a cell, or a list of one or more"];

/** @type {Record<string, Check>} */
export const QUERY_KEYS = {
  from: ENDS,
  to: ENDS,
  avoid: [isList, "a list of cells"],
  extra: [isList, "a list of [x, y, cost]"],
  units: [Array.isArray, "a list of routes"],
  tick: WHOLE,
  slack: COST,
  safe: BOOLEAN,
  budget: WHOLE,
};

/** @type {Record<string, Check>} */
const UNIT_KEYS = { route: [() => true, ""], size: POSITIVE, leaves: BOOLEAN };

/**
 * Lends the module's form of a query to `use`.
 * @template T
 * @param {native.Solver} solver
 * @param {GridQuery & { profile?: string }} query
 * @param {Record<string, Check>} checks The keys that this call takes.
 * @param {(query: native.Query) => T} use
 * @returns {T}
 */
export function withQuery(solver, query, checks, use) {
  checkKeys("query", query, checks);
  const { from, to, avoid, extra, units, profile, tick, slack, safe, budget } = query;
  const axes = solver.axes();
  const [starts, targets] = [flatCells("from", from ?? [], axes), flatCells("to", to ?? [], axes)];
  return guarded(() => {
    const asked = new native.Query(solver, profile, starts, targets, safe ?? false);
    try {
      asked.setNumbers(tick ?? 0, slack ?? 0, budget);
      if (avoid) asked.avoid(flatCells("avoid", avoid, axes));
      if (extra) asked.addCosts(...splitExtra(extra, axes));
      for (const [nth, unit] of (units ?? []).entries()) addUnit(asked, `units[${nth}]`, unit);
      return use(asked);
    } finally {
      release(asked);
    }
  });
}

/**
 * @param {NonNullable<GridQuery["extra"]>} extra
 * @param {number} axes
 * @returns {[cells: Uint32Array, costs: Float64Array]}
 */
function splitExtra(extra, axes) {
  const [length, isFlat] = [axes + 1, isTypedArray(extra)];
  if (isFlat && extra.length % length !== 0) throw mustBe("extra.length", `a multiple of ${length}`, extra.length);
  const count = isFlat ? extra.length / length : extra.length;
  const [cells, costs] = [new Uint32Array(count * axes), new Float64Array(count)];
  for (let nth = 0; nth < count; nth++) {
    const [entry, first] = isFlat ? [extra, nth * length] : [extra[nth], 0];
    for (let at = 0; at < length; at++) {
      const number = isFlat || (isList(entry) && entry.length === length) ? /** @type {any} */ (entry)[first + at] : -1;
      if (at < axes && isCoordinate(number)) cells[nth * axes + at] = number;
      else if (at === axes && COST[0](number)) costs[nth] = number;
      else if (isFlat) throw mustBe(`extra[${first + at}]`, at < axes ? WHOLE[1] : COST[1], number);
      else throw mustBe(`extra[${nth}]`, `${axes} whole numbers and a finite cost, all from 0`, entry);
    }
  }
  return [cells, costs];
}

/**
 * @param {native.Query} asked
 * @param {string} name
 * @param {NonNullable<GridQuery["units"]>[number]} given
 */
function addUnit(asked, name, given) {
  const unit = given instanceof Route ? { route: given } : given;
  if (!(unit?.route instanceof Route))
    throw new WaygridError(`\`${name}\` must be a Route, or an object with a \`route\``);
  checkKeys(name, unit, UNIT_KEYS);
  const { route, size = 1, leaves = false } = unit;
  asked.addUnit(route.path, route.startTick, route.departures, size, leaves);
}
