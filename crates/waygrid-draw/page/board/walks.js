// Where pieces and chasers are at any time, from their packed legs.

/** @import { Cell, Pair, WalksData } from "./types.js" */

export class Walks {
  /**
   * @param {WalksData} data
   * @param {number} timeGrain
   */
  constructor({ kinds, walks }, timeGrain) {
    this.kinds = kinds.map(({ way, duration }) => ({ way, duration: duration / timeGrain }));
    this.length = walks.length;
    /** The frame from which each is gone. */
    this.left = walks.map(({ left }) => left ?? Infinity);
    // All walks are in one list of stops: each one's start, and then the end of each of its legs.
    const stops = walks.reduce((sum, { legs }) => sum + legs.length + 1, 0);
    this.moves = stops > walks.length;
    /** The first stop of each walk, and one past the last. */
    this.firsts = new Uint32Array(walks.length + 1).fill(stops);
    this.cells = new Int32Array(stops * 3);
    this.times = new Float64Array(stops);
    this.kindOf = new Uint32Array(stops);
    let stop = 0;
    walks.forEach(({ start, legs }, walk) => {
      this.firsts[walk] = stop;
      this.cells.set(start, stop++ * 3);
      let time = 0;
      for (const kind of legs) {
        const { by, pause, duration } = kinds[kind];
        for (let axis = 0; axis < 3; axis++) this.cells[stop * 3 + axis] = this.cells[stop * 3 + axis - 3] + by[axis];
        this.times[stop] = (time += pause + duration) / timeGrain;
        this.kindOf[stop++] = kind;
      }
    });
  }

  /**
   * @param {number} stop
   * @returns {Cell}
   */
  cell(stop) {
    return [this.cells[stop * 3], this.cells[stop * 3 + 1], this.cells[stop * 3 + 2]];
  }

  /**
   * The last stop that a walk has come to by a time.
   * @param {number} walk
   * @param {number} time
   * @returns {number}
   */
  stopBy(walk, time) {
    let reached = this.firsts[walk];
    for (let end = this.firsts[walk + 1]; reached + 1 < end;) {
      const middle = (reached + end) >>> 1;
      if (this.times[middle] <= time + 1e-9) reached = middle;
      else end = middle;
    }
    return reached;
  }

  /**
   * The cell that a walk is on or comes to at a time, and how far from there it is, in cells.
   * @param {number} walk
   * @param {number} time
   * @returns {{ cell: Cell, lag: Pair }}
   */
  place(walk, time) {
    const next = this.stopBy(walk, time) + 1;
    const leg = next < this.firsts[walk + 1] ? this.kinds[this.kindOf[next]] : undefined;
    const toGo = leg ? (this.times[next] - time) / leg.duration : 1;
    if (!leg || toGo >= 1) return { cell: this.cell(next - 1), lag: [0, 0] };
    if (!leg.way) return { cell: this.cell(toGo > 0.5 ? next - 1 : next), lag: [0, 0] };
    return { cell: this.cell(next), lag: [-leg.way[0] * toGo, -leg.way[1] * toGo] };
  }
}
