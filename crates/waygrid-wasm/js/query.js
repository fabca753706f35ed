// Queries, checked and handed to the module.

import { guarded, mustBe, release, WaygridError } from "./errors.js";
import * as native from "./native.js";
import { Units } from "./units.js";
import { COST, flatCells, isCoordinate, isList, isObject, isPair, isTypedArray, WHOLE } from "./values.js";

/** @import { GridQuery } from "./types.js" */

/**
 * Sets an option to a value that is no number or boolean, and says whether it is as expected.
 * @typedef {(solver: native.Solver, index: number, value: unknown) => boolean} SetValue
 */

const LISTS = ["from", "to", "avoid", "extra", "units"];
const [NO_CELLS, NO_ENTRIES] = [new Uint32Array(), new Float64Array()];
/** As for `flatCells`. */
const spare = new Float64Array(1024);

/** @type {Map<string, number> | undefined} The index of each of the module's options, by its name in camel case. */
let indices;

function readIndices() {
  const found = new Map();
  for (let name; (name = native.optionName(found.size));) {
    found.set(
      name.replace(/_./g, (pair) => pair[1].toUpperCase()),
      found.size,
    );
  }
  return found;
}

/** A solver of the module, and the way to fill in its request. */
export class Asker {
  /** @type {native.Solver | undefined} */
  #solver;
  /** @type {Units | undefined} */
  #units;
  #setValue;

  /**
   * @param {native.Solver} solver
   * @param {SetValue} setValue
   */
  constructor(solver, setValue) {
    this.#solver = solver;
    this.#setValue = setValue;
    /** The numbers in a cell. */
    this.axes = solver.axes();
  }

  get solver() {
    if (!this.#solver) throw new WaygridError("the solver has been freed");
    return this.#solver;
  }

  free() {
    if (this.#solver) release(this.#solver);
    this.#solver = this.#units = undefined;
  }

  /**
   * Makes a query the solver's request, and then makes a call.
   * @template T
   * @param {any} query
   * @param {(solver: native.Solver) => T} call
   * @param {string} [ownKey] A key that the caller reads.
   * @returns {T}
   */
  ask(query = {}, call, ownKey) {
    return guarded(() => {
      const { solver, axes } = this;
      const options = (indices ??= readIndices());
      const isLiteral = query?.constructor === Object;
      if (!isLiteral && !isObject(query)) throw mustBe("query", "an object", query);
      solver.reset();
      // An instance of a class can have keys as getters, which are not listed.
      for (const key of isLiteral ? Object.keys(query) : [...Object.keys(query), ...options.keys()]) {
        const index = options.get(key);
        if (index !== undefined) this.#setOption(index, key, query[key]);
        else if (key !== ownKey && !LISTS.includes(key)) {
          const keys = [...LISTS, ...options.keys(), ownKey ?? []].flat().join(", ");
          throw new WaygridError(`unknown key \`${key}\` in \`query\` (the keys are ${keys})`);
        }
      }
      const { from, to, avoid, extra, units } = query;
      if (from !== undefined) this.#setEnds("from", from);
      if (to !== undefined) this.#setEnds("to", to);
      if (units !== undefined) {
        if (!Array.isArray(units)) throw mustBe("units", "a list of routes", units);
        (this.#units ??= new Units()).update(solver, units, query.tick ?? 0, axes);
      }
      if (avoid !== undefined || extra !== undefined || units !== undefined) {
        const avoided = avoid === undefined ? NO_CELLS : flatCells("avoid", avoid, axes);
        solver.setOverlay(avoided, extra === undefined ? NO_ENTRIES : flatExtra(extra, axes), units !== undefined);
      }
      return call(solver);
    });
  }

  /**
   * @param {number} index
   * @param {string} key
   * @param {unknown} value
   */
  #setOption(index, key, value) {
    if (value === undefined) return;
    const isTruth = typeof value === "boolean";
    const isSet =
      isTruth || typeof value === "number"
        ? this.solver.setOption(index, Number(value), isTruth)
        : this.#setValue(this.solver, index, value);
    if (!isSet) throw mustBe(key, native.optionExpected(index), value);
  }

  /**
   * @param {"from" | "to"} key
   * @param {unknown} cells
   */
  #setEnds(key, cells) {
    if (this.axes === 2 && isPair(cells)) this.solver.setEnd(key === "from", cells[0], cells[1]);
    else this.solver.setEnds(key === "from", flatCells(key, cells, this.axes));
  }
}

/**
 * @param {NonNullable<GridQuery["extra"]>} extra
 * @param {number} axes
 * @returns {Float64Array} The entries end to end.
 */
function flatExtra(extra, axes) {
  if (!isList(extra)) throw mustBe("extra", "a list of [x, y, cost]", extra);
  const [length, isFlat] = [axes + 1, isTypedArray(extra)];
  if (isFlat && extra.length % length !== 0) throw mustBe("extra.length", `a multiple of ${length}`, extra.length);
  const count = isFlat ? extra.length / length : extra.length;
  const flat = count * length <= spare.length ? spare.subarray(0, count * length) : new Float64Array(count * length);
  for (let nth = 0; nth < count; nth++) {
    const [entry, first] = isFlat ? [extra, nth * length] : [extra[nth], 0];
    for (let at = 0; at < length; at++) {
      const number = isFlat || (isList(entry) && entry.length === length) ? /** @type {any} */ (entry)[first + at] : -1;
      if (at < axes ? isCoordinate(number) : COST[0](number)) flat[nth * length + at] = number;
      else if (isFlat) throw mustBe(`extra[${first + at}]`, at < axes ? WHOLE[1] : COST[1], number);
      else throw mustBe(`extra[${nth}]`, `${axes} whole numbers and a finite cost, all from 0`, entry);
    }
  }
  return flat;
}
