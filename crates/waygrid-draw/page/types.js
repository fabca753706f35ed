// The data that the page is given. Colours and sprites are indices; points are in units, of which a cell has `unit`.

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Quad */
/** @typedef {{ color: number, width: number, dash: number[] }} Pen */

/**
 * @typedef {{ kind: "fill", path: string, color: number }
 *   | { kind: "stroke", path: string, pen: Pen }
 *   | { kind: "text", text: string, x: number, y: number, size: number, bold: boolean, align: CanvasTextAlign, color: number }
 * } Shape
 */

/**
 * @typedef {object} Sprite
 * @property {number} ground Fills the cell.
 * @property {number} far Stands for it all where a cell is only a few pixels.
 * @property {Shape[]} under Drawn below routes.
 * @property {Shape[]} over Drawn above routes.
 */

/**
 * @template Kind
 * @typedef {{ kinds: Kind[], ids: number[] }} Layer
 */

/** @typedef {{ sprite: number, note: string }} Stack */

/**
 * @typedef {object} Schedule
 * @property {[string, string | null, string | null][]} windows The first tick, length and period of each.
 * @property {[number, number, number]} stages The sprite for now, the next tick, and later.
 * @property {string} note
 */

/** @typedef {{ moved: Pair, text: string, price: string, parts: string[], carrying: string[] }} Moment */

/**
 * @typedef {object} Track
 * @property {string} name
 * @property {number} walker
 * @property {Pair} start
 * @property {Pair} head Where the walker stands before its first stroke.
 * @property {[Pen, Pen][]} pens The casing and the line of each gait.
 * @property {number[]} strokes Gait, three points and two times each; all but the gait as differences.
 * @property {string[]} costs By frame.
 * @property {Moment[]} moments
 * @property {number[]} frames Indices into `moments`.
 */

/**
 * @typedef {object} Style
 * @property {number} unit
 * @property {number} timeGrain
 * @property {number} leastDetail
 * @property {number} leastFigure
 * @property {number} leastPenCell
 * @property {number} leastText
 * @property {number} paper
 * @property {number} floor
 * @property {number} grid
 * @property {number} muted
 */

/**
 * @typedef {object} Data
 * @property {string[]} captions
 * @property {[string, string]} units What ticks and cost are called.
 * @property {Pair} size
 * @property {number} stride Layers hold every so many cells each way.
 * @property {Quad} focus Left, top, width and height.
 * @property {{ names: [string, string], rowFirst: boolean, across: string[], down: string[] }} axes
 * @property {Style} style
 * @property {[Quad, Quad][]} colors Light and dark.
 * @property {Sprite[]} sprites
 * @property {[number, string][]} legend
 * @property {number[]} ramp The sprites of a heat map, from least to most.
 * @property {[string, string] | null} field The least and greatest cost of a heat map.
 * @property {Layer<Stack>[]} layers
 * @property {Layer<Schedule> | null} dangers
 * @property {Layer<Stack> | null} order
 * @property {[number, number, number, number, number, "landmark" | "far" | "near"][]} pins
 *   Point, size, sprite, first frame, and from how far it shows.
 * @property {{ round: Pair[], from: string, loops: boolean }[]} guards
 * @property {number} guard
 * @property {Shape} beats
 * @property {Track[]} tracks
 * @property {string[]} ticks The first, then the gap to each next one.
 */

export {};
