// Tells the rules of the cell that is pointed at, or that the view's cursor is on.

import { clamp, prose } from "./dom.js";

/** @import { Cell, Pair } from "./types.js" */
/** @import { BoardView } from "./view.js" */

/**
 * @param {BoardView} view
 * @param {HTMLElement} tip Placed absolutely, in a box that the view's canvas fills.
 * @param {() => boolean} [isWanted] Placing it makes the browser lay the page out.
 */
export function enableTooltip(view, tip, isWanted = () => true) {
  const { canvas, camera } = view;
  let shown = "";
  followAttention(view, (cell, point) => {
    tip.hidden = !cell || !isWanted();
    if (!cell || tip.hidden) return;
    const text = view.scene.describe(cell, view.selection);
    if (text !== shown) tip.replaceChildren(...prose((shown = text)));
    const [x, y] = (point ?? camera.toView(view.scene.grid.center(cell))).map((at) => at / camera.ratio);
    const gap = 14 + (point ? 0 : camera.side / camera.ratio / 2);
    tip.style.left = `${beside(x, gap, tip.offsetWidth, canvas.clientWidth)}px`;
    tip.style.top = `${beside(y, gap, tip.offsetHeight, canvas.clientHeight)}px`;
  });
}

/**
 * Gives the cell that is pointed at, or else the cursor's, whenever it or anything in the view changes.
 * @param {BoardView} view
 * @param {(cell: Cell | undefined, point: Pair | undefined) => void} show
 */
export function followAttention(view, show) {
  const { canvas, camera } = view;
  /** @type {{ point: Pair, camera: string } | undefined} It holds until the camera moves. */
  let pointed;
  const cameraKey = () => [camera.left, camera.top, camera.side].join();

  function refresh() {
    if (pointed?.camera !== cameraKey()) pointed = undefined;
    show(pointed ? view.cellAt(pointed.point) : view.state.cursor, pointed?.point);
  }

  const point = (/** @type {PointerEvent} */ event) => {
    pointed = { point: view.pointOf(event), camera: cameraKey() };
    refresh();
  };
  const release = () => {
    pointed = undefined;
    refresh();
  };
  canvas.addEventListener("pointerdown", point);
  canvas.addEventListener("pointermove", (event) => (event.buttons && pointed?.camera !== cameraKey()) || point(event));
  // What a finger points at holds until the next press. `mouseleave` would end it if a mouse rests elsewhere.
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || release());
  document.addEventListener("pointerdown", ({ target }) => target === canvas || release());
  let { cursor } = view.state;
  view.addEventListener("change", () => {
    const cursorMoved = cursor !== view.state.cursor;
    cursor = view.state.cursor;
    if (cursorMoved) release();
    else refresh();
  });
}

/**
 * Where a box starts that lies on the roomier side of a point, and inside the room.
 * @param {number} at
 * @param {number} gap
 * @param {number} length
 * @param {number} room
 * @returns {number}
 */
function beside(at, gap, length, room) {
  return clamp(at > room / 2 ? at - gap - length : at + gap, 4, Math.max(4, room - length - 4));
}
