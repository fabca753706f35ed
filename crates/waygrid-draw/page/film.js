// Unpacks the data, and looks things up in it by frame and by cell.

/** @import { Data, Pair, Track } from "./types.js" */

/** The numbers of one stroke. */
export const STROKE = 9;

/**
 * @param {string} packed Gzipped JSON in base 64.
 * @returns {Promise<Data>}
 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class Film {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    let tick = 0n;
    this.ticks = data.ticks.map((gap) => (tick += BigInt(gap)));
    this.last = this.ticks.length - 1;
    this.columns = Math.ceil(data.size[0] / data.stride);
    this.routes = data.tracks.map((track) => ({
      track,
      cells: cellsOf(track),
      strokes: strokesOf(track, data.style.timeGrain),
    }));
    this.schedules = (data.dangers?.kinds ?? []).map(({ windows, stages }) => ({
      stages,
      windows: windows.map(([from, length, period]) => ({
        from: BigInt(from),
        length: BigInt(length ?? -1),
        period: BigInt(period ?? 0),
      })),
    }));
  }

  /**
   * The sprite of each kind of danger at a frame, or -1.
   * @param {number} frame
   * @returns {number[]}
   */
  dangerSprites(frame) {
    return this.schedules.map(({ windows, stages }) => {
      let stage = Infinity;
      for (const { from, length, period } of windows) {
        const age = this.ticks[frame] - from;
        const phase = period > 0 && age > 0 ? age % period : age;
        if (phase < 0) stage = Math.min(stage, phase === -1n ? 1 : 2);
        else if (length < 0 || phase < length) stage = 0;
        else if (period > 0) stage = Math.min(stage, period - phase === 1n ? 1 : 2);
      }
      return stages[stage] ?? -1;
    });
  }

  /**
   * The cell of each guard at a frame, if it is on the map.
   * @param {number} frame
   * @returns {(Pair | undefined)[]}
   */
  guardCells(frame) {
    return this.data.guards.map(({ round, from, loops }) => {
      const age = this.ticks[frame] - BigInt(from);
      return age < 0 ? undefined : round[Number(loops ? age % BigInt(round.length) : age)];
    });
  }

  /**
   * What people call a cell.
   * @param {number} x
   * @param {number} y
   * @returns {string}
   */
  place(x, y) {
    const { across, down, rowFirst } = this.data.axes;
    return rowFirst ? `(${down[y]}, ${across[x]})` : `(${across[x]}, ${down[y]})`;
  }

  /**
   * A cell's name and all that is known of it, a line each.
   * @param {number} x
   * @param {number} y
   * @param {boolean} withOrder
   * @returns {string}
   */
  describe(x, y, withOrder) {
    const { layers, dangers, order, stride } = this.data;
    const [column, row] = [Math.floor(x / stride), Math.floor(y / stride)];
    const notes = [...layers, dangers, withOrder ? order : null].map(
      (layer) => layer?.kinds[layer.ids[row * this.columns + column]].note,
    );
    return [this.place(column * stride, row * stride), ...notes].filter(Boolean).join("\n");
  }
}

/**
 * @param {Track} track
 * @returns {Int32Array} The x and y of each frame.
 */
function cellsOf({ start, frames, moments }) {
  const cells = new Int32Array(frames.length * 2);
  let [x, y] = start;
  frames.forEach((moment, frame) => {
    cells[frame * 2] = x += moments[moment].moved[0];
    cells[frame * 2 + 1] = y += moments[moment].moved[1];
  });
  return cells;
}

/**
 * @param {Track} track
 * @param {number} grain
 * @returns {Float64Array}
 */
function strokesOf({ strokes }, grain) {
  const sums = [0, 0, 0];
  return Float64Array.from(strokes, (value, index) => {
    const field = index % STROKE;
    if (field === 0) return value;
    return field < 7 ? (sums[(field - 1) % 2] += value) : (sums[2] += value) / grain;
  });
}
