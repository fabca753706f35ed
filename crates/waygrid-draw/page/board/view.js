// A scene on a canvas. It knows nothing of the page round it, so any page can use it.

import { drawAxes } from "./axes.js";
import { Camera } from "./camera.js";
import { drawCast } from "./cast.js";
import { drawCells, isDetailed, outlineCell } from "./cells.js";
import { drawCrowdRoutes, drawSelectedGoal } from "./crowd.js";
import { surface } from "./dom.js";
import { drawFences } from "./fences.js";
import { drawCrates, drawGuards, drawPins, drawPointerToWalker, drawWalker } from "./figures.js";
import { Painter } from "./painter.js";
import { drawTrail, usePathUnits } from "./trails.js";

/** @import { Scene, Selection } from "./scene.js" */
/** @import { Cell, Pair } from "./types.js" */

/**
 * @typedef {object} ViewState
 * @property {number} time A frame, or a point between two.
 * @property {number} route The route that the view is about.
 * @property {number} searchStage How much of the search's order is shown; 0 for none.
 * @property {boolean} dark
 * @property {boolean} still Whether to draw whole routes and no walker alone, on the board as it is at `time`.
 * @property {Cell | undefined} cursor A cell to outline.
 * @property {number | undefined} selected A piece to ring. In a crowd, its route and goal are drawn.
 * @property {boolean} [traffic] Whether to shade each cell by the traffic of a crowd's plan.
 */

/** Fires `change` when the scene, the state or the camera has changed. */
export class BoardView extends EventTarget {
  #under = surface(1, 1);
  #over = surface(1, 1);
  /** What `#under` and `#over` were drawn from. They are kept until that changes. */
  #groundKey = "";
  #isDue = false;
  /** @type {"focus" | "whole" | undefined} What is kept in view as the canvas changes size. */
  fitted = "focus";
  camera = new Camera();
  /** @type {Readonly<ViewState>} */
  state = { time: 0, route: 0, searchStage: 0, dark: false, still: false, cursor: undefined, selected: undefined };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    super();
    this.canvas = canvas;
    this.scene = scene;
    this.painter = new Painter(scene.data, false);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(canvas);
  }

  /** @returns {Selection} */
  get selection() {
    return { ...this.state, frame: Math.round(this.state.time) };
  }

  /** @returns {Cell | undefined} In a team, that of the selected piece, or else of the one that moved last. */
  get walkerCell() {
    const selected = this.scene.pieceCell(this.state.selected ?? -1, this.selection);
    return selected ?? this.scene.routes[this.state.route]?.cellAt(this.selection.frame);
  }

  /**
   * Shows another scene from its first frame. The camera stays where it was put.
   * @param {Scene} scene
   */
  setScene(scene) {
    this.scene = scene;
    this.painter = new Painter(scene.data, this.state.dark);
    this.state = { ...this.state, time: 0, route: 0, searchStage: 0, cursor: undefined };
    this.#groundKey = "";
    this.#measure();
  }

  /** @param {Partial<ViewState>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    if (this.painter.dark !== this.state.dark) this.painter = new Painter(this.scene.data, this.state.dark);
    this.#changed();
  }

  /** @param {"focus" | "whole"} what */
  fit(what) {
    const { extent, floors } = this.scene.grid;
    this.camera.fit(what === "whole" ? [0, 0, extent[0], extent[1]] : this.scene.data.focus, floors[0].name ? 18 : 0);
    this.fitted = what;
    this.#changed();
  }

  /** @param {(camera: Camera) => void} change */
  moveCamera(change) {
    change(this.camera);
    this.fitted = undefined;
    this.#changed();
  }

  /**
   * Moves the camera if a cell is out of view.
   * @param {Cell} cell
   */
  reveal(cell) {
    const { x, y } = this.camera;
    this.camera.reveal(this.scene.grid.center(cell));
    if (x !== this.camera.x || y !== this.camera.y) this.moveCamera(() => {});
  }

  /**
   * Zooms about the cursor, or else the walker, and keeps it in view.
   * @param {number} factor
   */
  zoomBy(factor) {
    const cell = this.state.cursor ?? this.walkerCell;
    this.moveCamera((camera) => {
      const point = cell ? this.scene.grid.center(cell) : /** @type {Pair} */ ([camera.x, camera.y]);
      const [x, y] = camera.toView(point);
      // After a pan away from the walker, it is the place in view that is of interest.
      const inView = x >= 0 && y >= 0 && x <= camera.width && y <= camera.height;
      camera.zoomBy(factor, inView ? [x, y] : [camera.width / 2, camera.height / 2]);
      if (inView) camera.reveal(point);
    });
  }

  /**
   * Where in the view a mouse or finger is.
   * @param {MouseEvent} event
   * @returns {Pair}
   */
  pointOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(event.clientX - left) * this.camera.ratio, (event.clientY - top) * this.camera.ratio];
  }

  /**
   * @param {Pair} point In the view.
   * @returns {Cell | undefined}
   */
  cellAt(point) {
    return this.scene.grid.cellAt(this.camera.toPlane(point));
  }

  /** Draws at once. Changes are drawn without this, at the browser's next frame. */
  draw() {
    const { scene, state, selection } = this;
    this.#drawGround();
    const context = surface(this.camera.width, this.camera.height, this.canvas);
    context.drawImage(this.#under.canvas, 0, 0);
    const played = state.still ? scene.lastFrame : state.time;
    const trails = scene.routes.map((route) => ({ route, point: drawTrail(context, this, route, played) }));
    drawCrowdRoutes(context, this, state);
    const walkers = state.still || scene.data.pieces.length > 0 ? [] : trails;
    if (isDetailed(this)) context.drawImage(this.#over.canvas, 0, 0);
    drawPins(context, this, selection.frame, false);
    drawCrates(context, this, scene.crates(selection), scene.walkersTime(state.time));
    drawGuards(context, this, scene.walkersTime(state.time));
    const selected = walkers.at(state.route);
    for (const { route, point } of walkers) {
      if (!scene.boardChanges || route === selected?.route) drawWalker(context, this, route, point, selection.frame);
    }
    drawSelectedGoal(context, this, state.selected);
    drawCast(context, this, state);
    drawPins(context, this, selection.frame, true);
    this.drawMore(context);
    if (state.cursor) this.#drawCursor(context, state.cursor);
    drawAxes(context, this);
    if (selected) drawPointerToWalker(context, this, selected.route.track, selected.point);
    const [followed, cell] = [scene.data.crowd && scene.data.pieces[state.selected ?? -1], this.walkerCell];
    if (!followed || !cell || state.still) return;
    drawPointerToWalker(context, this, { walker: followed.swatch, color: followed.hue }, scene.grid.center(cell));
  }

  /** @type {(context: CanvasRenderingContext2D) => void} Draws a page's own marks over the scene. */
  drawMore = () => {};

  #drawGround() {
    const { scene, selection } = this;
    const { width, height, left, top, side } = this.camera;
    const frame = scene.data.dangers || scene.routes[selection.route]?.changesTiles ? selection.frame : 0;
    const shown = [this.state.dark, selection.searchStage, selection.route, frame, scene.traffic(selection) !== null];
    const key = [width, height, left, top, side, ...shown].join();
    if (key === this.#groundKey) return;
    this.#groundKey = key;
    const [under, over] = [this.#under, this.#over].map(({ canvas }) => surface(width, height, canvas));
    drawCells(under, over, this, scene.layers(selection));
    scene.routes.forEach((route) => drawTrail(under, this, route, Infinity));
    under.save();
    usePathUnits(under, this);
    if (isDetailed(this)) scene.data.lines.forEach((line) => this.painter.shape(under, line));
    under.restore();
    drawFences(under, this, selection);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell} cell
   */
  #drawCursor(context, cell) {
    const { paper, ink } = this.scene.data.style;
    const path = new Path2D();
    // On the sides of the cell it would hide fences, and look like them.
    outlineCell(path, this, cell, this.scene.data.fences ? 0.72 : 1);
    this.painter.stroke(context, path, { color: paper, width: 7, dash: [] }, this.camera.ratio);
    this.painter.stroke(context, path, { color: ink, width: 3, dash: [] }, this.camera.ratio);
  }

  #measure() {
    const { camera, canvas } = this;
    camera.extent = this.scene.grid.extent;
    camera.ratio = devicePixelRatio;
    camera.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    camera.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (this.fitted) this.fit(this.fitted);
    else this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.draw();
    });
  }
}
