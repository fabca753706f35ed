// The data of a scene, looked up by frame and by cell.

import { Grid } from "./grid.js";
import { Route } from "./route.js";
import { Walks } from "./walks.js";

/** @import { Cell, Data, Keyframe, Stack } from "./types.js" */
/** @typedef {{ ids: ArrayLike<number>, sprites: number[] }} SpriteLayer The sprite of each kind, or -1. */

/**
 * @typedef {object} Selection What is shown of a scene.
 * @property {number} frame
 * @property {number} route The route whose changes to the board are shown.
 * @property {number} searchStage How much of the search's order is shown; 0 for none.
 * @property {boolean} [still] Whether a piece that leaves the board at once is shown all the same.
 * @property {boolean} [traffic] Whether the traffic of a crowd's plan is shown. In a still view, that of a large crowd is.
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
  #walks;

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.grid = new Grid(data.grid);
    let tick = 0n;
    this.ticks = data.ticks.map((gap) => (tick += BigInt(gap)));
    this.lastFrame = this.ticks.length - 1;
    this.routes = data.tracks.map((track) => new Route(track, data));
    this.#walks = new Walks(data.walks, data.style.timeGrain);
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
    const traffic = this.traffic(selection);
    if (traffic) layers.push(whole(traffic));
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
   * @param {{ traffic?: boolean, still?: boolean }} selection
   * @returns {Data["traffic"]} If it is shown.
   */
  traffic({ traffic, still }) {
    return traffic || (still && this.data.crowd?.showsTraffic) ? this.data.traffic : null;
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
   * Those of the pieces, then those of the chasers.
   * @param {{ route: number }} selection
   * @returns {Walks}
   */
  walks({ route }) {
    return this.routes[route]?.walks ?? this.#walks;
  }

  /**
   * The own cell of each piece, unless it has left the board.
   * @param {Selection} selection
   * @returns {(Cell | undefined)[]}
   */
  pieceCells(selection) {
    return this.data.pieces.map((_, piece) => this.pieceCell(piece, selection));
  }

  /**
   * @param {number} piece
   * @param {Selection} selection
   * @returns {Cell | undefined}
   */
  pieceCell(piece, selection) {
    const [{ frame, still }, walks] = [selection, this.walks(selection)];
    return !this.data.pieces[piece] || (!still && frame >= walks.left[piece])
      ? undefined
      : walks.place(piece, frame).cell;
  }

  /**
   * @param {Selection} selection
   * @returns {Cell[]}
   */
  chaserCells(selection) {
    const { pieces, chasers } = this.data;
    return chasers.map((_, chaser) => this.walks(selection).place(pieces.length + chaser, selection.frame).cell);
  }

  /**
   * The cells that a piece covers with its own cell on one.
   * @param {number} piece
   * @param {Cell} own
   * @returns {Cell[]}
   */
  bodyCells(piece, own) {
    const { size, wrap } = this.grid;
    return this.data.pieces[piece].offsets.map((offset) => {
      const [x, y] = offset.map((by, axis) =>
        wrap[axis] ? (own[axis] + by + size[axis]) % size[axis] : own[axis] + by,
      );
      return [x, y, own[2]];
    });
  }

  /**
   * The piece that covers a cell; of several, the one that is drawn on top.
   * @param {Cell} cell
   * @param {Selection} selection
   * @returns {number | undefined}
   */
  pieceAt(cell, selection) {
    const isHere = (/** @type {Cell} */ other) => other.every((at, axis) => at === cell[axis]);
    const covers = (/** @type {Cell} */ own, /** @type {number} */ piece) =>
      this.data.pieces[piece].offsets.length > 1 ? this.bodyCells(piece, own).some(isHere) : isHere(own);
    const piece = this.pieceCells(selection).findLastIndex((own, it) => own && covers(own, it));
    return piece < 0 ? undefined : piece;
  }

  /**
   * The time as walkers have it, and all that moves along with them: it stands still in the chasers' turn.
   * @param {number} time
   * @returns {number}
   */
  walkersTime(time) {
    return Math.floor(time) + Math.min(1, (time % 1) / this.data.walkersShare);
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
    const { fences, wash, dangers, order, pins, sprites, guard, pieces, chasers } = this.data;
    const { stride } = this.grid;
    const index = this.grid.index(cell);
    const layers = [
      this.tiles(selection),
      fences,
      wash,
      this.traffic(selection),
      dangers,
      selection.searchStage ? order : null,
    ];
    const isHere = (/** @type {Cell | undefined} */ other) => other !== undefined && this.grid.index(other) === index;
    const crates = this.crates(selection).map((keys) => keys.findLast(({ frame }) => frame <= selection.frame));
    const figures = [
      ...pins.filter((pin) => pin.frame <= selection.frame && isHere(pin.cell)).map((pin) => pin.sprite),
      ...crates.flatMap((key) => (key && key.sprite !== null && isHere(key.cell) ? [key.sprite] : [])),
      ...(this.guardCells(selection.frame).some(isHere) ? [guard] : []),
    ];
    const piece = pieces[this.pieceAt(cell, selection) ?? -1];
    const chasing = this.chaserCells(selection).flatMap((at, number) => (isHere(at) ? [chasers[number]] : []));
    const lines = [
      this.grid.label([cell[0] - (cell[0] % stride), cell[1] - (cell[1] % stride), cell[2]]),
      ...(piece ? [piece.name, ...piece.note.split("\n")] : []),
      ...chasing.flatMap(({ sprite, note }) => [...sprites[sprite].meanings, ...note.split("\n")]),
      ...figures.flatMap((sprite) => sprites[sprite].meanings),
      ...layers.flatMap((layer) => layer?.kinds[layer.ids[index]].note.split("\n")),
    ];
    return [...new Set(lines)].filter(Boolean).join("\n");
  }
}
