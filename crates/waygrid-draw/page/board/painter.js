// Draws shapes and sprites in the colours of the theme.

import { surface } from "./dom.js";

/** @import { Data, Pen, Shape } from "./types.js" */

export class Painter {
  /**
   * @param {Pick<Data, "colors" | "sprites" | "style">} data
   * @param {boolean} dark
   */
  constructor(data, dark) {
    this.data = data;
    this.dark = dark;
    this.rgba = data.colors.map((forms) => forms[Number(dark)]);
    this.css = this.rgba.map(([red, green, blue, opacity]) => `rgb(${red} ${green} ${blue} / ${opacity / 255})`);
    this.fonts = getComputedStyle(document.body).fontFamily;
    /** @type {Map<string, HTMLCanvasElement>} */
    this.stamps = new Map();
    /** @type {Map<string, Path2D>} */
    this.paths = new Map();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Path2D} path
   * @param {Pen} pen
   * @param {number} [scale]
   */
  stroke(context, path, pen, scale = 1) {
    context.strokeStyle = this.css[pen.color];
    context.lineWidth = pen.width * scale;
    context.setLineDash(pen.dash.map((length) => length * scale));
    context.stroke(path);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Shape} shape
   */
  shape(context, shape) {
    if (shape.kind === "text") {
      if (shape.size * context.getTransform().a < this.data.style.leastText) return;
      context.font = `${shape.bold ? "bold " : ""}${shape.size}px ${this.fonts}`;
      context.textAlign = shape.align;
      context.fillStyle = this.css[shape.color];
      context.fillText(shape.text, shape.x, shape.y);
      return;
    }
    const path = this.paths.get(shape.path) ?? new Path2D(shape.path);
    this.paths.set(shape.path, path);
    if (shape.kind === "stroke") {
      this.stroke(context, path, shape.pen);
    } else {
      context.fillStyle = this.css[shape.color];
      context.fill(path);
    }
  }

  /**
   * Draws one part of a sprite in a square.
   * @param {CanvasRenderingContext2D} context
   * @param {number} sprite
   * @param {"under" | "over"} part
   * @param {number} left
   * @param {number} top
   * @param {number} side
   * @param {(Shape & { kind: "text" })[]} [labels] Written over it.
   */
  stamp(context, sprite, part, left, top, side, labels = []) {
    const shapes = this.data.sprites[sprite][part];
    if (shapes.length === 0) return;
    const key = `${sprite} ${part} ${side} ${labels[0]?.text}`;
    let stamp = this.stamps.get(key);
    if (!stamp) {
      const small = surface(Math.ceil(side), Math.ceil(side));
      small.scale(side / this.data.style.unit, side / this.data.style.unit);
      [...shapes, ...labels].forEach((shape) => this.shape(small, shape));
      if (this.stamps.size > 4000) this.stamps.clear();
      this.stamps.set(key, (stamp = small.canvas));
    }
    context.drawImage(stamp, left, top);
  }

  /**
   * A whole sprite on a canvas of its own, for a legend or a palette.
   * @param {number} sprite
   * @param {number} side
   * @returns {HTMLCanvasElement}
   */
  swatch(sprite, side) {
    const context = surface(side, side);
    context.fillStyle = this.css[this.data.sprites[sprite].ground];
    context.fillRect(0, 0, side, side);
    this.stamp(context, sprite, "under", 0, 0, side);
    this.stamp(context, sprite, "over", 0, 0, side);
    return context.canvas;
  }
}
