// One route of a scene, frame by frame.

import { Walks } from "./walks.js";

/** @import { Cell, Data, Moment, Patch, Stack, Track } from "./types.js" */

/** The numbers of one stroke. */
export const STROKE = 10;

/** A list that changes at some frames, and can be wound to any frame. */
class PatchedList {
  /**
   * @param {number[]} first
   * @param {Patch[]} patches By frame.
   */
  constructor(first, patches) {
    this.values = patches.length > 0 ? first.slice() : first;
    this.patches = patches;
    /** @type {number[]} What each patch that has been applied wrote over. */
    this.undo = [];
  }

  /**
   * @param {number} frame
   * @returns {number[]} Valid until the next call.
   */
  at(frame) {
    const { values, patches, undo } = this;
    while (undo.length > 0 && patches[undo.length - 1][0] > frame) {
      const [, index] = patches[undo.length - 1];
      values[index] = undo.pop() ?? 0;
    }
    while (undo.length < patches.length && patches[undo.length][0] <= frame) {
      const [, index, value] = patches[undo.length];
      undo.push(values[index]);
      values[index] = value;
    }
    return values;
  }
}

export class Route {
  /**
   * @param {Track} track
   * @param {Data} data
   */
  constructor(track, { tiles, style }) {
    this.track = track;
    this.kinds = tiles.kinds;
    this.tileIds = new PatchedList(tiles.ids, track.cellChanges);
    this.shownKinds = new PatchedList([...tiles.kinds.keys()], track.kindChanges);
    this.changesTiles = track.cellChanges.length + track.kindChanges.length > 0;
    this.walks = new Walks(track.walks, style.timeGrain);
    this.changesBoard = this.changesTiles || track.crates.some((keys) => keys.length > 1) || this.walks.moves;

    /** The column, row and floor of each frame. */
    this.cells = new Int32Array(track.frames.length * 3);
    /** How many moves have begun by each frame. */
    this.moves = new BigUint64Array(track.frames.length);
    const begun = track.moments.map(({ moves }) => BigInt(moves));
    const cell = [...track.start];
    track.frames.forEach((moment, frame) => {
      track.moments[moment].moved.forEach((by, axis) => (this.cells[frame * 3 + axis] = cell[axis] += by));
      this.moves[frame] = (this.moves[frame - 1] ?? 0n) + begun[moment];
    });

    this.trails = track.trails.map(({ pens, strokes: packed }) => {
      const sums = [0, 0, 0];
      const strokes = Float64Array.from(packed, (value, index) => {
        const field = index % STROKE;
        if (field < 2) return value;
        return field < 8 ? (sums[field % 2] += value) : (sums[2] += value) / style.timeGrain;
      });
      return { pens, strokes };
    });
  }

  /**
   * The walker's cell; in a team, that of the one that moved last.
   * @param {number} frame
   * @returns {Cell}
   */
  cellAt(frame) {
    return [this.cells[frame * 3], this.cells[frame * 3 + 1], this.cells[frame * 3 + 2]];
  }

  /**
   * @param {number} frame
   * @returns {Moment}
   */
  momentAt(frame) {
    return this.track.moments[this.track.frames[frame]];
  }

  /**
   * The tile layer as this route has left it by a frame.
   * @param {number} frame
   * @returns {{ ids: number[], kinds: Stack[] }}
   */
  tilesAt(frame) {
    return { ids: this.tileIds.at(frame), kinds: this.shownKinds.at(frame).map((kind) => this.kinds[kind]) };
  }
}
