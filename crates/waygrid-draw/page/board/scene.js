// The data of a scene, looked up by frame and by cell.

import { Grid } from "./grid.js";
import { Route } from "./route.js";

/** @import { Cell, Data, Keyframe, Stack } from "./types.js" */
/** @typedef {{ ids: ArrayLike<number>, sprites: number[] }} SpriteLayer The sprite of each kind, or -1. */

/**
 * @typedef {object} Selection What is shown of a scene.
 * @property {number} frame
 * @property {number} route The route whose changes to the board are shown.
 * @property {number} searchStage How much of the search's order is shown; 0 for none.
 */

/**
 * @param {string} packed Gzipped JSON in base 64.
 * @returns {Promise<Data>}
 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class Scene {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.grid = new Grid(data.grid);
    let tick = 0n;
    this.ticks = data.ticks.map((gap) => (tick += BigInt(gap)));
    this.lastFrame = this.ticks.length - 1;
    this.routes = data.tracks.map((track) => new Route(track, data));
    /** Whether routes change the board, so that only one of them can be true to it at a time. */
    this.boardChanges = this.routes.some((route) => route.changesBoard);
    this.schedules = (data.dangers?.kinds ?? []).map(({ windows }) =>
      windows.map(([from, length, period]) => ({
        from: BigInt(from),
        length: BigInt(length ?? -1),
        period: BigInt(period ?? 0),
      })),
    );
  }

  /**
   * The layers of the ground, bottom first. Dangers are on top, so that no overlay hides them.
   * @param {Selection} selection
   * @returns {SpriteLayer[]}
   */
  layers(selection) {
    const { wash, order, dangers, field } = this.data;
    const { frame, searchStage } = selection;
    const whole = (/** @type {{ ids: ArrayLike<number>, kinds: Stack[] }} */ { ids, kinds }) => ({
      ids,
      sprites: kinds.map((kind) => kind.sprite),
    });
    /** @type {SpriteLayer[]} */
    const layers = [whole(this.tiles(selection))];
    if (order && searchStage) {
      layers.push({
        ids: order.ids,
        sprites: order.kinds.map((kind, id) => (id <= searchStage + 1 ? kind.sprite : -1)),
      });
    } else if (wash) {
      layers.push(whole(wash));
    }
    if (dangers) {
      const look = field || searchStage ? "heatStages" : "stages";
      const sprites = dangers.kinds.map((kind, id) => kind[look][this.dangerStage(id, frame)] ?? -1);
      layers.push({ ids: dangers.ids, sprites });
    }
    return layers;
  }

  /**
   * @param {Selection} selection
   * @returns {{ ids: ArrayLike<number>, kinds: Stack[] }}
   */
  tiles({ frame, route }) {
    return this.routes[route]?.tilesAt(frame) ?? this.data.tiles;
  }

  /**
   * Whether a heat map colours the cell at a place in the layers.
   * @param {number} index
   * @param {Selection} selection
   * @returns {boolean}
   */
  hasHeat(index, { searchStage }) {
    const { order, wash, field, sprites, colors } = this.data;
    if (order && searchStage) return order.ids[index] > 1 && order.ids[index] <= searchStage + 1;
    return Boolean(field && wash && colors[sprites[wash.kinds[wash.ids[index]].sprite].ground][0][3] > 0);
  }

  /**
   * @param {Selection} selection
   * @returns {Keyframe[][]}
   */
  crates({ route }) {
    return this.routes[route]?.track.crates ?? this.data.crates;
  }

  /**
   * 0 if a kind of danger is deadly at a frame, 1 if at the next tick, 2 if later, and otherwise infinite.
   * @param {number} kind
   * @param {number} frame
   * @returns {number}
   */
  dangerStage(kind, frame) {
    let stage = Infinity;
    for (const { from, length, period } of this.schedules[kind]) {
      const age = this.ticks[frame] - from;
      const phase = period > 0 && age > 0 ? age % period : age;
      if (phase < 0) stage = Math.min(stage, phase === -1n ? 1 : 2);
      else if (length < 0 || phase < length) stage = 0;
      else if (period > 0) stage = Math.min(stage, period - phase === 1n ? 1 : 2);
    }
    return stage;
  }

  /**
   * The cell of each guard at a frame, if it is on the map.
   * @param {number} frame
   * @returns {(Cell | undefined)[]}
   */
  guardCells(frame) {
    return this.data.guards.map(({ round, from, loops }) => {
      const age = this.ticks[frame] - BigInt(from);
      return age < 0 ? undefined : round[Number(loops ? age % BigInt(round.length) : age)];
    });
  }

  /**
   * A cell's name and all that is known of it, a line each.
   * @param {Cell} cell
   * @param {Selection} selection
   * @returns {string}
   */
  describe(cell, selection) {
    const { fences, wash, dangers, order, pins, sprites, guard } = this.data;
    const { stride } = this.grid;
    const index = this.grid.index(cell);
    const layers = [this.tiles(selection), fences, wash, dangers, selection.searchStage ? order : null];
    const isHere = (/** @type {Cell | undefined} */ other) => other !== undefined && this.grid.index(other) === index;
    const crates = this.crates(selection).map((keys) => keys.findLast(({ frame }) => frame <= selection.frame));
    const figures = [
      ...pins.filter((pin) => pin.frame <= selection.frame && isHere(pin.cell)).map((pin) => pin.sprite),
      ...crates.flatMap((key) => (key && key.sprite !== null && isHere(key.cell) ? [key.sprite] : [])),
      ...(this.guardCells(selection.frame).some(isHere) ? [guard] : []),
    ];
    const lines = [
      this.grid.label([cell[0] - (cell[0] % stride), cell[1] - (cell[1] % stride), cell[2]]),
      ...figures.flatMap((sprite) => sprites[sprite].meanings),
      ...layers.flatMap((layer) => layer?.kinds[layer.ids[index]].note.split("\n")),
    ];
    return [...new Set(lines)].filter(Boolean).join("\n");
  }
}
