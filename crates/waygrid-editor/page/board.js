// The board while editing: the newest scene, under the cells that it does not show yet.

import { outlineCell } from "../../waygrid-draw/page/board/cells.js";
import { find } from "../../waygrid-draw/page/board/dom.js";
import { drawFences } from "../../waygrid-draw/page/board/fences.js";
import { Painter } from "../../waygrid-draw/page/board/painter.js";
import { Scene } from "../../waygrid-draw/page/board/scene.js";

/** @import { Cell, Data } from "../../waygrid-draw/page/board/types.js" */
/** @import { BoardView } from "../../waygrid-draw/page/board/view.js" */
/** @import { Model } from "./model.js" */
/** @import { Outline, Swatches } from "./types.js" */

/** @typedef {{ swatches: Swatches, sprite: number }} Look */
/** @typedef {{ data: Data, outline: Outline | null }} Drawn A scene, with the map that it shows unless it is bare. */

/** How long the old route stays while the new one is sought, in milliseconds. Without this it would flicker. */
const GRACE = 150;
/** More cells than this are not drawn ahead of their scene. */
const MOST_AHEAD = 20_000;

/** @type {WeakMap<Swatches | Data, Painter>} */
const painters = new WeakMap();

/**
 * @param {Swatches | Data} swatches
 * @param {boolean} dark
 * @returns {Painter}
 */
export function painterOf(swatches, dark) {
  const known = painters.get(swatches);
  const painter = known?.dark === dark ? known : new Painter(swatches, dark);
  painters.set(swatches, painter);
  return painter;
}

/**
 * Shows a scene, and keeps the cursor if the map still has its cell.
 * @param {BoardView} view
 * @param {Data} data
 */
export function showScene(view, data) {
  const [{ cursor }, { extent }] = [view.state, view.scene.grid];
  if (data === view.scene.data) return;
  view.setScene(new Scene(data));
  if (String(extent) === String(view.scene.grid.extent)) view.update({ cursor });
  else view.fit("whole");
}

/**
 * Draws a ring round each cell.
 * @param {CanvasRenderingContext2D} context
 * @param {BoardView} view
 * @param {Cell[]} cells
 * @param {string} color The name of a variable of the style sheet.
 * @param {number} radius In cells.
 */
export function rings(context, { camera, scene, canvas, painter }, cells, color, radius) {
  const [path, size] = [new Path2D(), radius * Math.max(camera.side, 14 * camera.ratio)];
  const shown = cells.filter((cell) => cell[2] < scene.grid.floors.length);
  const middles = shown.map((cell) => camera.toView(scene.grid.center(cell)));
  middles.forEach(([x, y]) => (path.moveTo(x + size, y), path.arc(x, y, size, 0, 7)));
  // The browser picks a variable's light or dark form only where it is used.
  canvas.style.color = `var(--${color})`;
  painter.stroke(context, path, { color: scene.data.style.paper, width: 6, dash: [] }, camera.ratio);
  Object.assign(context, { strokeStyle: getComputedStyle(canvas).color, lineWidth: 3 * camera.ratio });
  context.stroke(path);
  return { path, size, middles };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {BoardView} view
 * @param {Cell} cell
 * @param {string} color As for `rings`.
 * @param {number} radius
 * @param {string} [label] To write in it.
 */
export function ring(context, view, cell, color, radius, label) {
  const { path, size, middles } = rings(context, view, [cell], color, radius);
  const [{ scene }, [middle]] = [view, middles];
  if (!label || !middle) return;
  const font = `bold ${1.5 * size}px sans-serif`;
  Object.assign(context, { fillStyle: view.painter.css[scene.data.style.paper], font, textAlign: "center" });
  context.fill(path);
  Object.assign(context, { fillStyle: view.painter.css[scene.data.style.ink], textBaseline: "alphabetic" });
  context.fillText(label, middle[0], middle[1] + 0.54 * size);
}

export class Board {
  /** @type {Drawn | undefined} */
  #drawn;
  /** @type {Drawn | undefined} The newest scene of a level with no mistake, and with no route. */
  #plain;
  /** @type {{ cell: Cell, look: Look }[]} */
  #ahead = [];
  #timer = 0;
  isShown = true;

  /**
   * @param {BoardView} view
   * @param {Model} model
   */
  constructor(view, model) {
    this.view = view;
    this.model = model;
    model.addEventListener("view", () => this.#viewChanged());
    model.addEventListener("document", () => this.#show((this.#plain = undefined)));
    model.addEventListener("analysis", () => {
      const { solution, view } = model;
      if (typeof solution === "string") this.#show(this.#plain);
      else if (solution && view && solution.scene !== this.#drawn?.data) this.#show({ ...view, data: solution.scene });
      else this.view.update({});
    });
  }

  /** Takes the view back from a game or a replay. */
  resume() {
    this.isShown = true;
    this.#show(this.#drawn);
    this.view.update({ time: 0, still: true });
  }

  #viewChanged() {
    const { scene, outline, error } = this.model.view ?? {};
    const shape = (/** @type {Data | undefined} */ data) => JSON.stringify(data && { ...data.grid, axes: null });
    if (scene && !error) this.#plain = { data: scene, outline: outline ?? null };
    if (!scene || error) {
      const old = scene && shape(scene) !== shape(this.#plain?.data) ? undefined : this.#plain;
      // The fences are those of the text, so that they can be painted in spite of the mistake.
      this.#show(
        scene ? { data: { ...(old?.data ?? scene), fences: scene.fences }, outline: old?.outline ?? null } : old,
      );
    } else if (shape(scene) !== shape(this.#drawn?.data) || !this.#drawn?.outline) {
      this.#show(this.#plain);
    } else {
      this.#timer ||= setTimeout(() => this.#show(this.#plain), GRACE);
      this.#findAhead();
    }
  }

  /** @param {Drawn | undefined} drawn */
  #show(drawn) {
    clearTimeout(this.#timer);
    [this.#timer, this.#drawn] = [0, drawn];
    if (drawn && this.isShown) showScene(this.view, drawn.data);
    if (drawn && this.view.canvas.classList.contains("blank")) this.view.fit("whole");
    // Another level's board is never left in view.
    this.view.canvas.classList.toggle("blank", !drawn);
    find("no-board", HTMLElement).hidden = Boolean(drawn) || !this.model.view;
    this.#findAhead();
  }

  #findAhead() {
    const { outline } = this.model.view ?? {};
    this.#ahead = [];
    const looks = new Map(outline?.tiles.map(({ character }, index) => [character, outline.swatches.tiles[index]]));
    outline?.floors.forEach((rows, z) =>
      rows.forEach((row, y) => {
        const drawn = this.#drawn?.outline?.floors[z]?.[y];
        if (row === drawn || this.#ahead.length > MOST_AHEAD) return;
        const old = [...(drawn ?? "")];
        [...row].forEach((character, x) => {
          const sprite = character === (old[x] ?? ".") ? undefined : looks.get(character)?.sprite;
          if (sprite !== undefined) this.#ahead.push({ cell: [x, y, z], look: { swatches: outline.swatches, sprite } });
        });
      }),
    );
    this.view.update({});
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    for (const { cell, look } of this.#ahead) this.drawTiles(context, [cell], look);
    if (this.#ahead.length > 0) drawFences(context, this.view, this.view.selection);
    const { audit } = this.model;
    for (const { fails, at } of (typeof audit === "object" && audit.findings) || []) {
      if (fails && at) ring(context, this.view, [at[0], at[1], at[2] ?? 0], "alarm", 0.56);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell[]} cells
   * @param {Look} look
   */
  drawTiles(context, cells, { swatches, sprite }) {
    const { view } = this;
    const painter = painterOf(swatches, view.state.dark);
    const side = Math.max(1, view.camera.side * view.scene.grid.spriteSize);
    for (const cell of cells.slice(0, MOST_AHEAD).filter((cell) => cell[2] < view.scene.grid.floors.length)) {
      const path = new Path2D();
      outlineCell(path, view, cell);
      context.fillStyle = painter.css[swatches.sprites[sprite].ground];
      context.fill(path);
      const [left, top] = view.camera.toView(view.scene.grid.center(cell)).map((at) => Math.round(at - side / 2));
      painter.stamp(context, sprite, "under", left, top, side);
      painter.stamp(context, sprite, "over", left, top, side);
    }
  }
}
