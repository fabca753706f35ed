// The data of a scene. Colours and sprites are indices. Paths are in units, of which a cell is `style.unit` wide.

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number]} Cell Column, row and floor. */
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
 * @property {string[]} meanings The legend's words for its symbols.
 */

/**
 * @template Kind
 * @typedef {{ kinds: Kind[], ids: number[] }} Layer The kind of each cell, by floor, row and column.
 */

/** @typedef {{ sprite: number, note: string }} Stack */

/**
 * @typedef {object} Schedule
 * @property {[string, string | null, string | null][]} windows The first tick, length and period of each.
 * @property {[number, number, number]} stages The sprite for now, the next tick, and later.
 * @property {[number, number, number]} heatStages The same, for drawing over a heat map.
 * @property {string} note
 */

/**
 * @typedef {object} Pin A mark on a cell.
 * @property {Cell} cell
 * @property {Pair} shift From the cell's middle, in cells.
 * @property {number} size In cells.
 * @property {number} sprite
 * @property {number} frame The first that shows it.
 * @property {"landmark" | "far" | "near"} reach From how far it shows.
 * @property {boolean} onTop Whether it is drawn over the walkers.
 */

/**
 * @typedef {object} Moment What happens to a route in one frame.
 * @property {Cell} moved
 * @property {string} moves How many moves begin.
 * @property {string} text
 * @property {string} price
 * @property {string[]} parts The parts of the price.
 * @property {string[]} carrying
 */

/** @typedef {[number, number, number]} Patch From a frame on, an index of a list has a new value. */

/**
 * @typedef {object} Keyframe Where a crate is from a frame on.
 * @property {number} frame
 * @property {Cell} cell
 * @property {number | null} sprite Null once it is gone.
 * @property {boolean} glides Whether it comes in a straight line on the screen.
 */

/**
 * @typedef {object} Trail The line of one walker or chaser.
 * @property {[Pen, Pen][]} pens The casing and the line of each kind of stroke.
 * @property {number[]} strokes Kind, whether it starts a new line, then three points and two times as differences.
 */

/**
 * @typedef {object} Piece A walker of a team.
 * @property {string} name What sentences call it.
 * @property {string} label The letter or number on its body.
 * @property {number} color
 * @property {number} hue For its lines.
 * @property {number | null} ink For its label, if its sprite is shared and has none.
 * @property {boolean} isLesser Whether it is one of many, which keep to the size of a cell.
 * @property {number} sprite Its own cell is the sprite's square, and a larger body reaches out of that.
 * @property {number} swatch A sprite that keeps to its square.
 * @property {Pair[]} offsets Of its cells from its own.
 * @property {string} halo A path round its body.
 * @property {string} note
 */

/**
 * @typedef {object} WalksData The moves of the pieces, then of the chasers.
 * @property {{ by: Cell, way: Pair | null, pause: number, duration: number }[]} kinds Of leg. The way is in cells, and
 *   null for a jump. The pause before it and its duration are in parts of a frame, as `style.timeGrain` gives.
 * @property {{ start: Cell, legs: number[], left: number | null }[]} walks With the frame from which each is gone.
 */

/**
 * @typedef {object} CrowdData
 * @property {boolean} hasPlan
 * @property {Cell[][]} goals Of each walker.
 * @property {{ cost: string, delay: string | null, lastFrame: number }[]} routes Of each walker, if there is a plan.
 * @property {string[]} costs By frame.
 * @property {number[]} arrived By frame.
 * @property {number[]} traced The walkers whose routes are drawn while none is selected.
 * @property {number | null} followed The walker to select at first.
 * @property {number | null} faultFrame Where the plan goes wrong.
 * @property {boolean} showsTraffic Whether a still view does.
 * @property {{ step: Pen, jump: Pen }} pens
 * @property {number} goal The sprite of a goal.
 */

/**
 * @typedef {object} Track
 * @property {"solver" | "user"} role
 * @property {string} name
 * @property {number} walker
 * @property {{ size: number, fill: number, pen: Pen } | null} body Of a wide walker.
 * @property {Cell} start
 * @property {Pair} head Where the walker stands before its first stroke.
 * @property {number} color
 * @property {Trail[]} trails Bottom first. That of a walker that is in no team is the last.
 * @property {WalksData} walks
 * @property {string[]} costs By frame.
 * @property {Moment[]} moments
 * @property {number[]} frames Indices into `moments`.
 * @property {number} lastFrame The one in which it ends.
 * @property {{ move: string, text: string, frame: number } | null} illegal The move that breaks a rule.
 * @property {Patch[]} cellChanges To the ids of the tile layer.
 * @property {Patch[]} kindChanges Which kind of the tile layer each kind is shown as.
 * @property {Keyframe[][]} crates
 */

/**
 * @typedef {object} GridData Lengths are in cells.
 * @property {Pair} size The columns and rows of a floor.
 * @property {{ flat: boolean, shifted: number } | null} hex Whether columns, not rows, are shifted; and their parity.
 * @property {{ name: string, ends: [Pair, Pair] }[]} sides Of a cell, clockwise, with their ends from its middle.
 * @property {[boolean, boolean]} wrap
 * @property {{ name: string, origin: Pair }[]} floors
 * @property {number} stride Layers hold every so many cells each way.
 * @property {number} spriteSize
 * @property {{ names: [string, string], rowFirst: boolean, across: string[], down: string[],
 *   walker: { across: string[], down: string[] } | null }} axes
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
 * @property {number} ink
 * @property {number} muted
 * @property {number} rampInk For what is drawn on a heat map.
 * @property {Pen} fence
 * @property {number} leastFenced
 * @property {number} fenceTint How much of its colour a fence gives to a cell that is too small for lines.
 */

/**
 * @typedef {object} Data
 * @property {string[]} captions
 * @property {[string, string][]} rules The rules of the whole level, each with its subject.
 * @property {[string, string]} units What ticks and cost are called.
 * @property {GridData} grid
 * @property {Quad} focus Left, top, width and height, in cells.
 * @property {Style} style
 * @property {[Quad, Quad][]} colors Light and dark.
 * @property {Sprite[]} sprites
 * @property {[number, string][]} legend
 * @property {[number, string][]} searchLegend The same while the order of the search is shown.
 * @property {number[]} ramp The sprites of a heat map, from least to most.
 * @property {[string, string] | null} field The least and greatest cost of a heat map.
 * @property {Layer<Stack>} tiles
 * @property {Layer<{ sides: number[], note: string }> | null} fences The fenced sides, as indices into the grid's.
 * @property {Layer<Stack> | null} wash
 * @property {Layer<Schedule> | null} dangers
 * @property {Layer<Stack> | null} order Kind 0 is for walls, 1 for cells never searched, and the rest are stages.
 * @property {Pin[]} pins
 * @property {{ round: Cell[], from: string, loops: boolean }[]} guards
 * @property {number} guard
 * @property {Keyframe[][]} crates Where there is no route to move them.
 * @property {Piece[]} pieces
 * @property {{ sprite: number, note: string }[]} chasers
 * @property {WalksData} walks Those of a crowd, or where there is no route to move them.
 * @property {CrowdData | null} crowd
 * @property {Layer<Stack> | null} traffic How many walkers of a plan come onto each cell.
 * @property {[number, string] | null} trafficLegend
 * @property {number} leavingShare The last part of a frame, in which a piece that leaves shrinks away.
 * @property {number} walkersShare The part of each frame in which walkers move. Chasers have the rest.
 * @property {number} slowness How many times longer than usual a frame is played.
 * @property {Shape[]} lines Drawn on the ground: patrols' paths and edges that wrap.
 * @property {Track[]} tracks
 * @property {string[]} ticks The first, then the gap to each next one.
 */

export {};
