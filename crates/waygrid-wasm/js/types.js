// The package's types. A string in place of a number or a boolean in a level is an expression.

/** @import { Route } from "./route.js" */

/** @typedef {[x: number, y: number] | [x: number, y: number, z: number]} Cell */

/** @typedef {Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array} TypedArray */

/** @typedef {readonly number[] | readonly (readonly number[])[]} CellList One cell, or a list of cells. */

/** @typedef {CellList | TypedArray} Cells One cell, a list of cells, or a typed array of cells laid end to end. */

/**
 * @typedef {object} GridQuery
 * @property {Cells} [from] The start or starts; by default the level's. With none, there is no route.
 * @property {Cells} [to] The goal or goals, likewise.
 * @property {Cells} [avoid] Cells that are walls for this query, except where it starts.
 * @property {readonly (readonly number[])[] | TypedArray} [extra] Entries `[x, y, cost]`: the cell costs so much more.
 * @property {readonly (Route | Cells | Unit)[]} [units] Other units, which the walker neither meets nor trades cells with.
 * @property {number} [tick] The tick at which the walker starts.
 * @property {number} [slack] Accepts a route that costs up to 1 + this times the cheapest.
 * @property {boolean} [safe] Ends only where no danger or unit comes later.
 * @property {number} [budget] The most states to expand, past which the call throws.
 */

/**
 * @typedef {object} WalkerQuery
 * @property {string} [profile] One of the level's `profiles`.
 * @property {readonly string[] | ReadonlySet<string>} [keys] The keys that the walker starts with.
 * @property {Record<string, number>} [vars] The values that its variables start with.
 * @property {string | null} [color] The colour that it last stood on.
 * @property {readonly number[] | null} [heading] The `[dx, dy]` that it last travelled.
 * @property {number} [run] Steps made in that heading.
 * @property {Record<string, number>} [charges] Charges left, by ability. One that is not listed is full.
 * @property {Record<string, number>} [cooldowns] Ticks until an ability may be used. One that is not listed is ready.
 */

/** @typedef {GridQuery & WalkerQuery} Query */

/** @typedef {{ nearest?: boolean }} Nearest With it, a goal out of reach gives the closest approach. */

/** @typedef {{ maxCost?: number }} MaxCost Dearer cells count as out of reach. */

/** @typedef {{ sourceCosts?: readonly number[] | TypedArray }} SourceCosts A starting cost for each start or goal. */

/** @typedef {Query & MaxCost & SourceCosts} FieldQuery */

/**
 * `[0, 0]` is a wait, and a link names its far end. In a team that moves in turn, each step and link has its `walker`.
 * @typedef {[dx: number, dy: number] | { link: Cell, walker?: number } | Move} Step
 */

/** @typedef {{ step: [dx: number, dy: number], walker?: number, length?: number }} Move */

/** @typedef {{ step: Step | null, cost: number }} Way A first step, or `null` to stop, and the cost of the whole way. */

/** @typedef {{ cells: Cell[], costs: number[] }} Range Cells row by row, and a cost for each. */

/** @typedef {Pick<Rules, "hazards" | "fires" | "patrols">} Dangers */

/**
 * @typedef {object} Ties
 * @property {number} cost What each costs.
 * @property {number | null} count How many there are; `null` from 2^64, and rounded from 2^53.
 * @property {Cell[]} cells The cells that some of them rest on.
 * @property {{ start: Cell, places?: Cell[], actions: Action[] }[]} routes
 */

/**
 * @typedef {object} Played
 * @property {boolean} valid Whether every step is legal and the goal holds at the end.
 * @property {string} verdict A sentence for people, which may change between versions.
 * @property {number} actions How many were legal. Waits in a row are one.
 * @property {number} cost
 * @property {Query} next The keys of a query that goes on from there.
 * @property {(Cell | null)[]} [places] With a team, each walker's own cell at the end; `null` once it has left.
 * @property {Cell[]} [chasers] Each chaser's cell at the end.
 * @property {string | null} [level] From `takeStep`: the text of the level to go on with, if the step changed it.
 */

/** @typedef {Pick<Piece, "steps" | "name" | "profile"> & { at: CellList, goal?: CellList }} CrowdWalker */

/**
 * With no `starts` or `walkers`, it is about the level's crowd. Planning stops at the first bound that it reaches.
 * @typedef {object} PlanQuery
 * @property {Cells} [starts] A cell for each walker.
 * @property {Cells} [goals] A cell for each of `starts`.
 * @property {readonly CrowdWalker[]} [walkers] In place of those two.
 * @property {boolean} [leave] Whether those walkers leave the map when they arrive.
 * @property {string} [profile] What the walkers play that name no profile.
 * @property {number} [seconds] The time after which the plan is improved no more. With 0, the first plan is the answer.
 * @property {number} [budget] The same in work, about one state a unit, which gives the same plan every time.
 * @property {number} [slack] With 0.02, it stops once the plan is proved at most 2% dearer than the cheapest.
 */

/**
 * @typedef {object} Plan
 * @property {"solved" | "bounded" | "unreachable"} status A cheapest plan, any other plan, or proof that there is none.
 * @property {number | null} cost The sum of the routes' costs.
 * @property {number | null} bound No plan costs less.
 * @property {number | null} makespan The tick at which the last route ends.
 * @property {Route[]} routes Each walker's, from tick 0.
 * @property {number[]} blocked If there is no plan, the walkers that have none even with all others gone.
 */

/**
 * A plan that is not valid has the earliest thing that is wrong.
 * @typedef {object} PlanReplay
 * @property {boolean} valid
 * @property {number} cost The price of all legal actions.
 * @property {number} makespan
 * @property {string} [message] A sentence for people, which may change between versions.
 * @property {number} [tick]
 * @property {number} [walker] The one whose route would be illegal or unfinished even if it were alone.
 * @property {{ tick: number, walkers: [number, number], cell: Cell, kind: "cover" | "trade" | "cross" }} [collision]
 */

/**
 * What a crowd did in one tick.
 * @typedef {object} CrowdStep
 * @property {number} tick The ticks that have now passed.
 * @property {Uint32Array} walkers Their numbers, in order.
 * @property {Int32Array} steps The `dx` and `dy` that each began, end to end.
 * @property {Uint32Array} cells Where each is now, end to end.
 * @property {number[]} arrived Those that have met their goals now, for the first time since those were set.
 * @property {number[]} stuck Those that stayed put though the rules do not let them, as when fire reaches one hemmed in.
 */

/**
 * It has a route, or the cell that it is on at each tick.
 * @typedef {object} Unit
 * @property {Route} [route]
 * @property {Cells} [cells]
 * @property {number} [tick] When it is on the first of `cells`; by default the query's tick.
 * @property {number} [size] The side of its square of cells.
 * @property {boolean} [leaves] Whether it is gone after its route, rather than staying.
 */

/**
 * Each array has an entry for each cell, at the index `(z * height + y) * width + x`.
 * @typedef {object} Flow
 * @property {Float64Array} costs The cost to the goal; infinite where there is no route.
 * @property {Int32Array} next The index of the cell that the first step enters, which is the same cell for a wait, or -1.
 * @property {boolean} dependsOnState Whether time or the walker's state matters, so that only a first step is right.
 */

/** @typedef {string | Uint8Array | ArrayBuffer | LevelObject} Level The text or bytes of a file, or an object. */

/** @typedef {ArrayLike<number | boolean>} Row */

/** @typedef {Row | readonly Row[] | readonly (readonly Row[])[]} Grid A flat array, rows, or floors of rows. */

/**
 * Give exactly one, and `width` with a flat array.
 * @typedef {object} Board
 * @property {Grid} [walls] Anything but 0 is a wall.
 * @property {Grid} [walkable] 0 and infinity are walls.
 * @property {Grid} [costs] The price of stepping in. Infinity is a wall, and 0 is free floor.
 * @property {number} [width]
 * @property {string | readonly string[]} [map] Rows of characters.
 * @property {readonly (string | readonly string[])[]} [floors] A map for each floor, the lowest first.
 * @property {readonly number[]} [size] The width and height of a map of plain floor.
 */

/** @typedef {Board & Rules} LevelObject */

/** @typedef {Pick<Moves, "diagonal" | "corners" | "wait" | "size" | "average" | "pay_start"> & { steps?: "four" | "eight" | "knight" }} GridMoves */

/** @typedef {Pick<LevelObject, "walls" | "walkable" | "costs" | "width" | "hex" | "wrap"> & { moves?: GridMoves }} GridLevel */

/** @typedef {{ wall?: boolean, cost?: number }} GridTile */

/**
 * The keys of a level file.
 * @typedef {object} Rules
 * @property {1} [version]
 * @property {string} [title]
 * @property {CellList} [start]
 * @property {CellList | Goal} [goal]
 * @property {Record<string, Tile>} [tiles]
 * @property {readonly (Tile & { at: CellList })[]} [cells]
 * @property {Moves} [moves]
 * @property {Record<string, { cost?: number, charges?: number, cooldown?: number }>} [abilities]
 * @property {Record<string, number | { start?: number, min?: number, max?: number }>} [vars]
 * @property {readonly (TickWindow & { at: CellList, blast?: number, metric?: Metric })[]} [hazards]
 * @property {readonly { at: CellList, from?: number, pace?: number }[]} [fires]
 * @property {readonly Patrol[]} [patrols]
 * @property {readonly { at: CellList | string, speed?: number, way?: "route" | "x" | "y" }[]} [chasers]
 * @property {{ moves?: "in-turn" | "as-one" | "at-once", leave?: boolean, overlap?: boolean }} [team]
 * @property {readonly Piece[]} [walkers]
 * @property {readonly { from: readonly number[], to: readonly number[], both?: boolean, cost?: number }[]} [links]
 * @property {"odd-r" | "even-r" | "odd-q" | "even-q"} [hex]
 * @property {"none" | "x" | "y" | "both"} [wrap]
 * @property {{ origin?: readonly number[], y_up?: boolean, row_first?: boolean, scale?: number, centered?: boolean }} [frame]
 * @property {Record<string, Pick<Rules, "tiles" | "moves" | "abilities" | "vars">>} [profiles]
 * @property {Record<string, unknown>} [names] What an editor's layers, tiles and objects mean.
 */

/** @typedef {"north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west" | "northwest"} Direction */

/** @typedef {"manhattan" | "chebyshev"} Metric */

/** @typedef {{ from?: number, until?: number, every?: number }} TickWindow */

/**
 * @typedef {object} Tile
 * @property {boolean} [wall]
 * @property {boolean | string} [deadly]
 * @property {number | string} [cost]
 * @property {boolean} [start]
 * @property {boolean} [goal]
 * @property {string} [color]
 * @property {number} [height]
 * @property {readonly Direction[]} [exits]
 * @property {readonly Direction[]} [entries]
 * @property {readonly Direction[]} [fences]
 * @property {number | string} [spring]
 * @property {boolean | string} [ice]
 * @property {Direction} [conveyor]
 * @property {string | readonly number[]} [portal]
 * @property {string} [key]
 * @property {string} [drop]
 * @property {string} [door]
 * @property {string} [needs]
 * @property {string} [refills]
 * @property {TickWindow} [hazard]
 * @property {string} [if]
 * @property {string} [do]
 * @property {number | string} [ticks]
 * @property {string} [becomes]
 * @property {boolean | string} [crate]
 * @property {string} [plate]
 * @property {string} [takes]
 * @property {string} [button]
 * @property {boolean} [stairs]
 * @property {string} [label]
 * @property {string} [symbol]
 * @property {string} [fill]
 */

/**
 * @typedef {object} Moves
 * @property {"four" | "eight" | "knight" | readonly (readonly number[])[]} [steps]
 * @property {"sqrt2" | number} [diagonal]
 * @property {number} [corners]
 * @property {number} [wait]
 * @property {number} [turn]
 * @property {Direction} [facing]
 * @property {boolean} [reverse]
 * @property {number} [min_run]
 * @property {number} [max_run]
 * @property {number} [color_change]
 * @property {number} [max_climb]
 * @property {number} [max_drop]
 * @property {boolean} [timed_hops]
 * @property {string} [do]
 * @property {number} [push]
 * @property {number} [size]
 * @property {boolean} [average]
 * @property {boolean} [pay_start]
 * @property {number} [reach]
 */

/**
 * One walker of a team or a crowd. A string in place of cells is a map character.
 * @typedef {object} Piece
 * @property {CellList | string} at
 * @property {CellList | string} [goal]
 * @property {string} [name]
 * @property {readonly (Direction | readonly number[])[]} [steps]
 * @property {"x" | "y" | "both"} [mirror]
 * @property {string} [profile]
 */

/**
 * @typedef {object} Goal
 * @property {CellList} [at]
 * @property {number} [within]
 * @property {Metric} [metric]
 * @property {boolean} [safe]
 * @property {readonly string[]} [keys]
 * @property {number} [by]
 * @property {string} [if]
 */

/**
 * @typedef {object} Patrol
 * @property {CellList} [path]
 * @property {CellList} [waypoints]
 * @property {number} [from]
 * @property {"loop" | "bounce" | "once"} [repeat]
 * @property {boolean} [swap]
 */

/** @typedef {string | number | readonly (string | number)[]} Marks Characters or numbers of a maze, table or list. */

/**
 * All but `name` and `files` are the command's flags of the same names.
 * @typedef {object} ReadOptions
 * @property {string} [name] The file's name, for messages and to tell its format.
 * @property {string} [format] A format that is not detected.
 * @property {string | number} [level] Picks from a file that holds several.
 * @property {Rules | string} [rules] Rules to lay over the level, or the text of a rules file.
 * @property {Marks} [wall]
 * @property {Marks} [floor]
 * @property {Marks} [start]
 * @property {Marks} [goal]
 * @property {boolean} [pushes] Whether only pushes have a price in a Sokoban puzzle.
 * @property {boolean} [costs] Whether a grid of only 0 and 1 is costs.
 * @property {"top" | "left" | "both" | "none"} [labels] Which sides of a table hold labels.
 * @property {readonly [number, number]} [wallList] The size of a map whose file lists the x and y of each wall.
 * @property {string} [scenario] The text of a Moving AI scenario, whose rows become a crowd.
 * @property {number} [walkers] How many of those rows to take.
 * @property {Record<string, string>} [files] The text of the tilesets and other files that it links to, by file name.
 */

/**
 * What is not known, because a limit was reached, is left out.
 * @typedef {object} Report
 * @property {"ok" | "failed" | "unknown"} status
 * @property {string} [message] The limit that was reached.
 * @property {boolean} [solvable]
 * @property {number | null} [cost] The par.
 * @property {boolean} [unique] Whether one route alone makes the par.
 * @property {{ start: Cell, places?: Cell[], actions: Action[] } | null} [softlock] A way into a state that cannot be won from.
 * @property {{ lint: string, fails: boolean, message: string, at?: Cell }[]} [findings]
 */

/** @typedef {Move & { link?: Cell, repeat?: number, to: Cell, tick: number, cost: number, places?: Cell[] }} Action */

/**
 * @typedef {object} SvgOptions
 * @property {"light" | "dark"} [theme] By default it follows the viewer's.
 * @property {boolean} [route] False draws the level alone.
 */

export {};
