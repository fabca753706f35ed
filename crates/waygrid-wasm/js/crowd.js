// A crowd in a running game.

import { guarded, mustBe } from "./errors.js";
import { Solver } from "./full.js";
import { toJson } from "./json.js";
import { askerOf } from "./solver.js";
import { flatCells, isCoordinate, isList, isObject } from "./values.js";

/** @import { Cell, Cells, CrowdStep, CrowdWalker, Level, ReadOptions } from "./types.js" */

/**
 * @param {unknown} walker
 * @returns {number}
 */
function numberOf(walker) {
  if (!isCoordinate(walker)) throw mustBe("walker", "a walker's number", walker);
  return walker;
}

/** Walkers that are moved one tick at a time and never collide, while goals, walkers and the map change. */
export class Crowd {
  #asker;

  /**
   * @param {Level} level If it has a crowd, its walkers are the first. Otherwise there are none yet.
   * @param {ReadOptions} [options] How to read text or bytes.
   */
  constructor(level, options = {}) {
    /**
     * The solver of its map, without the walkers. The crowd follows every edit that is made there.
     * @readonly
     */
    this.solver = new Solver(level, options);
    this.#asker = askerOf(this.solver);
    try {
      // The first call starts the crowd, and refuses a level that cannot have one.
      guarded(() => this.#asker.solver.tick());
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /**
   * Adds a walker, and gives its number, which no other has had. With no goal it is idle.
   * @param {CrowdWalker} walker
   * @returns {number}
   */
  add(walker) {
    if (!isObject(walker)) throw mustBe("walker", "an object with `at`", walker);
    return this.#answer({ crowd: "add", walkers: [walker] }).walkers[0];
  }

  /**
   * Takes a walker off the map.
   * @param {number} walker
   */
  remove(walker) {
    this.#answer({ crowd: "remove", walkers: [numberOf(walker)] });
  }

  /**
   * Sends a walker to a cell, or to the nearest of several. With `null` it is idle, and moves only to make way.
   * @param {number} walker
   * @param {Cells | null} goal
   */
  setGoal(walker, goal) {
    const cells = flatCells("goal", goal === null ? [] : goal, this.#asker.axes);
    guarded(() => this.#asker.solver.setGoal(numberOf(walker), cells));
  }

  /**
   * Sends each of some walkers to one cell. If one is refused, none is sent.
   * @param {ArrayLike<number>} walkers
   * @param {Cells} goals
   */
  setGoals(walkers, goals) {
    if (!isList(walkers)) throw mustBe("walkers", "a list of walkers' numbers", walkers);
    const { solver, axes } = this.#asker;
    const cells = flatCells("goals", goals, axes);
    if (cells.length !== walkers.length * axes) throw mustBe("goals", "one cell for each of `walkers`", goals);
    guarded(() =>
      solver.setGoals(walkers instanceof Uint32Array ? walkers : Uint32Array.from(walkers, numberOf), cells),
    );
  }

  /**
   * Moves every walker for one tick. No two collide, but their routes need not be the cheapest.
   * @returns {CrowdStep}
   */
  step() {
    return guarded(() => this.#asker.solver.step());
  }

  /**
   * The ticks that have passed.
   * @returns {number}
   */
  get tick() {
    return guarded(() => this.#asker.solver.tick());
  }

  /**
   * Each walker's own cell, by its number.
   * @returns {Map<number, Cell>}
   */
  walkers() {
    /** @type {{ walkers: number[], cells: Cell[] }} */
    const { walkers, cells } = this.#answer({ crowd: "walkers" });
    return new Map(walkers.map((walker, nth) => [walker, cells[nth]]));
  }

  /**
   * A walker's own cell; `null` if there is no such walker.
   * @param {number} walker
   * @returns {Cell | null}
   */
  cell(walker) {
    return guarded(() => this.#asker.solver.cellOf(numberOf(walker)))[0] ?? null;
  }

  /**
   * Whether a walker has met its goal since that was set.
   * @param {number} walker
   * @returns {boolean}
   */
  hasArrived(walker) {
    return guarded(() => this.#asker.solver.hasArrived(numberOf(walker)));
  }

  /** Frees its memory and its solver's now, rather than when they are garbage-collected. */
  free() {
    this.solver.free();
  }

  /** @param {object} line */
  #answer(line) {
    return JSON.parse(guarded(() => this.#asker.solver.answerCrowd(toJson(line))));
  }
}
