// Moves a cursor over the cells by keyboard, so that their rules can be read without a pointer.

import { clamp } from "../board/dom.js";

/** @import { Cell } from "../board/types.js" */
/** @import { BoardView } from "../board/view.js" */

export class Inspector {
  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
    view.canvas.addEventListener("keyup", ({ key }) => key === "Tab" && this.open());
    view.canvas.addEventListener("blur", () => this.close());
    view.canvas.addEventListener("pointerdown", () => this.close());
  }

  get isOpen() {
    return this.view.state.cursor !== undefined;
  }

  /** Puts the cursor on the walker, or else in the middle of the view. */
  open() {
    const { camera, canvas, walkerCell } = this.view;
    canvas.focus();
    this.#place(walkerCell ?? this.view.cellAt([camera.width / 2, camera.height / 2]) ?? [0, 0, 0]);
  }

  close() {
    if (this.isOpen) this.view.update({ cursor: undefined });
  }

  /** @param {Cell} by Columns, rows and floors. */
  move(by) {
    const { size, floors } = this.view.scene.grid;
    const lengths = [...size, floors.length];
    const cell = this.view.state.cursor?.map((at, axis) => clamp(at + by[axis], 0, lengths[axis] - 1));
    if (cell) this.#place(/** @type {Cell} */ (cell));
  }

  /** @param {Cell} cursor */
  #place(cursor) {
    this.view.update({ cursor });
    this.view.reveal(cursor);
  }
}
